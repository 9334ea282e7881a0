"""Any fit, seen as a line among points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import EPSILON, Array, angle_between, frozen, length
from geometry.data import Data
from geometry.errors import InputError
from geometry.fit import Fit, centred
from geometry.slice import Slice


@dataclass(frozen=True, eq=False)
class LineFit:
    """y on the columns 1 and x − centre, or on one of them, with the residual of the full fit.

    A `beta` here has one entry for each of those columns; `full_beta` gives the model's own.
    """

    data: Data
    kind: Literal["plain", "whole", "adjusted"]
    """The model itself, y against ŷ, or one column with the others held at β̂."""
    x: Array
    y: Array
    slope_weights: Array | None
    """The model's β with Xβ = x. None if there is no slope, and x only numbers the rows."""
    focus: int | None = None
    centre: float = 0.0

    @classmethod
    def of_whole(cls, data: Data) -> Self:
        """The fit as a whole: several predictors become the one column ŷ."""
        fit = data.fit
        explains_nothing = (fit.r_squared or 0.0) < 1e-12
        if fit.space.rank - fit.has_intercept <= 1 or explains_nothing:
            return cls.of_one_coefficient(data)
        centre = float(fit.fitted.mean()) if fit.has_intercept else 0.0
        return cls(data, "whole", fit.fitted, data.y, fit.beta, centre=centre)

    @classmethod
    def of_one_coefficient(cls, data: Data) -> Self:
        """The focus column, with the other columns' centred contribution taken out of y."""
        fit = data.fit
        if fit.space.rank == 0:
            raise InputError("Every column of X is zero, so there is nothing to draw; add one.")
        if not data.predictors:
            return cls(data, "plain", frozen(np.arange(1.0, len(data.y) + 1)), data.y, None)
        focus = _most_telling(data) if data.focus is None else data.focus
        x, weights = data.X[:, focus], frozen(np.eye(len(fit.beta))[focus])
        if fit.space.rank - fit.has_intercept == 1:
            return cls(data, "plain", x, data.y, weights, focus)
        own = fit.beta[focus] * (centred(x) if fit.has_intercept else x)
        y = own + fit.residual + (data.y.mean() if fit.has_intercept else 0.0)
        return cls(data, "adjusted", x, frozen(y), weights, focus)

    def centred(self) -> Self:
        """With x measured from its mean, if an intercept lets that leave the plane as it is."""
        return replace(self, centre=float(self.x.mean())) if self.is_plane else self

    def centred_if_closer_than(self, degrees: float) -> Self:
        """Centred only if x is this near to parallel with 1."""
        angle = angle_between(self.slice.columns[0], self.slice.columns[-1]) or 0.0
        return self if degrees <= angle <= 180 - degrees else self.centred()

    @property
    def is_plane(self) -> bool:
        return self.has_intercept and self.has_slope

    @property
    def has_intercept(self) -> bool:
        return self.data.fit.has_intercept

    @property
    def has_slope(self) -> bool:
        return self.slope_weights is not None

    @cached_property
    def fit(self) -> Fit:
        fit = Fit.of(self.columns_at(self.x), self.y)
        if self.data.fit.is_exact:
            # Rounding in the reduction must not give an exact fit a residual.
            return replace(fit, fitted=fit.y, residual=self.data.fit.residual)
        return fit

    @cached_property
    def slice(self) -> Slice:
        return Slice.of(self.fit)

    @cached_property
    def spread(self) -> float:
        """A length in ℝⁿ that is large in the scatter plot, even if y is constant."""
        spread = max(length(centred(self.y)), length(self.fit.residual))
        if spread > 100 * EPSILON * length(self.y):
            return spread
        return length(self.y) / 2 or float(np.sqrt(len(self.y)))

    def columns_at(self, x: Array) -> Array:
        both = np.column_stack([np.ones(len(x)), x - self.centre])
        return both[:, [self.has_intercept, self.has_slope]]

    def heights(self, beta: ArrayLike, x: Array) -> Array:
        """The line with these coefficients, at each x."""
        return self.columns_at(x) @ np.asarray(beta)

    def shifted(self, beta: Array) -> Array:
        """The line with this slope whose residuals sum to zero: it passes through (x̄, ȳ)."""
        ones = self.slice.columns[0]
        shift = ones @ self.residual(beta) / (ones @ ones)
        return beta + shift * np.eye(len(beta))[0]

    def residual(self, beta: ArrayLike) -> Array:
        """y − Xβ, in the coordinates of the slice."""
        return self.slice.at(self.fit.beta - np.asarray(beta)) + (self.slice.y - self.slice.fitted)

    def full_beta(self, beta: ArrayLike) -> Array:
        """The coefficients of the original X that leave the same residual."""
        return self.data.fit.beta + (np.asarray(beta) - self.fit.beta) @ self._weights

    def numbers(self, beta: Array) -> dict[str, ArrayLike | None]:
        """What can be read off a candidate. `beta`, `loss` and `Xt_r` are of the original X."""
        r, miss = self.residual(beta), beta - self.fit.beta
        numbers: dict[str, ArrayLike | None] = {
            "beta": self.full_beta(beta),
            "loss": r @ r,
            "Xt_r": 0.0 - miss @ self._overlaps,
            "distance": length(r),
            "least_loss": self.fit.loss.minimum,
            "excess_loss": length(self.slice.at(miss)) ** 2,
        }
        for term, value, column in zip(self.terms, beta, self.slice.columns, strict=True):
            numbers[term] = value
            numbers[f"{term}_dot_r"] = column @ r
            numbers[f"{term}_gradient"] = 0.0 - 2 * column @ r
            numbers[f"{term}_angle"] = angle_between(column, r)
        if len(self.y) == 3:
            fitted = self.heights(beta, self.x)
            numbers |= {"y": self.y, "fitted": fitted, "residual": self.y - fitted}
            for term, entries in zip(self.terms, self.fit.space.X.T, strict=True):
                numbers[f"{term}_column"] = entries
        return numbers

    @property
    def terms(self) -> list[str]:
        return ["intercept"] * self.has_intercept + ["slope"] * self.has_slope

    @cached_property
    def _weights(self) -> Array:
        """For each column here, the model's β that makes it."""
        ones, slope = self.data.fit.ones, self.slope_weights
        if ones is not None and slope is not None:
            slope = slope - self.centre * ones
        return np.array([weights for weights in (ones, slope) if weights is not None])

    @cached_property
    def _overlaps(self) -> Array:
        return self.fit.space.X.T @ self.data.X


def _most_telling(data: Data) -> int:
    """The predictor that moves ŷ most, preferring one with enough values to make a scatter."""

    def merit(column: int) -> tuple[bool, float]:
        x = data.X[:, column]
        has_many_values = bool(((x > x.min()) & (x < x.max()) & (x != 0)).any())
        return has_many_values, abs(data.fit.beta[column]) * x.std()

    return max(data.predictors, key=merit)
