"""The matrices of XᵀXβ̂ = Xᵀy, to be shown. The fit itself never goes through them."""

from dataclasses import dataclass
from typing import Self

from geometry.arrays import EPSILON, Array
from geometry.fit import Fit


@dataclass(frozen=True, eq=False)
class NormalEquations:
    """On the columns that do not depend on earlier ones, so that XᵀX has an inverse.

    >>> equations = NormalEquations.of(Fit.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6]))
    >>> equations.Xt_X.tolist(), equations.Xt_y.tolist()
    ([[3.0, 2.0], [2.0, 6.0]], [8.0, 10.0])
    """

    fit: Fit
    X: Array
    beta: Array
    Xt_X: Array
    Xt_y: Array

    @classmethod
    def of(cls, fit: Fit) -> Self:
        kept = list(fit.space.kept)
        X = fit.space.X[:, kept]
        return cls(fit, X, fit.beta[kept], product(X.T, X), product(X.T, fit.y))

    def hat_corner(self, rows: int) -> Array:
        """The first rows and columns of H, which as a whole has n² entries."""
        basis = self.fit.space.basis[:rows]
        return product(basis, basis.T)

    def hat_times(self, vector: Array) -> Array:
        basis = self.fit.space.basis
        return product(basis, product(basis.T, vector))


def product(left: Array, right: Array) -> Array:
    """left @ right, with zero where the terms cancel down to their rounding."""
    exact = left @ right
    return exact * (abs(exact) > 64 * EPSILON * (abs(left) @ abs(right)))
