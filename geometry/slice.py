"""Exact three-dimensional coordinates for a fit of any number of rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array, frozen, length
from geometry.errors import InputError
from geometry.fit import Fit


@dataclass(frozen=True, eq=False)
class Slice:
    """The part of ℝⁿ that holds y and the columns, with every length and angle kept.

    The column space is the floor, its first column runs along the first axis, and r points up.
    """

    basis: Array
    """n×3: `basis @ point` is the point in ℝⁿ. For n = 3 its rows are the observations' axes."""
    columns: Array
    """One point for each column of X."""
    fitted: Array
    y: Array

    @classmethod
    def of(cls, fit: Fit) -> Self:
        rows, rank = fit.space.basis.shape
        if rank > 2:
            raise InputError(
                f"X has rank {rank}, and with y only rank 2 fits in three dimensions. "
                "Reduce it with LineFit first."
            )
        spanning = np.zeros((max(rows, 3), 3))
        spanning[:rows, :rank] = fit.space.basis
        spanning[:rows, rank] = fit.residual
        # Householder's QR completes the basis where a column above is zero.
        basis, triangle = np.linalg.qr(spanning)
        basis *= np.where(np.diag(triangle) < 0, -1, 1)
        basis[:, [rank, 2]] = basis[:, [2, rank]]
        columns = np.pad(fit.loss.root.T, ((0, 0), (0, 3 - rank)))
        # Three observations' axes must not be mirrored; otherwise the choice is free.
        if (np.linalg.det(basis) if rows == 3 else fit.beta @ columns[:, 1]) < 0:
            basis[:, 1] *= -1
            columns[:, 1] *= -1
        fitted = fit.beta @ columns
        y = fitted + np.array([0, 0, length(fit.residual)])
        return cls(frozen(basis[:rows]), frozen(columns), frozen(fitted), frozen(y))

    def at(self, beta: ArrayLike) -> Array:
        """The point Xβ."""
        return np.asarray(beta) @ self.columns

    def beta_at(self, point: ArrayLike) -> Array:
        """The β whose Xβ is on the floor under this point."""
        lengths = np.linalg.norm(self.columns, axis=1)
        lengths[lengths == 0] = 1
        return np.asarray(point) @ np.linalg.pinv(self.columns / lengths[:, None]) / lengths
