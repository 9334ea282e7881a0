"""What a painter is given: flat shapes on the page, in pixels at 1080p, with y pointing down."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from geometry.arrays import Array
from scenes.stage.text import Text
from scenes.stage.theme import Role
from scenes.stage.typeset import typeset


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

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def grown(self, margin: float) -> "Box":
        return self.inset(-margin, -margin, -margin, -margin)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True, eq=False)
class Stroke:
    points: Array
    """m×k×2: m lines through k points each, with round ends and corners."""
    role: Role
    opacity: float
    width: float

    @property
    def box(self) -> Box:
        return Box.around(self.points).grown(self.width / 2)


@dataclass(frozen=True, eq=False)
class Fill:
    points: Array
    """m×k×2: m polygons of k corners each."""
    role: Role
    opacity: float

    @property
    def box(self) -> Box:
        return Box.around(self.points)


@dataclass(frozen=True, eq=False)
class Discs:
    points: Array
    """m×2: the centres."""
    role: Role
    opacity: float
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

    @property
    def box(self) -> Box:
        _, width, top, bottom = typeset(self.text)
        size, y = self.size, self.baseline
        return Box(self.x, y + size * top, self.x + size * width, y + size * bottom)


Shape = Stroke | Fill | Discs | Words
