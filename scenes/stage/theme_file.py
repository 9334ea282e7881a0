"""A theme by its name, or from a department's TOML file."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import msgspec
from matplotlib.colors import is_color_like, to_hex

from geometry import InputError
from scenes.stage.fonts import find_font
from scenes.stage.settings import filled_in, folded, placed, read_toml
from scenes.stage.theme import THEMES, Role, Theme

VERSION = 1
ThemeLike = str | os.PathLike[str] | Theme


class _ThemeFile(msgspec.Struct):
    base: str = "light"
    font: str | None = None
    dashed: bool | None = None
    colours: dict[str, str] = {}


def find_theme(theme: ThemeLike) -> Theme:
    if isinstance(theme, Theme):
        return theme
    name = os.fspath(theme)
    if not name.lower().endswith(".toml"):
        return _built_in(name)
    with placed(name):
        settings, _ = read_toml(Path(name), VERSION)
        if stray := settings.keys() & get_args(Role):
            raise InputError(f"Put {min(stray)} under a line that says [colours].")
        file = filled_in(_ThemeFile, settings)
        base = _built_in(file.base)
        colours: Any = {role: _colour(role, value) for role, value in folded(file.colours).items()}
        font = find_font(file.font, Path(name).parent) if file.font else None
    dashed = base.dashed if file.dashed is None else file.dashed
    return replace(base, **colours, font=font, dashed=dashed)


def _built_in(name: str) -> Theme:
    if name.lower() not in THEMES:
        raise InputError.unknown("theme", name, THEMES)
    return THEMES[name.lower()]


def _colour(role: str, value: str) -> str:
    if role not in get_args(Role):
        raise InputError.unknown("colour", role, get_args(Role))
    # PowerPoint and brand guides leave out the #.
    written = re.sub(r"^(?=[0-9a-f]{6}$)", "#", value.strip().lower())
    if written == "none" or not is_color_like(written):
        raise InputError(f'{value!r} is not a colour. Write {role} = "#0b6fb3", or a CSS name.')
    return to_hex(written)
