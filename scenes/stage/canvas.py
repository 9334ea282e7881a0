"""Layouts as pixels, through Manim's camera, redrawing only what changed."""

import math
from collections.abc import Hashable
from typing import Any

import cairo
import manim
import numpy as np
from numpy.typing import NDArray

from scenes.stage.layout import Layout
from scenes.stage.painter import blank, dress, outlines
from scenes.stage.shapes import Box, Shape
from scenes.stage.theme import Theme

Pixels = NDArray[np.uint8]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        # One unit of this camera is one pixel.
        self._camera = manim.Camera(
            pixel_width=width,
            pixel_height=height,
            frame_width=width,
            frame_height=height,
        )
        self._brush = blank()
        self._shown: dict[Hashable, Box] = {}
        self._theme: Theme | None = None

    @property
    def pixels(self) -> Pixels:
        """RGBA. The next `paint` overwrites it."""
        return np.asarray(self._camera.pixel_array, np.uint8)

    def paint(self, layout: Layout) -> list[Box]:
        """Show the layout, and return the boxes of pixels that may have changed."""
        height, width, _ = self.pixels.shape
        scales = np.array([width / layout.page.width, height / layout.page.height])
        keys = [_key(shape) for shape in layout.shapes]
        boxes = [
            self._shown.get(key) or _pixels_under(shape.box, scales, width, height)
            for key, shape in zip(keys, layout.shapes, strict=True)
        ]
        damage = self._damage(dict(zip(keys, boxes, strict=True)))
        if layout.theme != self._theme:
            self._theme, damage = layout.theme, [Box(0, 0, width, height)]
        if not damage:
            return []

        context = self._cleared(damage, layout.theme)
        origin = np.array([-width / 2, height / 2, 0])
        axes = np.array([[scales[0], 0, 0], [0, -scales[1], 0]])
        for shape, box in zip(layout.shapes, boxes, strict=True):
            if any(map(box.meets, damage)):
                for outline in outlines(shape):
                    if len(outline.curves):
                        dress(self._brush, outline, layout.theme, origin, axes)
                        self._camera.display_vectorized(self._brush, context)
        return damage

    def _damage(self, wanted: dict[Hashable, Box]) -> list[Box]:
        shown, self._shown = self._shown, wanted
        kept = shown.keys() & wanted.keys()
        if [key for key in shown if key in kept] != [key for key in wanted if key in kept]:
            kept = set()
        return _merged([box for key, box in (shown | wanted).items() if key not in kept])

    def _cleared(self, damage: list[Box], theme: Theme) -> "cairo.Context[Any]":
        height, width, _ = self.pixels.shape
        context = self._camera.get_cairo_context(self._camera.pixel_array)
        context.reset_clip()
        context.new_path()
        for box in damage:
            context.rectangle(box.left - width / 2, height / 2 - box.bottom, box.width, box.height)
        context.clip()
        # Manim hands Cairo its colours reversed, so that the bytes come out as RGBA.
        context.set_source_rgb(*theme.rgb("background")[::-1])
        context.paint()
        return context


def _key(shape: Shape) -> Hashable:
    values = vars(shape).values()
    fields = tuple(each.tobytes() if isinstance(each, np.ndarray) else each for each in values)
    return type(shape).__name__, fields


def _pixels_under(box: Box, scales: NDArray[np.float64], width: int, height: int) -> Box:
    """With room for antialiasing, and on even pixels, where a video's colour samples begin."""
    left, top, right, bottom = (np.reshape(box, (2, 2)) * scales / 2).ravel().tolist()
    return Box(
        min(max(2 * math.floor(left - 1), 0), width),
        min(max(2 * math.floor(top - 1), 0), height),
        min(max(2 * math.ceil(right + 1), 0), width),
        min(max(2 * math.ceil(bottom + 1), 0), height),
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
