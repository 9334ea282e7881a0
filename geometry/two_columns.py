"""Two chosen columns and y, with every other column projected out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array, angle_between, frozen, length, unit
from geometry.data import Data
from geometry.errors import InputError
from geometry.fit import Fit, centred
from geometry.slice import Slice

# What projecting leaves of an exact fit's residual, as a share of y.
ROUNDING = 1e-11


@dataclass(frozen=True, eq=False)
class Pair:
    """Two columns on the floor and y above it, with the lengths and angles that they have in ℝⁿ.

    >>> pair = Pair.of([1, 1, 1], [-1, 1, 2], [2, 0, 6])
    >>> pair.beta.round(9), round(pair.loss, 9)
    (array([2., 1.]), 14.0)
    """

    columns: Array
    y: Array

    @classmethod
    def of(cls, first: ArrayLike, second: ArrayLike, y: ArrayLike) -> Self:
        space = Slice.of(Fit.of(np.column_stack([first, second]), y))
        is_exact = space.y[2] <= ROUNDING * length(space.y)
        return cls(space.columns, space.fitted if is_exact else space.y)

    @property
    def fitted(self) -> Array:
        return self.y * (1, 1, 0)

    @cached_property
    def beta(self) -> Array:
        return np.linalg.solve(self.columns[:, :2].T, self.y[:2]).astype(np.float64)

    @property
    def loss(self) -> float:
        return float(self.y[2] ** 2)

    @cached_property
    def angle(self) -> float:
        return angle_between(*self.columns) or 0.0


def without(others: Array, vector: Array) -> Array:
    """What is left of the vector once the columns of `others` are projected out."""
    return Fit.of(others, vector).residual if others.size else vector


def other_columns(data: Data, *chosen: int) -> Array:
    return data.X[:, [j for j in data.fit.space.kept if j not in chosen]]


def about_mean(data: Data, vector: Array) -> Array:
    """With 1 projected out, if the model has an intercept."""
    return centred(vector) if data.fit.has_intercept else vector


def free_predictors(data: Data) -> list[int]:
    """Those that the intercept does not rest on: the focus first, and two-valued ones last."""
    ones, size = data.fit.ones, np.sqrt(len(data.y))
    free = [
        j
        for j in data.predictors
        if ones is None or abs(ones[j]) * length(data.X[:, j]) < 1e-9 * size
    ]
    if data.focus is not None and data.focus not in free:
        raise InputError(
            f"{data.names[data.focus]!r} is one of a set of columns that stand in for the "
            "intercept. Focus on another term, or give the formula its intercept."
        )

    return sorted(free, key=lambda j: (j != data.focus, _is_two_valued(data.X[:, j])))


def _is_two_valued(column: Array) -> bool:
    return bool(((column == column.min()) | (column == column.max())).all())


def variance_inflation(degrees: ArrayLike) -> Array:
    """Of a centred column at this angle to the span of the others.

    >>> variance_inflation([90, 30]).round(9)
    array([1., 4.])
    """
    return 1 / np.sin(np.radians(np.asarray(degrees))) ** 2


def condition_number(degrees: ArrayLike) -> Array:
    """Of two unit columns at this angle: the long diagonal of their rhombus over the short one."""
    ratio = np.tan(np.radians(np.asarray(degrees)) / 2)
    return np.maximum(ratio, 1 / ratio)


@dataclass(frozen=True, eq=False)
class Collinear:
    """Two predictors that can be swung to any angle, keeping their lengths, β̂ and r.

    The first axis of every `Pair` here is the line that they close on.
    """

    data: Data
    chosen: tuple[int, int]
    vectors: Array
    """2×n: the two columns, with the others projected out."""
    real: Pair
    kept: float
    """The share of the first column's centred length that the others leave."""

    @classmethod
    def of(cls, data: Data) -> Self:
        """The focus and the column nearest to it, or else the nearest two; indicators last."""
        free = free_predictors(data)
        if len(free) < 2:
            raise InputError(
                f"Collinearity takes two predictors with slopes of their own, and {data.formula} "
                f"has {len(free)}. Give a formula such as mpg ~ weight + displacement."
            )
        directions = np.array([unit(about_mean(data, data.X[:, j])) for j in free])
        bonus = np.array([1 if _is_two_valued(data.X[:, j]) else 3 for j in free])
        likeness = np.triu(bonus + bonus[:, None] + np.abs(directions @ directions.T), 1)
        likeness = likeness if data.focus is None else likeness[:1]
        first, second = (free[at] for at in np.unravel_index(likeness.argmax(), likeness.shape))
        others = other_columns(data, first, second)
        u, v, y = (without(others, each) for each in (data.X[:, first], data.X[:, second], data.y))
        kept = min(1.0, length(u) / length(about_mean(data, data.X[:, first])))
        return cls(data, (first, second), frozen(np.array([u, v])), Pair.of(u, v, y), kept)

    @cached_property
    def lengths(self) -> Array:
        return np.linalg.norm(self.real.columns, axis=1)

    @property
    def sign(self) -> int:
        """−1 if the columns are nearer to opposite than to parallel."""
        return 1 if self.real.angle <= 90 else -1

    @property
    def gap(self) -> float:
        """The real angle between their lines, from 0° to 90°."""
        return min(self.real.angle, 180 - self.real.angle)

    def at(self, gap: float, nudge: float = 0.0) -> Pair:
        """With their lines so many degrees apart, and y moved so far across them."""
        cos, sin = np.cos(np.radians(gap / 2)), np.sin(np.radians(gap / 2))
        directions = np.array([[cos, -sin, 0], [self.sign * cos, self.sign * sin, 0]])
        columns = self.lengths[:, None] * directions
        return Pair(columns, self.real.beta @ columns + (0, nudge, self.real.y[2]))

    def coefficients(self, gap: float, nudge: float = 0.0, traded: float = 0.0) -> Array:
        """β̂ there. With no gap, it is as good after any length is `traded` between the columns."""
        across = nudge / (2 * np.sin(np.radians(gap / 2))) if nudge else 0.0
        return self.real.beta + (across + traded) * np.array([-1, self.sign]) / self.lengths

    def rows(self, gap: float, which: ArrayLike) -> Array:
        """These rows of the two columns, swung to that gap."""
        mixing = self.at(gap).columns[:, :2] @ np.linalg.inv(self.at(self.gap).columns[:, :2])
        return (mixing @ self.vectors[:, np.asarray(which)]).T

    def angle_to_span(self, gap: ArrayLike) -> Array:
        """Between the first column, centred, and the span of all the others."""
        return np.degrees(np.arcsin(self.kept * np.sin(np.radians(np.asarray(gap)))))
