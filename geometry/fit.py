"""The least-squares fit of y on the columns of X."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from geometry.arrays import EPSILON, Array, as_vector, frozen, length
from geometry.column_space import ColumnSpace
from geometry.loss import Loss


@dataclass(frozen=True, eq=False)
class Fit:
    """A response split into perpendicular parts: y = fitted + residual.

    >>> fit = Fit.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6])
    >>> fit.beta, fit.residual
    (array([2., 1.]), array([ 1., -3.,  2.]))
    """

    space: ColumnSpace
    y: Array
    beta: Array
    """β̂, with 0 for a column that depends on earlier ones."""
    fitted: Array
    residual: Array
    """Exactly zero if y is in the column space as far as its digits can tell."""

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike) -> Self:
        space = ColumnSpace.of(X)
        y = as_vector(y, len(space.X))
        beta, residual = space.split(y)
        if space.is_rounding(y, beta, residual):
            residual = np.zeros_like(y)
        fitted = y - residual if beta.any() else np.zeros_like(y)
        return cls(space, y, frozen(beta), frozen(fitted), frozen(residual))

    @property
    def is_exact(self) -> bool:
        return not self.residual.any()

    @property
    def coefficients(self) -> tuple[float | None, ...]:
        """β̂, with None where the data cannot identify it."""
        return tuple(float(b) if j in self.space.kept else None for j, b in enumerate(self.beta))

    @cached_property
    def loss(self) -> Loss:
        root = self.space.basis.T @ self.space.X
        root[:, list(self.space.kept)] = self.space.triangle
        return Loss(self.beta, float(self.residual @ self.residual), frozen(root))

    @cached_property
    def ones(self) -> Array | None:
        """The β with Xβ = 1, or None if the columns cannot make a constant."""
        ones = np.ones(len(self.y))
        beta, rest = self.space.split(ones)
        return frozen(beta) if self.space.is_rounding(ones, beta, rest) else None

    @property
    def has_intercept(self) -> bool:
        """Also true of a full set of indicators, which sum to 1."""
        return self.ones is not None

    @cached_property
    def total(self) -> float:
        """The squared length of y: from its mean with an intercept, else from zero."""
        spread = length(centred(self.y) if self.has_intercept else self.y)
        return spread**2 if spread > EPSILON * length(self.y) else 0.0

    @property
    def r_squared(self) -> float | None:
        """Uncentred without an intercept, and None if there is no variation to explain."""
        return max(0.0, 1 - self.loss.minimum / self.total) if self.total else None

    @property
    def mae(self) -> float:
        return float(np.abs(self.residual).mean())

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.loss.minimum / len(self.y)))

    @cached_property
    def standard_errors(self) -> tuple[float | None, ...]:
        """None for an unidentified coefficient, and for all if no degree of freedom is left."""
        errors: dict[int, float] = {}
        if freedom := len(self.y) - self.space.rank:
            inverse = scipy.linalg.solve_triangular(self.space.triangle, np.eye(self.space.rank))
            spreads = np.sqrt(self.loss.minimum / freedom) * np.linalg.norm(inverse, axis=1)
            errors = dict(zip(self.space.kept, spreads.tolist(), strict=True))
        return tuple(errors.get(j) for j in range(len(self.beta)))


def centred(values: Array) -> Array:
    once = values - values.mean()
    # Far from zero, the mean itself is rounded; a second pass removes what that left.
    return once - once.mean()
