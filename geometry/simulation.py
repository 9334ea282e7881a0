"""y = Xβ + ε with the truth known, drawn again and again from one seed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from geometry.arrays import Array, frozen, length, unit
from geometry.column_space import ColumnSpace
from geometry.data import Data
from geometry.errors import InputError
from geometry.intervals import Estimates
from geometry.line_fit import LineFit

# Its first draw has a large enough part in the plane to be seen.
SEED = 16


@dataclass(frozen=True, eq=False)
class Sample:
    """One y, and its fit: errors = miss + residual."""

    errors: Array
    y: Array
    beta: Array
    miss: Array
    """ŷ − Xβ, the errors' part in the column space."""
    residual: Array

    @property
    def fitted(self) -> Array:
        return self.y - self.residual

    @property
    def scaled_residual(self) -> Array:
        """r / s."""
        return unit(self.residual) * np.sqrt(len(self.y) - len(self.beta))

    @property
    def numbers(self) -> dict[str, ArrayLike]:
        return {
            "estimate": self.beta,
            "fitted_slope": self.beta[1],
            "squared_errors": self.errors @ self.errors,
            "squared_miss": self.miss @ self.miss,
            "squared_residual": self.residual @ self.residual,
        }


@dataclass(frozen=True, eq=False)
class Simulation:
    """A true line with independent normal errors. X is 1 and x − centre, in the order of x."""

    source: LineFit
    """The real fit that lends its x, its line and the size of its errors."""
    x: Array
    centre: float
    beta: Array
    sigma: float
    draws: int
    seed: int = SEED

    @classmethod
    def like(cls, data: Data, rows: int, draws: int) -> Self:
        """On the featured column, or on `rows` of its values, evenly spaced by rank.

        Values are repeated if the table has too few.
        """
        if not data.predictors:
            raise InputError(
                "A simulation needs a predictor that varies, to have a slope to estimate. "
                "Give one, as in --formula 'mpg ~ weight'."
            )
        line, count = LineFit.of_one_coefficient(data), len(data.y)
        # The middle of each equal share, since a far extreme would squeeze the rest together.
        ordered = np.sort(line.x)
        x = ordered[(2 * np.arange(rows) + 1) * count // (2 * rows)]
        if x[0] == x[-1]:
            x[[0, -1]] = ordered[[0, -1]]
        beta = np.array([line.heights(line.fit.beta, np.zeros(1))[0], line.fit.beta[-1]])
        if data.fit.is_exact:
            sigma = line.spread / np.sqrt(count) / 2
        else:
            sigma = np.sqrt(data.fit.loss.minimum / (count - data.fit.space.rank))
        return cls(line, frozen(x), 0.0, frozen(beta), float(sigma), draws)

    def centred(self) -> Self:
        """The same line, with β₀ as its height at the mean of x."""
        centre = float(self.x.mean())
        height = self.heights(self.beta, np.array([centre]))[0]
        return replace(self, centre=centre, beta=frozen(np.array([height, self.beta[1]])))

    def heights(self, beta: Array, x: Array) -> Array:
        """The line with these coefficients at each x, or a row for each of several lines."""
        return beta[..., :1] + beta[..., 1:] * (x - self.centre)

    @cached_property
    def space(self) -> ColumnSpace:
        return ColumnSpace.of(np.column_stack([np.ones(len(self.x)), self.x - self.centre]))

    @cached_property
    def errors(self) -> Array:
        """One row for each draw."""
        noise = np.random.default_rng(self.seed).standard_normal((self.draws, len(self.x)))
        return frozen(self.sigma * noise)

    @cached_property
    def estimates(self) -> Estimates:
        along, residuals = self.split(self.errors)
        losses = np.einsum("ij,ij->i", residuals, residuals)
        return Estimates(self.beta, along, losses, len(self.x) - 2, self._spokes)

    def split(self, errors: Array) -> tuple[Array, Array]:
        """Their coordinates in the column space, and what is left: r."""
        along = errors @ self.space.basis
        return along, errors - along @ self.space.basis.T

    def sample(self, errors: Array) -> Sample:
        along, residual = self.split(errors)
        y = self.heights(self.beta, self.x) + errors
        return Sample(errors, y, self.beta + along @ self._spokes, errors - residual, residual)

    def between_draws(self, position: float) -> Sample:
        """Draw 0, 1, 2 and so on. In between, a mixture that is itself a fair draw."""
        index, share = divmod(position, 1)
        weights = np.array([1 - share, share])
        return self.sample(weights / length(weights) @ self.errors[int(index) : int(index) + 2])

    def mean_squares(self, draws: float) -> Array:
        """Of the errors along n perpendicular directions, the column space's two first.

        The mean is over the first draws, of which the last may count in part.
        """
        weights = np.clip(draws - np.arange(self.draws), 0, 1)
        return weights @ self._squares / draws

    def variance_numbers(self, draws: float) -> dict[str, ArrayLike]:
        """σ², and two ways to estimate it, each averaged over the first draws."""
        loss, rows = self.mean_squares(draws)[2:].sum(), len(self.x)
        return {
            "averaged": round(draws),
            "variance": self.sigma**2,
            "loss_over_freedom": loss / (rows - 2),
            "loss_over_rows": loss / rows,
        }

    @cached_property
    def _squares(self) -> Array:
        directions, _ = np.linalg.qr(self.space.basis, mode="complete")
        return (self.errors @ directions) ** 2

    @cached_property
    def _spokes(self) -> Array:
        return solve_triangular(self.space.triangle, np.eye(2)).T
