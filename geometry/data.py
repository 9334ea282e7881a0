"""A regression problem with its names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array
from geometry.errors import InputError
from geometry.fit import Fit


@dataclass(frozen=True, eq=False)
class Data:
    """What a scene is drawn from: X, y, their fit and what to call them."""

    fit: Fit
    names: tuple[str, ...]
    """One for each column of X, as a reader would say it."""
    response: str
    formula: str
    left_out: int = 0
    """Rows of the table that were dropped for a gap."""
    focus: int | None = None
    """The column to feature; without one, a scene picks."""
    notices: tuple[str, ...] = ()
    """What was assumed or left out, to be told to the user."""

    @classmethod
    def of(
        cls, X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None, response: str = "y"
    ) -> Self:
        """X is taken as it is: for an intercept, include a column of ones.

        >>> Data.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6]).formula
        'y ~ x'
        """
        fit = Fit.of(X, y)
        is_ones = (fit.space.X == 1).all(axis=0)
        names = _default_names(is_ones.tolist()) if names is None else list(map(str, names))
        if len(names) != len(is_ones):
            raise InputError(
                f"X has {len(is_ones)} columns but there are {len(names)} names; give one each."
            )
        terms = [names[j] for j in np.flatnonzero(~is_ones)]
        right = " + ".join(terms if is_ones.any() else ["0", *terms]) or "1"
        return cls(fit, tuple(names), response, f"{response} ~ {right}")

    @property
    def X(self) -> Array:
        return self.fit.space.X

    @property
    def y(self) -> Array:
        return self.fit.y

    @property
    def predictors(self) -> list[int]:
        """The columns that vary and have a coefficient of their own."""
        return [j for j in self.fit.space.kept if np.ptp(self.X[:, j]) > 0]

    def focused_on(self, name: str) -> Self:
        if name not in self.names:
            raise InputError.unknown("term", name, (self.names[j] for j in self.predictors))
        column = self.names.index(name)
        if column not in self.predictors:
            raise InputError(
                f"{name!r} is constant or a combination of earlier columns, so it has no slope "
                "of its own. Focus on another term."
            )
        return replace(self, focus=column)


def _default_names(is_ones: list[bool]) -> list[str]:
    count = is_ones.count(False)
    numbered = iter(["x"] if count == 1 else [f"x{j + 1}" for j in range(count)])
    return ["Intercept" if ones else next(numbered) for ones in is_ones]
