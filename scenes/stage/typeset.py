"""Text measured and turned into outlines, by matplotlib's fonts and mathtext.

Lengths here are in ems, from the left end of the baseline, with y pointing down.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from geometry.arrays import Array
from scenes.stage.fonts import BODY_FONT, split_by_font
from scenes.stage.text import Run, Text
from scenes.stage.theme import Role, current_theme

_EM = text_to_path.FONT_SCALE
_MATHS_BEARING = 0.03
_NUMBER = re.compile(r"[−0-9.,°]+")
# A segment with two, three or four control points, as a cubic.
_AS_CUBIC = {
    2: np.array([[3, 0], [2, 1], [1, 2], [0, 3]]) / 3,
    3: np.array([[3, 0, 0], [1, 2, 0], [0, 2, 1], [0, 0, 3]]) / 3,
    4: np.eye(4),
}


@dataclass(frozen=True, eq=False)
class Glyphs:
    """A string in one font. If it is maths, it stands between dollar signs."""

    string: str
    font: FontProperties
    is_maths: bool
    scale: float
    """A theme's font is set smaller if its letters would dwarf the symbols."""
    curves: Array
    """Cubic Béziers, four points each."""
    lead: float
    advance: float
    top: float
    bottom: float


class Piece(NamedTuple):
    glyphs: Glyphs
    x: float
    role: Role | None


class Setting(NamedTuple):
    pieces: tuple[Piece, ...]
    width: float
    top: float
    bottom: float


def typeset(text: Text) -> Setting:
    return typeset_in(text, current_theme().font)


@lru_cache(maxsize=4096)
def typeset_in(text: Text, font: str | None) -> Setting:
    pieces, pen = [], 0.0
    for run in text.runs:
        for glyphs in _glyphs_of(run, font or BODY_FONT):
            pieces.append(Piece(glyphs, pen + glyphs.lead, run.role))
            pen += glyphs.advance
    top = min((piece.glyphs.top for piece in pieces), default=0.0)
    bottom = max((piece.glyphs.bottom for piece in pieces), default=0.0)
    return Setting(tuple(pieces), pen, top, bottom)


def wrap(text: Text, width: float, evenly: bool = True) -> tuple[Text, ...]:
    """Break at spaces into the fewest lines of this width, by default of about equal length."""
    return _wrap(text, width, evenly, current_theme().font)


@lru_cache(maxsize=256)
def _wrap(text: Text, width: float, evenly: bool, _font: str | None) -> tuple[Text, ...]:
    if typeset(text).width <= width:
        return (text,)
    words = _words(text)
    lines = _fill(words, width)
    for share in np.arange(0.95, 0.5, -0.05) if evenly else ():
        if len(narrower := _fill(words, share * width)) == len(lines):
            lines = narrower
    return tuple(lines)


def _fill(words: list[Text], width: float) -> list[Text]:
    space = typeset(Text() + " ").width
    lines, used = [words[0]], typeset(words[0]).width
    for word in words[1:]:
        used += space + typeset(word).width
        if used > width:
            lines.append(word)
            used = typeset(word).width
        else:
            lines[-1] += Text() + " " + word
    return lines


def _words(text: Text) -> list[Text]:
    words = [Text()]
    for run in text.runs:
        for index, part in enumerate([run.plain] if run.tex else run.plain.split(" ")):
            if index:
                words.append(Text())
            if part:
                words[-1] += Text((run._replace(plain=part),))
    return words


def _glyphs_of(run: Run, body_font: str) -> list[Glyphs]:
    if run.tex:
        return [_outline(f"${run.tex}$", BODY_FONT, is_maths=True)]
    # A readout changes every frame; its digits do not.
    strings = list(run.plain) if _NUMBER.fullmatch(run.plain) else [run.plain]
    pieces = [piece for string in strings for piece in split_by_font(string, body_font)]
    scale = min(1.0, _outline("x", BODY_FONT).top / _outline("x", body_font).top)
    return [_outline(piece, font, scale if font == body_font else 1.0) for piece, font in pieces]


@lru_cache(maxsize=4096)
def _outline(string: str, font_file: str, scale: float = 1.0, is_maths: bool = False) -> Glyphs:
    font = _font(font_file)
    curves = scale * _cubics(font, string, is_maths) / (_EM, -_EM)
    ink = curves if len(curves) else np.zeros((1, 2))
    (left, top), (right, bottom) = ink.min(axis=0), ink.max(axis=0)
    if is_maths:
        # Mathtext pads each formula; set by the ink, symbols sit as close as in one formula.
        lead, advance = _MATHS_BEARING - left, right - left + 2 * _MATHS_BEARING
    else:
        width, _, _ = text_to_path.get_text_width_height_descent(string, font, False)
        lead, advance = 0.0, scale * width / _EM
    return Glyphs(string, font, is_maths, scale, curves, lead, advance, top, bottom)


@cache
def _font(file: str) -> FontProperties:
    return FontProperties(fname=file, size=_EM, math_fontfamily="stix")


def _cubics(font: FontProperties, string: str, is_maths: bool) -> Array:
    """Path.iter_bezier gives the same curves, but takes longer than the typesetting."""
    vertices, codes = map(np.array, text_to_path.get_text_path(font, string, ismath=is_maths))
    if not len(codes):
        return np.zeros((0, 2))
    opened_at = np.maximum.accumulate(np.arange(len(codes)) * (codes == Path.MOVETO))
    is_closing = codes == Path.CLOSEPOLY
    vertices[is_closing], codes[is_closing] = vertices[opened_at[is_closing]], Path.LINETO
    starts, cubics = [], []
    for code in (Path.LINETO, Path.CURVE3, Path.CURVE4):
        degree = Path.NUM_VERTICES_FOR_CODE[code]
        starts.append(np.flatnonzero(codes == code)[::degree] - 1)
        cubics.append(_AS_CUBIC[degree + 1] @ vertices[starts[-1][:, None] + np.arange(degree + 1)])
    return np.concatenate(cubics)[np.argsort(np.concatenate(starts))].reshape(-1, 2)
