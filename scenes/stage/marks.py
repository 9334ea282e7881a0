"""What is drawn in a panel, in the panel's own coordinates. Widths and sizes are in pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from geometry.arrays import Array, length, unit
from scenes.stage.page import Page
from scenes.stage.shapes import Discs, Fill, Shape, Stroke
from scenes.stage.theme import Role, current_theme
from scenes.stage.views import Lens

# The length of a dash, and the distance from one to the next.
DASHES = 9.0, 20.0
DASHES_BY_ROLE = {"fit": (30.0, 46.0), "residual": (0.1, 13.0)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    role: Role = "ink"
    opacity: float = 1.0
    key: str | None = None
    """What the mark stands for. Tests hold it to that."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        raise NotImplementedError

    def on(self, page: Page) -> Self:
        """Lighter on a small page."""
        weights = vars(self).keys() & {"width", "radius", "size"}
        share = page.spacing(0.65, 1)
        return replace(self, **{name: share * getattr(self, name) for name in weights})

    @property
    def height(self) -> float:
        """How far above the floor it is, in a panel that has one."""
        return np.inf


@dataclass(frozen=True, eq=False)
class _Points(Mark):
    points: Array

    @property
    def height(self) -> float:
        return float(self.points[..., 2].mean())

    def paths(self, lens: Lens) -> Array:
        return lens(self.points).reshape(-1, self.points.shape[-2], 2)


@dataclass(frozen=True, eq=False)
class Line(_Points):
    """A line through k points, or a stack of m such lines."""

    width: float = 3.0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        if self.points.size:
            yield Stroke(self.paths(lens), self.role, self.opacity, self.width)


@dataclass(frozen=True, eq=False)
class Patch(_Points):
    """A polygon, or a stack of them."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        yield Fill(self.paths(lens), self.role, self.opacity)


@dataclass(frozen=True, eq=False)
class Dots(_Points):
    radius: float = 9.0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        yield Discs(lens(self.points).reshape(-1, 2), self.role, self.opacity, self.radius)


@dataclass(frozen=True, eq=False)
class Segment(Mark):
    start: Array
    end: Array
    width: float = 3.0
    dashed: bool = False

    @property
    def height(self) -> float:
        return float(self.start[2] + self.end[2]) / 2

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        return self.shaft(lens(self.start), lens(self.end))

    def shaft(self, start: Array, end: Array) -> Iterator[Shape]:
        span = length(end - start)
        if span < 0.5:
            return
        reaches = np.array([[0, span]])
        by_role = DASHES_BY_ROLE.get(self.role) if current_theme().dashed else None
        if dashes := DASHES if self.dashed else by_role:
            dash, period = dashes
            reaches = np.minimum(np.arange(0, span, period)[:, None] + (0, dash), span)
        points = start + reaches[..., None] * (end - start) / span
        yield Stroke(points, self.role, self.opacity, self.width)


@dataclass(frozen=True, eq=False)
class Arrow(Segment):
    width: float = 7.0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        tail, tip = lens(self.start), lens(self.end)
        span = length(tip - tail)
        if span < 2:
            return
        head = min(12 + 3.6 * self.width, 0.6 * span)
        back = head * (tail - tip) / span
        side = 0.37 * np.array([-back[1], back[0]])
        notch = tip + 0.78 * back
        yield from self.shaft(tail, notch)
        corners = [tip, tip + back + side, notch, tip + back - side]
        yield Fill(np.array([corners]), self.role, self.opacity)


@dataclass(frozen=True, eq=False)
class Angle(Mark):
    """The arc from `u` to `v` about a corner."""

    corner: Array
    u: Array
    v: Array
    size: float = 34.0

    def outline(self, u: Array, v: Array) -> Array:
        between = np.arccos(np.clip(unit(u) @ unit(v), -1, 1))
        across = unit(v - u * (u @ v) / (u @ u)) * length(u)
        turns = np.linspace(0, between, 25)[:, None]
        return np.cos(turns) * u + np.sin(turns) * across

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        if self.u.any() and self.v.any():
            outline = self.outline(lens.resized(self.u, self.size), lens.resized(self.v, self.size))
            yield Stroke(lens(self.corner + outline)[None], self.role, self.opacity, 3.0)


@dataclass(frozen=True, eq=False)
class RightAngle(Angle):
    """The square in a corner. It draws nothing unless the angle is right."""

    @property
    def is_right(self) -> bool:
        return bool(self.u.any() and self.v.any() and abs(unit(self.u) @ unit(self.v)) < 1e-7)

    def outline(self, u: Array, v: Array) -> Array:
        return np.array([u, u + v, v])

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        if self.is_right:
            yield from super().shapes(lens)
