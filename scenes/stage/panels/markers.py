"""Points that are told apart by their shape, as colour is taken."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from scenes.stage.marks import Dots
from scenes.stage.shapes import Shape, Stroke
from scenes.stage.views import Lens


def _polygon(corners: int, reach: float, turn: float = 0.0) -> Array:
    angles = turn + np.linspace(0, 2 * np.pi, corners + 1)
    return reach * np.column_stack([np.sin(angles), -np.cos(angles)])


_CROSS = np.array([[-1.0, -1], [1, 1], [0, 0], [1, -1], [-1, 1]])
# After the disc: a triangle, a cross, a square and a diamond, each in one stroke.
OUTLINES = _polygon(3, 1.4), _CROSS, _polygon(4, 1.3, np.pi / 4), _polygon(4, 1.4)
KINDS = 1 + len(OUTLINES)


@dataclass(frozen=True, eq=False)
class Markers(Dots):
    kind: int = 0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        if self.points.size and self.kind:
            outlines = lens(self.points).reshape(-1, 1, 2) + self.radius * OUTLINES[self.kind - 1]
            yield Stroke(outlines, self.role, self.opacity, max(0.4 * self.radius, 1.8))
        elif self.points.size:
            yield from super().shapes(lens)
