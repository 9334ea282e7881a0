"""A category fitted as if its codes were amounts, and as what it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array, length
from geometry.data import Data
from geometry.design.model import Model
from geometry.fit import centred

FEWEST_LEVELS, MOST_LEVELS = 3, 6


@dataclass(frozen=True, eq=False)
class Coded:
    """y on one category alone. Every fit comes from the levels' counts and means."""

    name: str
    response: str
    levels: tuple[str, ...]
    level_of: NDArray[np.intp]
    y: Array

    @classmethod
    def of(cls, data: Data) -> Self | None:
        """The model's first category with few enough levels to draw, and enough to reorder."""
        if not isinstance(data, Model) or not np.ptp(data.y):
            return None
        for name in (each.name for each in data.categories if each.name in data.columns):
            values, level_of = np.unique(data.columns[name], return_inverse=True)
            if FEWEST_LEVELS <= len(values) <= MOST_LEVELS:
                return cls(name, data.response, tuple(map(_written, values)), level_of, data.y)
        return None

    @cached_property
    def means(self) -> Array:
        return np.bincount(self.level_of, self.y) / self._counts

    @cached_property
    def numberings(self) -> list[Array]:
        """Three ways to number the levels, each with another one second, from best to worst."""
        codes = np.arange(1.0, len(self.levels) + 1)
        turns = [np.roll(codes, turn) for turn in (-1, 0, 1)]
        return sorted(turns, key=lambda each: -self.r_squared(self.heights(each, each)))

    def heights(self, codes: Array, at: Array) -> Array:
        """The least-squares line of y on these codes, one for each level."""
        middle = np.average(codes, weights=self._counts)
        weighted = self._counts * (codes - middle)
        slope = weighted @ (self.means - self._mean) / (weighted @ (codes - middle))
        return self._mean + slope * (at - middle)

    def r_squared(self, fitted: Array) -> float:
        """Of a fit with this value for each level."""
        between = (self.means - self._mean) ** 2 - (self.means - fitted) ** 2
        return float(self._counts @ between) / self._total

    @cached_property
    def _counts(self) -> NDArray[np.intp]:
        return np.bincount(self.level_of)

    @cached_property
    def _mean(self) -> float:
        return float(self.y.mean())

    @cached_property
    def _total(self) -> float:
        return length(centred(self.y)) ** 2


def _written(level: Any) -> str:
    return f"{level:.15g}" if isinstance(level, float) else str(level)
