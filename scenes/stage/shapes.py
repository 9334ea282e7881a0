"""What a painter is given: flat shapes on the page, in pixels at 1080p, with y pointing down."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from scenes.stage.text import Text
from scenes.stage.theme import Role, current_theme
from scenes.stage.typeset import Setting, typeset_in


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Array) -> Self:
        flat = points.reshape(-1, 2)
        return cls(*flat.min(axis=0).tolist(), *flat.max(axis=0).tolist())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Array:
        return np.array([self.left + self.right, self.top + self.bottom]) / 2

    def inset(self, left: float, top: float, right: float, bottom: float) -> Box:
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def grown(self, margin: float) -> Box:
        return self.inset(-margin, -margin, -margin, -margin)

    def moved(self, shift: Array) -> Box:
        x, y = shift.tolist()
        return self.inset(x, y, -x, -y)

    def part(self, shares: Box) -> Box:
        """`shares` is a box within the unit square."""
        width, height = self.width, self.height
        left, top, right, bottom = shares
        return self.inset(left * width, top * height, (1 - right) * width, (1 - bottom) * height)

    def holds(self, points: Array) -> NDArray[np.bool_]:
        return np.asarray(((self[:2] <= points) & (points <= self[2:])).all(axis=-1))

    def meets(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True, eq=False)
class _Drawn:
    points: Array
    role: Role
    opacity: float

    def moved(self, shift: Array) -> Self:
        return replace(self, points=self.points + shift)

    @property
    def key(self) -> Hashable:
        """Equal for shapes that look the same."""
        points, *rest = vars(self).values()
        return type(self).__name__, points.tobytes(), *rest


@dataclass(frozen=True, eq=False)
class Stroke(_Drawn):
    """m×k×2 points: m lines through k points each, with round ends and corners."""

    width: float

    @property
    def box(self) -> Box:
        return Box.around(self.points).grown(self.width / 2)


@dataclass(frozen=True, eq=False)
class Fill(_Drawn):
    """m×k×2 points: m polygons of k corners each."""

    @property
    def box(self) -> Box:
        return Box.around(self.points)


@dataclass(frozen=True, eq=False)
class Discs(_Drawn):
    """m×2 points: the centres."""

    radius: float

    @property
    def box(self) -> Box:
        return Box.around(self.points).grown(self.radius)


@dataclass(frozen=True, eq=False)
class Words:
    text: Text
    x: float
    baseline: float
    size: float
    role: Role = "ink"
    """The colour of the runs that have none of their own."""
    opacity: float = 1.0
    font: str | None = field(default_factory=lambda: current_theme().font)

    @property
    def key(self) -> Hashable:
        return tuple(vars(self).values())

    @property
    def setting(self) -> Setting:
        return typeset_in(self.text, self.font)

    def moved(self, shift: Array) -> Self:
        return replace(self, x=self.x + shift[0], baseline=self.baseline + shift[1])

    @property
    def box(self) -> Box:
        _, width, top, bottom = self.setting
        size, y = self.size, self.baseline
        return Box(self.x, y + size * top, self.x + size * width, y + size * bottom)


Shape = Stroke | Fill | Discs | Words


def contour_starts(curves: Array) -> list[bool]:
    """For each cubic of four points: whether it starts elsewhere than the last one ended."""
    gaps = np.abs(curves[4::4] - curves[3:-1:4]).max(axis=1, initial=0)
    return [True, *(gaps > 1e-8).tolist()][: len(curves) // 4]
