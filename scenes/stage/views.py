"""How a panel's own coordinates reach the page, and back."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array, length
from scenes.stage.camera import Camera
from scenes.stage.shapes import Box

Margins = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Lens:
    """A view fitted to a box on the page."""

    box: Box
    matrix: Array
    """Rows: pixels to the right, pixels down and, in three dimensions, pixels towards the eye."""
    centre: Array
    """The point that lands in the middle of the box."""

    def __call__(self, points: ArrayLike) -> Array:
        onto_page, middle = self._onto_page
        return (np.asarray(points) - self.centre) @ onto_page + middle

    @cached_property
    def _onto_page(self) -> tuple[Array, Array]:
        return self.matrix[:2].T, self.box.centre

    def direction(self, vector: ArrayLike) -> Array:
        return self.matrix[:2] @ np.asarray(vector)

    def resized(self, vector: Array, pixels: float) -> Array:
        """The vector at the length that would span so many pixels if seen side on."""
        return vector * (pixels / (length(self.matrix @ vector) or np.inf))

    def back(self, pixel: ArrayLike) -> Array:
        """The point of the plot, or of the floor, that lands on this pixel."""
        point = self.centre.copy()
        point[2:] = 0
        # Axes in very different units must not look like a floor seen edge on.
        pixels_per_unit = np.linalg.norm(self.matrix[:, :2], axis=0)
        inverse = np.linalg.pinv(self.matrix[:2, :2] / pixels_per_unit, rcond=1e-6)
        point[:2] += inverse @ (np.asarray(pixel) - self(point)) / pixels_per_unit
        return point


@dataclass(frozen=True, eq=False)
class FlatView:
    """Two axes, stretched to fill the box."""

    ranges: Array = field(default_factory=lambda: np.array([[0.0, 1.0], [0.0, 1.0]]))
    margins: Margins = (0, 0, 0, 0)

    def lens(self, box: Box) -> Lens:
        box = box.inset(*self.margins)
        scales = (box.width, -box.height) / np.diff(self.ranges)[:, 0]
        return Lens(box, np.diag(scales), self.ranges.mean(axis=1))


@dataclass(frozen=True, eq=False)
class SolidView:
    """Three axes, as large as keeps every point of `bounds` in the box."""

    camera: Camera
    bounds: Array
    scales: Array
    """The drawn length of one unit along each axis, relative to the others."""
    margins: Margins
    veil: float | None = None
    """How far the floor hides what is behind it. With None, marks are drawn in the order given."""

    def lens(self, box: Box) -> Lens:
        box = box.inset(*self.margins)
        axes = self.camera.axes * np.array([[1], [-1], [1]])
        turned = (self.bounds - self.bounds[0]) * self.scales @ axes.T
        low, high = turned.min(axis=0), turned.max(axis=0)
        wide, tall, _ = high - low
        pixels = self.camera.zoom / max(wide / box.width, tall / box.height)
        centre = self.bounds[0] + (low + high) / 2 @ axes / self.scales
        return Lens(box, pixels * axes * self.scales, centre)


View = FlatView | SolidView
