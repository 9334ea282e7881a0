"""The piece of the column space that is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera
from scenes.stage.cropping import clipped, clipped_polygon
from scenes.stage.marks import Line, Patch
from scenes.stage.shapes import Box

# Square to the page, a floor would look like a wall.
SKEW = 14.0
FEWEST_RULES = 5


@dataclass(frozen=True, eq=False)
class Floor:
    """A rectangle of the plane z = 0, ruled along two arrows; with one arrow, a line along it."""

    sides: Array
    """Two rows: the directions of the front edge and of the edge that leads away."""
    low: Array
    high: Array
    arrows: Array

    @classmethod
    def holding(cls, points: Array, margin: float, arrows: Array, camera: Camera) -> Self:
        is_plane = len(arrows) == 2
        front = Camera(camera.azimuth - SKEW, 0).axes[0] if is_plane else unit(arrows[0])
        front = front * np.sign(front @ camera.axes[0])
        sides = np.array([front, np.cross(UP, front)])
        along = points @ sides.T
        low, high = along.min(axis=0) - margin, along.max(axis=0) + margin
        shortfall = np.maximum(0.5 * (high - low).max() - (high - low), 0) / 2
        return cls(
            sides, (low - shortfall) * (1, is_plane), (high + shortfall) * (1, is_plane), arrows
        )

    @cached_property
    def corners(self) -> Array:
        """Near left, near right, far right and far left."""
        (left, near), (right, far) = self.low, self.high
        return np.array([[left, near], [right, near], [right, far], [left, far]]) @ self.sides

    @property
    def width(self) -> float:
        return float((self.high - self.low).max())

    def marks(
        self, opacity: float, centre: Array | None = None, swept: Array | None = None
    ) -> Iterator[Line | Patch]:
        """All of it, or as much as has been `swept` out from a centre along the first two axes."""
        outline, rules = self.corners, self._rules
        if centre is not None and swept is not None and swept.min() < 1:
            ends = np.array([outline.min(axis=0), outline.max(axis=0)])
            # A sliver, not a line, so that there is always a polygon.
            low, high = centre + (ends - centre) * np.append(np.maximum(swept, 1e-4), 0)
            outline, rules = self._within(low, high), clipped(rules, low, high)
        if len(self.arrows) == 1:
            yield Line(outline[:2], 16.0, role="column", opacity=0.16 * opacity)
            yield Line(outline[:2], 2.0, role="column", opacity=0.55 * opacity)
            return
        yield Line(rules, 1.6, role="column", opacity=0.24 * opacity)
        yield from _sheet(outline, opacity)

    def _within(self, low: Array, high: Array) -> Array:
        if len(self.arrows) == 1:
            return np.clip(self.corners, low, high)
        box = Box(0, 0, *(high - low)[:2] / self.width)
        cut = clipped_polygon((self.corners - low)[:, :2] / self.width, box)
        return low + self.width * np.pad(cut, ((0, 0), (0, 1)))

    @cached_property
    def _rules(self) -> Array:
        """Along each arrow, through multiples of the other: halves, wholes or doubles."""
        if len(self.arrows) == 1:
            return np.zeros((0, 2, 3))
        addresses = self.corners[:, :2] @ np.linalg.inv(self.arrows[:, :2])
        low, high = addresses.min(axis=0), addresses.max(axis=0)
        rules = []
        for own, other in ((0, 1), (1, 0)):
            apart = length(np.cross(self.arrows[own], unit(self.arrows[other])))
            spacing = 2 ** np.floor(np.log2(self.width / FEWEST_RULES / apart))
            multiples = spacing * np.arange(np.ceil(low[own] / spacing), high[own] / spacing)
            span = np.outer([low[other], high[other]], self.arrows[other])
            rules.append(multiples[:, None, None] * self.arrows[own] + span)
        return clipped(np.concatenate(rules) @ self.sides.T, self.low, self.high) @ self.sides


def graph_paper(floor: Floor, opacity: float) -> Iterator[Line | Patch]:
    """A floor ruled in squares. As it shrinks, finer rules fade in between the others."""
    if len(floor.arrows) == 1:
        yield from floor.marks(opacity)
        return
    power, coarseness = divmod(np.log2(floor.width / FEWEST_RULES / 1.4), 1)
    for share, offset in ((1.0, 0.0), (min(1.0, 3 * (1 - coarseness)), 0.5)):
        rules = _ruled(floor, 2 ** (power + 1), offset)
        yield Line(rules, 1.6, role="column", opacity=0.24 * share * opacity)
    yield from _sheet(floor.corners, opacity)


def _sheet(outline: Array, opacity: float) -> Iterator[Line | Patch]:
    yield Patch(outline, role="column", opacity=0.12 * opacity)
    yield Line(np.vstack([outline, outline[:1]]), 2.0, role="column", opacity=0.45 * opacity)


def _ruled(floor: Floor, spacing: float, offset: float) -> Array:
    ends = np.array([floor.low, floor.high])
    rules = []
    for axis, (low, high) in enumerate(ends.T / spacing - offset):
        steps = spacing * (np.arange(np.ceil(low), high) + offset)
        rules.append(np.where(np.arange(2) == axis, steps[:, None, None], ends))
    return np.concatenate(rules) @ floor.sides
