"""One coefficient as the slope of what the other columns leave (Frisch–Waugh–Lovell)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array, length, unit
from geometry.data import Data
from geometry.errors import InputError
from geometry.two_columns import Pair, about_mean, free_predictors, other_columns, without


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """x and y as the other columns are taken out of each, by a share from 0 to 1.

    In `pair`, the columns are z and x. With several other columns, z is their combination nearest
    to x. The rest of their span is perpendicular to x and z, so leaving it out alters no slope.
    """

    data: Data
    focus: int
    others: tuple[int, ...]
    """The other predictors."""
    whole: Array
    """n×2: x and y."""
    left: Array
    """n×2: what the other columns leave of them."""
    pair: Pair

    @classmethod
    def of(cls, data: Data) -> Self:
        free = free_predictors(data)
        if not free or data.fit.space.rank - data.fit.has_intercept < 2:
            raise InputError(
                f"Holding columns fixed takes two predictors or more, and {data.formula} has "
                "fewer. Give a formula such as mpg ~ acceleration + horsepower."
            )
        focus, columns = free[0], other_columns(data, free[0])
        others = tuple(j for j in data.predictors if j != focus)
        whole = np.column_stack([data.X[:, focus], data.y])
        x, y = (about_mean(data, vector) for vector in whole.T)
        x_left, y_left = without(columns, x), without(columns, y)
        z = x - x_left
        if len(others) == 1 or length(z) < 1e-9 * length(x):
            z = about_mean(data, data.X[:, others[0]])
        pair = Pair.of(z, x, y_left + (y @ unit(z)) * unit(z))
        if not pair.y.any():
            raise InputError(
                f"{data.response} has no slope against any column, so there is none to compare. "
                "Give a formula such as mpg ~ acceleration + horsepower."
            )
        return cls(data, focus, others, whole, np.column_stack([x_left, y_left]), pair)

    def arrows(self, out_of_x: float, out_of_y: float) -> tuple[Array, Array]:
        """x and y in the coordinates of `pair`, where z runs along the first axis."""
        return self.pair.columns[1] * (1 - out_of_x, 1, 1), self.pair.y * (1 - out_of_y, 1, 1)

    def slope(self, out_of_x: float, out_of_y: float) -> float:
        x, y = self.arrows(out_of_x, out_of_y)
        return float(x @ y / (x @ x))

    def points(self, out_of_x: float, out_of_y: float, rows: ArrayLike) -> Array:
        """These rows. Their means stay put, so that the plot keeps the data's own units."""
        whole, left = self.whole[np.asarray(rows)], self.left[np.asarray(rows)]
        return whole + np.array([out_of_x, out_of_y]) * (self.pivot + left - whole)

    @cached_property
    def pivot(self) -> Array:
        """The point that every line of y on x passes through."""
        return self.whole.mean(axis=0) * self.data.fit.has_intercept

    @cached_property
    def rest_of_fit(self) -> Array:
        """For each row, what the other columns add to ŷ: its own line's height at x = 0."""
        return self.data.fit.fitted - self.data.fit.beta[self.focus] * self.whole[:, 0]
