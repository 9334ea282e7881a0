"""Which font file draws which characters."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import matplotlib
from matplotlib.font_manager import (
    FontEntry,
    findSystemFonts,
    fontManager,
    get_font,
    ttfFontProperty,
    weight_dict,
)

from geometry import InputError

_BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
BODY_FONT = str(_BUNDLED / "STIXGeneral.ttf")
_SPARE_FONTS = [str(_BUNDLED / name) for name in ("DejaVuSerif.ttf", "DejaVuSans.ttf")]
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "mono", "condensed")


def find_font(name: str, folder: Path) -> str:
    """A font file, relative to the folder, or the regular face of an installed family."""
    if Path(name).suffix.lower() in (".ttf", ".otf", ".ttc"):
        file = str((folder / name).resolve())
    else:
        faces = fontManager.ttflist
        # matplotlib's list is as old as its cache.
        if not any(face.name.casefold() == name.casefold() for face in faces):
            faces = faces + [
                ttfFontProperty(get_font(f)) for f in _system_fonts() if _repertoire(f)
            ]
        family = [face for face in faces if face.name.casefold() == name.casefold()]
        if not family:
            raise InputError.unknown("installed font", name, sorted({face.name for face in faces}))
        file = min(family, key=_unlike_regular).fname
    if not _repertoire(file).issuperset("x0"):
        raise InputError(f"{name} is not a font with Latin letters. Name a .ttf or .otf file.")
    return file


def _unlike_regular(face: FontEntry) -> tuple[bool, bool, int, str]:
    weight = int(weight_dict.get(str(face.weight), face.weight))
    return face.style != "normal", face.stretch != "normal", abs(weight - 400), face.fname


def split_by_font(characters: str, body_font: str) -> list[tuple[str, str]]:
    """Pieces of the string, each with a font that can draw it."""
    # Scripts that join their letters or run right to left must be shaped in one piece.
    if any(unicodedata.bidirectional(each) in ("R", "AL", "NSM") for each in characters):
        for font in _fonts(body_font):
            if _repertoire(font).issuperset(characters):
                return [(characters, font)]
    pieces = groupby(characters, lambda character: _font_for(character, body_font))
    return [("".join(piece), font) for font, piece in pieces]


@cache
def _font_for(character: str, body_font: str) -> str:
    for font in _fonts(body_font):
        if character in _repertoire(font):
            return font
    name = unicodedata.name(character, f"U+{ord(character):04X}")
    raise InputError(
        f"No installed font can draw {character!r} ({name}). Install one that can, such as the "
        "Noto font for that script, or rename the column."
    )


def _fonts(body_font: str) -> Iterator[str]:
    yield from (body_font, BODY_FONT, *_SPARE_FONTS)
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    def unlike_body_text(font: str) -> tuple[bool, bool, str]:
        name = Path(font).name.lower()
        return any(style in name for style in _STYLED), "serif" not in name, name

    return sorted(findSystemFonts(), key=unlike_body_text)


@cache
def _repertoire(font: str) -> frozenset[str]:
    # Bitmap fonts have no outlines, and a last-resort font draws every character as a box.
    with suppress(RuntimeError, OSError):
        face = get_font(font)
        if face.scalable and "lastresort" not in face.family_name.lower().replace(" ", ""):
            return frozenset(map(chr, face.get_charmap()))
    return frozenset()
