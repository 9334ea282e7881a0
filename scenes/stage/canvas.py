"""Layouts as pixels, redrawing only what changed.

This hands shapes straight to Cairo, the library under Manim's camera: making mobjects of them
first would take longer than the drawing.
"""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import cairo
import numpy as np
from numpy.typing import NDArray

from scenes.stage.layout import Layout
from scenes.stage.shapes import Box, Discs, Fill, Shape, Stroke, Words, contour_starts
from scenes.stage.theme import Role, Theme
from scenes.stage.typeset import Glyphs

Pixels = NDArray[np.uint8]
# Cairo rounds a path to 1/256 of a unit, so glyphs are kept large.
GLYPH_EM = 1024.0


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        """RGBA. The next `paint` overwrites it."""
        surface = cairo.ImageSurface.create_for_data(
            self.pixels.data, cairo.FORMAT_ARGB32, width, height
        )
        self._pen = cairo.Context(surface)
        self._pen.set_line_cap(cairo.LINE_CAP_ROUND)
        self._pen.set_line_join(cairo.LINE_JOIN_ROUND)
        self._shown: dict[Hashable, Box] = {}
        self._setting: Any = None

    def paint(self, layout: Layout) -> list[Box]:
        """Show the layout, and return the boxes of pixels that may have changed."""
        height, width, _ = self.pixels.shape
        scales = width / layout.page.width, height / layout.page.height
        if is_new := (layout.theme, layout.page) != self._setting:
            self._setting, self._shown = (layout.theme, layout.page), {}
        keys = [shape.key for shape in layout.shapes]
        boxes = [
            self._shown.get(key) or _pixels_under(shape.box, scales, width, height)
            for key, shape in zip(keys, layout.shapes, strict=True)
        ]
        damage = self._damage(dict(zip(keys, boxes, strict=True)))
        damage = [Box(0, 0, width, height)] if is_new else damage
        if not damage:
            return []

        pen = self._pen
        pen.save()
        for box in damage:
            pen.rectangle(box.left, box.top, box.width, box.height)
        pen.clip()
        self._dip(layout.theme, "background", 1.0)
        pen.paint()
        pen.scale(*scales)
        for shape, box in zip(layout.shapes, boxes, strict=True):
            if any(map(box.meets, damage)):
                self._draw(shape, layout.theme)
        pen.restore()
        return damage

    def _damage(self, wanted: dict[Hashable, Box]) -> list[Box]:
        shown, self._shown = self._shown, wanted
        kept = shown.keys() & wanted.keys()
        if [key for key in shown if key in kept] != [key for key in wanted if key in kept]:
            kept = set()
        return _merged([box for key, box in (shown | wanted).items() if key not in kept])

    def _dip(self, theme: Theme, role: Role, opacity: float) -> None:
        # Cairo's bytes are BGRA, so the colour goes in reversed.
        red, green, blue = theme.rgb(role)
        self._pen.set_source_rgba(blue, green, red, opacity)

    def _draw(self, shape: Shape, theme: Theme) -> None:
        pen = self._pen
        self._dip(theme, shape.role, shape.opacity)
        match shape:
            case Stroke(points, width=width):
                self._trace(points.tolist())
                pen.set_line_width(width)
                pen.stroke()
            case Fill(points):
                self._trace(points.tolist())
                pen.fill()
            case Discs(points, radius=radius):
                for x, y in points.tolist():
                    pen.new_sub_path()
                    pen.arc(x, y, radius, 0, math.tau)
                pen.fill()
            case Words(size=size):
                for glyphs, indent, role in shape.setting.pieces:
                    pen.save()
                    pen.translate(shape.x + size * indent, shape.baseline)
                    pen.scale(size / GLYPH_EM, size / GLYPH_EM)
                    pen.append_path(_path_of(glyphs))
                    self._dip(theme, role or shape.role, shape.opacity)
                    pen.fill()
                    pen.restore()

    def _trace(self, lines: list[list[list[float]]]) -> None:
        move_to, line_to = self._pen.move_to, self._pen.line_to
        for first, *rest in lines:
            move_to(*first)
            for x, y in rest:
                line_to(x, y)


@lru_cache(maxsize=4096)
def _path_of(glyphs: Glyphs) -> cairo.Path:
    pen = cairo.Context(cairo.RecordingSurface(cairo.CONTENT_ALPHA, None))
    cubics = (GLYPH_EM * glyphs.curves).reshape(-1, 8).tolist()
    for cubic, is_first in zip(cubics, contour_starts(glyphs.curves), strict=True):
        if is_first:
            pen.move_to(*cubic[:2])
        pen.curve_to(*cubic[2:])
    return pen.copy_path()


def _pixels_under(box: Box, scales: tuple[float, float], width: int, height: int) -> Box:
    """With room for antialiasing, and on even pixels, where a video's colour samples begin."""
    across, down = scales[0] / 2, scales[1] / 2
    return Box(
        min(max(2 * math.floor(box.left * across - 1), 0), width),
        min(max(2 * math.floor(box.top * down - 1), 0), height),
        min(max(2 * math.ceil(box.right * across + 1), 0), width),
        min(max(2 * math.ceil(box.bottom * down + 1), 0), height),
    )


def _merged(boxes: list[Box]) -> list[Box]:
    """Boxes that cover the same pixels and do not overlap."""
    apart: list[Box] = []
    for box in boxes:
        while met := [other for other in apart if other.meets(box)]:
            apart = [other for other in apart if other not in met]
            lefts, tops, rights, bottoms = zip(box, *met, strict=True)
            box = Box(min(lefts), min(tops), max(rights), max(bottoms))
        if box.width and box.height:
            apart.append(box)
    return apart
