"""The Manim painter: flat shapes become ordinary VMobjects."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import manim
import numpy as np

from geometry.arrays import Array, length
from scenes.stage.layout import Layout
from scenes.stage.page import VIDEO_PAGE, Page
from scenes.stage.shapes import Discs, Fill, Shape, Stroke, Words
from scenes.stage.theme import Role, Theme

# Manim's stroke widths are in hundredths of its unit.
STROKE_UNIT = 0.01
# Manim lists an animation's mobjects when it begins, so they must all exist by then.
POOL_SIZE = 256
_THIRDS = np.linspace(0, 1, 4)[:, None]
_KAPPA = 4 * (np.sqrt(2) - 1) / 3
_QUARTER = np.array([1, 1 + _KAPPA * 1j, _KAPPA + 1j, 1j])
_CIRCLE = np.outer([1, 1j, -1, -1j], _QUARTER).reshape(-1, 1).view(float)


class Outline(NamedTuple):
    """Cubic curves on the page in one colour: stroked if they have a width, else filled."""

    curves: Array
    role: Role
    opacity: float
    width: float = 0.0


def outlines(shape: Shape) -> Iterator[Outline]:
    match shape:
        case Stroke(points, role, opacity, width):
            yield Outline(_straight(points), role, opacity, width)
        case Fill(points, role, opacity):
            yield Outline(_straight(np.concatenate([points, points[:, :1]], axis=1)), role, opacity)
        case Discs(points, role, opacity, radius):
            yield Outline((points[:, None] + radius * _CIRCLE).reshape(-1, 2), role, opacity)
        case Words(_, x, baseline, size, default, opacity):
            for own, pieces in groupby(shape.setting.pieces, lambda piece: piece.role):
                curves = np.concatenate([each.glyphs.curves + (each.x, 0) for each in pieces])
                yield Outline(size * curves + (x, baseline), own or default, opacity)


def blank() -> manim.VMobject:
    return manim.VMobject(joint_type=manim.LineJointType.ROUND, cap_style=manim.CapStyleType.ROUND)


def dress(
    mobject: manim.VMobject, outline: Outline, theme: Theme, origin: Array, axes: Array
) -> None:
    """Make the mobject this outline. A page point p lands at origin + p @ axes."""
    rgba = np.array([[*theme.rgb(outline.role), outline.opacity]])
    mobject.points = origin + outline.curves @ axes
    # Manim's setters parse colours anew, which would cost more than the drawing.
    mobject.stroke_rgbas = rgba
    mobject.fill_rgbas = 0 * rgba if outline.width else rgba
    mobject.stroke_width = outline.width * length(axes[0]) / STROKE_UNIT


class Board(manim.VGroup):
    """A mobject that shows layouts. Move or scale it as any other, and what it shows follows."""

    def __init__(self, page: Page = VIDEO_PAGE) -> None:
        super().__init__()
        self.page = page
        scale = min(manim.config.frame_width / page.width, manim.config.frame_height / page.height)
        self.edge = manim.Rectangle(width=scale * page.width, height=scale * page.height)
        self.add(self.edge.set_stroke(width=0), *(blank() for _ in range(POOL_SIZE)))

    def show_layout(self, layout: Layout) -> None:
        top_right, top_left, bottom_left, _ = self.edge.get_vertices()
        across, down = top_right - top_left, bottom_left - top_left
        axes = np.array([across / self.page.width, down / self.page.height])
        wanted = [outline for shape in layout.shapes for outline in outlines(shape)]
        self.add(*(blank() for _ in range(len(wanted) + 1 - len(self.submobjects))))
        pool = self.submobjects[1:]
        for mobject, outline in zip(pool, wanted, strict=False):
            dress(mobject, outline, layout.theme, top_left, axes)
        for spare in pool[len(wanted) :]:
            spare.clear_points()


def _straight(lines: Array) -> Array:
    starts, steps = lines[:, :-1, None], np.diff(lines, axis=1)[:, :, None]
    return (starts + _THIRDS * steps).reshape(-1, 2)
