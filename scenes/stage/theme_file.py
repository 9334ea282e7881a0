"""A theme by its name, or from a department's TOML file."""

import os
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from matplotlib.colors import is_color_like, to_hex

from geometry import InputError
from scenes.stage.fonts import find_font
from scenes.stage.theme import THEMES, Role, Theme

VERSION = 1
KEYS = {"version": int, "base": str, "font": str, "dashed": bool, "colours": dict}
ThemeLike = str | os.PathLike[str] | Theme


def find_theme(theme: ThemeLike) -> Theme:
    if isinstance(theme, Theme):
        return theme
    name = os.fspath(theme)
    if not name.lower().endswith(".toml"):
        return _built_in(name)
    try:
        settings = tomllib.loads(Path(name).read_text(encoding="utf-8-sig"))
        return _from_settings(_normalised(settings), Path(name).parent)
    except OSError as error:
        raise InputError(f"Cannot read the theme {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f'{name}: {error}. Write lines such as y = "#9c6200".') from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _built_in(name: str) -> Theme:
    if name.lower() not in THEMES:
        raise InputError.unknown("theme", name, THEMES)
    return THEMES[name.lower()]


def _normalised(table: dict[str, Any]) -> dict[str, Any]:
    spelt = {key.strip().lower().replace("colors", "colours"): table[key] for key in table}
    if len(spelt) < len(table):
        raise InputError(f"One of {', '.join(table)} is given twice. Keep one.")
    return spelt


def _from_settings(settings: dict[str, Any], folder: Path) -> Theme:
    if settings.get("version", VERSION) != VERSION:
        raise InputError(f"This release reads version = {VERSION}. Upgrade ols-geometry.")
    for key, value in settings.items():
        if key in get_args(Role):
            raise InputError(f"Put {key} under a line that says [colours].")
        if key not in KEYS:
            raise InputError.unknown("setting", key, KEYS)
        if not isinstance(value, KEYS[key]):
            raise InputError(f"{key} should be of type {KEYS[key].__name__}, not {value!r}.")
    base = _built_in(settings.get("base", "light"))
    colours = _normalised(settings.get("colours", {}))
    changes: dict[str, Any] = {role: _colour(role, value) for role, value in colours.items()}
    font = find_font(settings["font"], folder) if "font" in settings else None
    return replace(base, **changes, font=font, dashed=settings.get("dashed", base.dashed))


def _colour(role: str, value: Any) -> str:
    if role not in get_args(Role):
        raise InputError.unknown("colour", role, get_args(Role))
    # PowerPoint and brand guides leave out the #.
    written = re.sub(r"^(?=[0-9a-f]{6}$)", "#", str(value).strip().lower())
    if not isinstance(value, str) or written == "none" or not is_color_like(written):
        raise InputError(f'{value!r} is not a colour. Write {role} = "#0b6fb3", or a CSS name.')
    return to_hex(written)
