"""Which font file draws which characters."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import matplotlib
from matplotlib.font_manager import findSystemFonts, get_font

from geometry import InputError

_BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
BODY_FONT = str(_BUNDLED / "STIXGeneral.ttf")
_SPARE_FONTS = [str(_BUNDLED / name) for name in ("DejaVuSerif.ttf", "DejaVuSans.ttf")]
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "mono", "condensed")


def split_by_font(characters: str) -> list[tuple[str, str]]:
    """Pieces of the string, each with a font that can draw it."""
    # Scripts that join their letters or run right to left must be shaped in one piece.
    if any(unicodedata.bidirectional(each) in ("R", "AL", "NSM") for each in characters):
        for font in _fonts():
            if _repertoire(font).issuperset(characters):
                return [(characters, font)]
    return [("".join(piece), font) for font, piece in groupby(characters, _font_for)]


@cache
def _font_for(character: str) -> str:
    for font in _fonts():
        if character in _repertoire(font):
            return font
    name = unicodedata.name(character, f"U+{ord(character):04X}")
    raise InputError(
        f"No installed font can draw {character!r} ({name}). Install one that can, such as the "
        "Noto font for that script, or rename the column."
    )


def _fonts() -> Iterator[str]:
    yield BODY_FONT
    yield from _SPARE_FONTS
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
