"""The span of the columns of X."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from geometry import compensated
from geometry.arrays import EPSILON, Array, as_matrix, as_vector, frozen, length

# Columns of unit length are dependent if a unit combination of them is shorter than this.
# Rounding leaves about 1e-16; the hardest of NIST's solvable designs leaves about 1e-9.
DEPENDENT = 1e-12
MOST_REFINEMENTS = 5


@dataclass(frozen=True, eq=False)
class ColumnSpace:
    """Every vector Xβ, held as X[:, kept] = basis @ triangle.

    >>> plane = ColumnSpace.of([[1, -1], [1, 1], [1, 2]])
    >>> plane.rank, [1, 3, 4] in plane, [2, 0, 6] in plane
    (2, True, False)
    """

    X: Array
    kept: tuple[int, ...]
    """The columns that do not depend on earlier ones."""
    basis: Array
    """Orthonormal, one column for each dimension."""
    triangle: Array

    @classmethod
    def of(cls, X: ArrayLike) -> Self:
        X = as_matrix(X)
        basis, triangle = scipy.linalg.qr(X, mode="economic", check_finite=False)
        kept = _independent_columns(triangle)
        if len(kept) < X.shape[1]:
            basis, triangle = scipy.linalg.qr(X[:, kept], mode="economic", check_finite=False)
        signs = np.sign(np.diag(triangle))
        basis *= signs
        return cls(X, tuple(kept), frozen(basis), frozen(triangle * signs[:, None]))

    @property
    def rank(self) -> int:
        return len(self.kept)

    def __contains__(self, vector: ArrayLike) -> bool:
        vector = as_vector(vector, len(self.X), "the vector")
        return self.is_rounding(vector, *self.split(vector))

    def project(self, vector: ArrayLike) -> Array:
        """The point of the space closest to the vector."""
        vector = as_vector(vector, len(self.X), "the vector")
        return vector - self.split(vector)[1]

    def split(self, y: Array) -> tuple[Array, Array]:
        """β and r with y = Xβ + r and Xᵀr = 0; a column that is not kept gets β = 0."""
        columns = self.X if self.rank == self.X.shape[1] else self.X[:, self.kept]
        weights, r = self._correction(y, np.zeros(self.rank))
        # Refining β and r together recovers the digits that an ill-conditioned X costs.
        for _ in range(MOST_REFINEMENTS):
            overlap = np.array([compensated.dot(column, r) for column in columns.T])
            step, r_step = self._correction(compensated.remainder(y, r, columns, weights), overlap)
            weights, r = weights + step, r + r_step
            if (np.abs(step) <= 1e-9 * np.abs(weights)).all():
                break
        beta = np.zeros(self.X.shape[1])
        # A true zero comes out as dust, far below anything that y's digits could carry.
        is_dust = np.abs(weights) * self._lengths < 1e-3 * EPSILON * length(y)
        beta[list(self.kept)] = np.where(is_dust, 0.0, weights)
        return beta, r

    def is_rounding(self, y: Array, beta: Array, r: Array) -> bool:
        """Whether r is no more than the rounding of y and of the terms of Xβ."""
        terms = length(beta[list(self.kept)] * self._lengths)
        return length(r) <= 4 * EPSILON * (length(y) + terms)

    @cached_property
    def leverages(self) -> Array:
        """The diagonal of the hat matrix, found without forming it."""
        return frozen(np.einsum("ij,ij->i", self.basis, self.basis))

    def hat_matrix(self) -> Array:
        """The n×n matrix that takes y to ŷ."""
        return self.basis @ self.basis.T

    @cached_property
    def _lengths(self) -> Array:
        return np.linalg.norm(self.triangle, axis=0)

    def _correction(self, remainder: Array, overlap: Array) -> tuple[Array, Array]:
        """Changes to β and r that absorb `remainder` of y and cancel `overlap`, which is Xᵀr."""
        along = self.basis.T @ remainder + scipy.linalg.solve_triangular(
            self.triangle, overlap, trans="T"
        )
        return scipy.linalg.solve_triangular(self.triangle, along), remainder - self.basis @ along


def _independent_columns(columns: Array) -> list[int]:
    """Read left to right, so that the intercept stays and the later of two twins goes, as in R."""
    size = len(columns)
    basis, triangle = np.zeros((size, size)), np.zeros((size, size))
    kept: list[int] = []
    for index, column in enumerate(columns.T):
        rank = len(kept)
        if rank == size or not column.any():
            continue
        column = column / length(column)
        along = basis.T @ column
        rest = column - basis @ along
        rest -= basis @ (basis.T @ rest)
        weights = scipy.linalg.solve_triangular(triangle[:rank, :rank], along[:rank])
        # Large weights magnify rounding, so judge the combination, not the leftover alone.
        if length(rest) > DEPENDENT * np.hypot(1, length(weights)):
            along[rank] = length(rest)
            basis[:, rank], triangle[:, rank] = rest / along[rank], along
            kept.append(index)
    return kept
