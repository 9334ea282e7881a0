"""The right triangle of the sums of squares, and the size of the misses."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from geometry.arrays import Array, length
from geometry.fit import Fit, centred


@dataclass(frozen=True)
class Decomposition:
    """Squared lengths as seen from the baseline: the mean, or zero without an intercept.

    >>> parts = Decomposition(explained=3.0, residual=1.0)
    >>> parts.total, parts.r_squared, round(parts.angle)
    (4.0, 0.75, 30)
    """

    explained: float
    residual: float

    @classmethod
    def of(cls, fit: Fit) -> Self:
        return cls(length(_from_baseline(fit, fit.fitted)) ** 2, fit.loss.minimum)

    @property
    def total(self) -> float:
        return self.explained + self.residual

    @property
    def r_squared(self) -> float:
        return self.explained / self.total

    @property
    def angle(self) -> float:
        """θ, in degrees: between y and ŷ at the baseline."""
        return float(np.degrees(np.arctan2(np.sqrt(self.residual), np.sqrt(self.explained))))

    def with_residual_times(self, factor: float) -> Self:
        """Of the outcome ŷ + factor · r, which has the same fit."""
        return replace(self, residual=self.residual * factor**2)

    def factor_for(self, angle: float) -> float:
        """What to multiply r by for θ to be so many degrees."""
        return float(np.tan(np.radians(angle)) * np.sqrt(self.explained / self.residual))


class Misses(NamedTuple):
    """How far predictions are from y, in y's own units."""

    mae: float
    rmse: float

    @classmethod
    def of_fit(cls, fit: Fit) -> Self:
        return cls(fit.mae, fit.rmse)

    @classmethod
    def of_baseline(cls, fit: Fit) -> Self:
        misses = _from_baseline(fit, fit.y)
        return cls(float(np.abs(misses).mean()), length(misses) / len(misses) ** 0.5)


def _from_baseline(fit: Fit, values: Array) -> Array:
    return centred(values) if fit.has_intercept else values
