"""Curves from a linear model: functions of one predictor, added as columns."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from geometry.arrays import Array, length
from geometry.data import Data
from geometry.diagnostics import Smoother, Trend
from geometry.fit import Fit
from geometry.line_fit import LineFit

GRID, SPLINE_COLUMNS, CUBIC = 81, 6, 3
# By the usual rule of thumb, an F above this is more than noise.
CLEAR_F = 4.0


@dataclass(frozen=True, eq=False)
class Curve:
    """A fit seen against one x. Any other columns are held at β̂, as in `LineFit`."""

    fit: Fit
    x: Array
    y: Array
    """The curve's height at each x, plus the residual."""
    path: Array
    """Points along the curve."""
    trend: Trend

    @classmethod
    def of(
        cls, line: LineFit, smoother: Smoother, y: Array, added: Callable[[Array], Array]
    ) -> Self:
        """The fit of y on the line's model and on the columns that `added` makes from x."""
        X, x = line.data.X, line.x
        fit = Fit.of(np.column_stack([X, added(x)]), y)
        grid = np.linspace(x.min(), x.max(), GRID)
        both = np.concatenate([x, grid])
        heights = fit.beta[line.focus] * (both - line.centred().centre)
        heights += added(both) @ fit.beta[X.shape[1] :]
        if line.has_intercept:
            heights += y.mean() - heights[: len(x)].mean()
        at_x, on_grid = np.split(heights, [len(x)])
        return cls(
            fit, x, at_x + fit.residual, np.column_stack([grid, on_grid]), smoother(fit.residual)
        )


@dataclass(frozen=True, eq=False)
class Curves:
    """A model as it is, with x² added, with a spline in its place, and with x² for log y."""

    line: LineFit

    @classmethod
    def of(cls, data: Data) -> Self | None:
        """For the focus, or else the most telling predictor whose square is a new column."""
        if data.fit.is_exact or not data.predictors:
            return None
        first = LineFit.of_one_coefficient(data).focus
        others = [j for j in data.predictors if j != first and data.focus is None]
        for focus in (first, *others):
            curves = cls(LineFit.of_one_coefficient(replace(data, focus=focus)))
            has_values = len(np.unique(curves.line.x)) > 2
            if has_values and curves.squared.fit.space.rank > data.fit.space.rank:
                return curves
        return None

    @cached_property
    def straight(self) -> Curve:
        return Curve.of(
            self.line, self._smoother, self.line.data.y, lambda x: np.zeros((len(x), 0))
        )

    @cached_property
    def squared(self) -> Curve:
        return Curve.of(self.line, self._smoother, self.line.data.y, self._square)

    @cached_property
    def spline(self) -> Curve:
        # Given the rest, 1 and x make the first and the last.
        return Curve.of(
            self.line, self._smoother, self.line.data.y, lambda x: self.spline_columns(x)[:, 1:-1]
        )

    @cached_property
    def logged(self) -> Curve | None:
        y = self.line.data.y
        return Curve.of(self.line, self._smoother, np.log(y), self._square) if y.min() > 0 else None

    @cached_property
    def legs(self) -> tuple[float, float]:
        """The old residual's parts: along the new direction of x², and left over."""
        old, new = self.straight.fit, self.squared.fit
        along = float(np.sign(new.beta[-1])) * length(old.residual - new.residual)
        return along, length(new.residual)

    @property
    def is_bent(self) -> bool:
        along, left = self.legs
        return along**2 * (len(self.line.x) - self.squared.fit.space.rank) > CLEAR_F * left**2

    @property
    def takes_spline(self) -> bool:
        """A cubic needs four values of x."""
        return len(np.unique(self.line.x)) > CUBIC

    def part_way(self, share: float) -> dict[str, float | None]:
        """What can be read off a candidate on the straight way from the old fit to the new."""
        along, left = self.legs
        loss, total = ((1 - share) * along) ** 2 + left**2, self.straight.fit.total
        means = (1 - share) * self.straight.trend.mean + share * self.squared.trend.mean
        return {
            "r_squared": 1 - loss / total if total else None,
            "distance": float(np.sqrt(loss)),
            "bend": float(np.ptp(means)),
        }

    def spline_columns(self, x: Array) -> Array:
        return b_splines(x, self._knots)

    @cached_property
    def _smoother(self) -> Smoother:
        return Smoother.along(self.line.x)

    @cached_property
    def _knots(self) -> Array:
        values = np.unique(self.line.x)
        count = np.clip(len(values) // 2, CUBIC + 1, SPLINE_COLUMNS)
        return np.quantile(values, np.linspace(0, 1, count - CUBIC + 1))

    def _square(self, x: Array) -> Array:
        """Beside 1 and x, any centre and scale give one space; these keep the digits."""
        return ((x[:, None] - self.line.centred().centre) / np.ptp(self.line.x)) ** 2


def b_splines(x: Array, knots: Array) -> Array:
    """Cubic B-splines, by the Cox–de Boor recursion. The knots rise and include both ends."""
    t, x = np.pad(knots, CUBIC, mode="edge"), x[:, None]
    piece = np.clip(np.searchsorted(knots, x, side="right") - 1, 0, len(knots) - 2)
    columns = (np.arange(len(t) - 1) == piece + CUBIC).astype(float)
    for degree in range(1, CUBIC + 1):
        widths = t[degree:] - t[:-degree]
        rising = (x - t[:-degree]) / np.where(widths > 0, widths, np.inf)
        columns = (rising * columns)[:, :-1] + ((1 - rising) * columns)[:, 1:]
    return columns
