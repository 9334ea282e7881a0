"""A fit on some rows, scored on the others."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr, solve_triangular

from geometry.arrays import Array
from geometry.column_space import ColumnSpace
from geometry.data import Data
from geometry.design.model import Model
from geometry.errors import InputError
from geometry.stages import Misses, noise

Mask = NDArray[np.bool_]

NOISE_COLUMNS = 20
# Fewer than this, and a score or a fit's spare dimensions say nothing.
FEWEST_HELD, FEWEST_SPARE = 3, 3
EXAMPLE = 'such as --data mpg --formula "mpg ~ weight"'


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The model's columns and then some `extra` ones, entering one a stage from the first."""

    data: Data
    is_training: Mask
    X: Array
    """For all rows, with the centres, spreads and knots of the training rows if it can be."""
    extra: Array
    model_stage: int
    """The stage that is the model itself."""
    training: Misses
    held: Misses

    @classmethod
    def of(cls, data: Data, is_training: Mask, extra: Array) -> Self:
        X = _as_trained(data, is_training)
        columns, y = np.hstack([X, extra]), data.y
        if data.fit.has_intercept:
            varying = np.ptp(columns[is_training], axis=0) > 0
            columns = (columns - columns[is_training].mean(axis=0))[:, varying]
            columns, y = np.column_stack([np.ones(len(y)), columns]), y - y[is_training].mean()
        space = ColumnSpace.of(columns[is_training])
        # The training rows' orthonormal basis, carried over to every row.
        basis = solve_triangular(space.triangle, columns[:, space.kept].T, trans="T")
        misses = y - np.cumsum(basis * (space.basis.T @ y[is_training])[:, None], axis=0)
        own = sum(j < columns.shape[1] - extra.shape[1] for j in space.kept)
        parts = (Misses.of(misses[:, rows]) for rows in (is_training, ~is_training))
        return cls(data, is_training, X, extra, own - 1, *parts)

    @classmethod
    def with_noise(cls, data: Data) -> Self:
        """Two rows in three are for training, unless noise could not mislead so many."""
        rows, rank = len(data.y), data.fit.space.rank
        needed = rank + 1 + FEWEST_SPARE
        if rows < needed + FEWEST_HELD:
            raise InputError(
                f"Holding rows out of this model takes at least {needed + FEWEST_HELD} rows, and "
                f"there are {rows}. Give more rows or fewer terms, {EXAMPLE}."
            )
        if data.fit.is_exact or not rank:
            raise InputError(
                "The model fits exactly or not at all, so other rows have nothing to add. "
                f"Give a response that it fits in part, {EXAMPLE}."
            )
        count = max(needed, min(2 * rows // 3, 2 * (rank + NOISE_COLUMNS)))
        is_training = _drawn(data.fit.space.basis, count)
        return cls.of(data, is_training, noise(rows, min(NOISE_COLUMNS, count - needed + 1)))

    @property
    def used_training_centres(self) -> bool:
        return self.X is not self.data.X

    @cached_property
    def training_mean(self) -> float:
        return float(self.data.y[self.is_training].mean())

    @cached_property
    def held_mean(self) -> float:
        return float(self.data.y[~self.is_training].mean())

    @cached_property
    def held_mean_rmse(self) -> float:
        """Of the held-out rows about their own mean, which nobody knows beforehand."""
        return float(self.data.y[~self.is_training].std())

    @property
    def training_mean_rmse(self) -> float:
        """On the held-out rows."""
        return float(np.hypot(self.held_mean_rmse, self.held_mean - self.training_mean))

    def r_squared(self, stage: float) -> float:
        """On the held-out rows, against their own mean; so it can be negative."""
        return 1 - (self.held.rmse(stage) / self.held_mean_rmse) ** 2


def impossible_chances(data: Data) -> tuple[int, int]:
    """For a 0/1 outcome, how many fitted values are below 0 and above 1. For any other, none."""
    if not np.isin(data.y, (0, 1)).all():
        return 0, 0
    fitted = data.fit.fitted
    return int((fitted < -1e-9).sum()), int((fitted > 1 + 1e-9).sum())


def _drawn(basis: Array, count: int) -> Mask:
    """Rows at random, but among them enough to fix every coefficient, as of a rare group."""
    order = np.random.default_rng(0).permutation(len(basis))
    sizes = np.linalg.svd(basis[order[:count]], compute_uv=False)
    if sizes.min() < 1e-9:
        _, pivots = qr(basis.T, mode="r", pivoting=True)
        needed = pivots[: basis.shape[1]]
        order = np.append(needed, order[~np.isin(order, needed)])
    return np.isin(np.arange(len(basis)), order[:count])


def _as_trained(data: Data, is_training: Mask) -> Array:
    if isinstance(data, Model):
        # A spline cannot reach beyond the training rows; then the table's own columns must do.
        with suppress(InputError):
            return data.refit(rows=is_training).design_of(data.columns)
    return data.X
