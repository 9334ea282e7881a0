"""TOML files that people write by hand: themes and lectures."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from geometry import InputError

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def read_toml(path: Path, version: int) -> tuple[dict[str, Any], str]:
    """The settings of a file in this format version, and its text."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        settings = folded(tomllib.loads(text))
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError("It is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{error}. Put text in straight quotes, or in 'single' ones if it has a backslash."
        ) from error
    if (found := settings.pop("version", version)) not in (version, str(version)):
        raise InputError(
            f"It has version {found!r} and this release reads {version}. Upgrade ols-geometry."
        )
    return settings, text


def folded(table: dict[str, Any]) -> dict[str, Any]:
    """With keys in any letter case and either spelling."""
    spelt = {key.strip().lower().replace("colors", "colours"): table[key] for key in table}
    if len(spelt) < len(table):
        raise InputError(f"One of {', '.join(table)} is given twice. Keep one.")
    return spelt


def filled_in[Form: msgspec.Struct](form: type[Form], table: dict[str, Any]) -> Form:
    for key, value in folded(table).items():
        if key not in form.__struct_fields__:
            raise InputError.unknown("setting", key, form.__struct_fields__)
        if any(_CONTROL.search(text) for text in _texts(value)):
            raise InputError(
                f"{key} has a control character. Put text with a backslash in 'single' quotes."
            )
    try:
        return msgspec.convert(folded(table), form)
    except msgspec.ValidationError as error:
        raise InputError(f"{str(error).replace('$.', '').replace('`', '')}.") from error


@contextmanager
def placed(place: object) -> Iterator[None]:
    """Say where a mistake is."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def _texts(value: Any) -> Iterator[str]:
    values = value.values() if isinstance(value, dict) else value
    yield from (
        each
        for each in (values if isinstance(value, dict | list) else [value])
        if isinstance(each, str)
    )
