"""A healthy simulation, altered by degrees. Every draw is altered, so coverage stays measured."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.linalg import solve_triangular

from geometry.arrays import Array, frozen, length, unit
from geometry.column_space import ColumnSpace
from geometry.intervals import Estimates
from geometry.simulation import Sample, Simulation

# The parabola's standard deviation, in units of σ.
BEND = 1.0
# The widest spread over the narrowest.
FAN_RATIO = 10
# Between neighbouring errors, and between the two columns.
ERROR_CORRELATION, COLUMN_CORRELATION = 0.9, 0.98
QUIET = 0.2


@dataclass(frozen=True, eq=False)
class AlteredErrors:
    """An `amount` runs from 0, the healthy errors, in a straight line to 1, these."""

    simulation: Simulation
    errors: Array
    """y − Xβ, one row for each draw."""
    bend: float = 0.0
    """How much of the `_parabola` is in them: signal that the line cannot follow."""
    is_serial: bool = False

    @classmethod
    def healthy(cls, simulation: Simulation) -> Self:
        return cls(simulation, simulation.errors)

    @classmethod
    def curved(cls, simulation: Simulation) -> Self:
        """Plus a parabola that is perpendicular to the columns, so Xβ stays the closest line."""
        heights, _ = _parabola(simulation)
        bend = BEND * simulation.sigma / heights.std()
        return cls(simulation, simulation.errors + bend * heights, bend)

    @classmethod
    def fanned(cls, simulation: Simulation) -> Self:
        """Widest where leverage is highest, with the same mean variance."""
        x = simulation.x
        widest = x[simulation.space.leverages.argmax()]
        spreads = 1 + (FAN_RATIO - 1) * (1 - np.abs(x - widest) / np.ptp(x)) ** 1.5
        return cls(simulation, simulation.errors * unit(spreads) * np.sqrt(len(x)))

    @classmethod
    def dependent(cls, simulation: Simulation) -> Self:
        """Each keeps most of the one before it along x, and the same variance."""
        rows, fresh = simulation.errors.T.copy(), np.sqrt(1 - ERROR_CORRELATION**2)
        for index in range(1, len(rows)):
            rows[index] = ERROR_CORRELATION * rows[index - 1] + fresh * rows[index]
        return cls(simulation, rows.T, is_serial=True)

    @classmethod
    def heavy_tailed(cls, simulation: Simulation) -> Self:
        """A normal z becomes z·√(1 + z²) / 2, which keeps its rank and its variance."""
        errors = simulation.errors
        return cls(simulation, errors * np.hypot(1, errors / simulation.sigma) / 2)

    @classmethod
    def quiet(cls, simulation: Simulation) -> Self:
        """No violation: so small that y takes on the shape of x."""
        return cls(simulation, QUIET * simulation.errors)

    def sample(self, amount: float) -> Sample:
        """The first draw."""
        healthy = self.simulation.errors[0]
        return self.simulation.sample((1 - amount) * healthy + amount * self.errors[0])

    def estimates(self, amount: float) -> Estimates:
        healthy, (along, losses, overlaps) = self.simulation.estimates, self._summaries
        kept = 1 - amount
        return replace(
            healthy,
            along=kept * healthy.along + amount * along,
            losses=kept**2 * healthy.losses + 2 * kept * amount * overlaps + amount**2 * losses,
        )

    def means(self, amount: float) -> Array:
        """The true mean of y at each x."""
        simulation = self.simulation
        line = simulation.heights(simulation.beta, simulation.x)
        return line + amount * self.bend * _parabola(simulation)[0]

    def coverage(self, amount: float) -> float:
        """The percentage of intervals that hold the true slope, averaged over the rows.

        A curve has another slope at each x, and no one of them has a better claim than the rest.
        """
        estimates = self.estimates(amount)
        slopes = amount * self.bend * _parabola(self.simulation)[1]
        misses, margins = estimates.misses[:, 1], estimates.margins[:, 1]
        below, above = np.searchsorted(slopes, [misses - margins, misses + margins])
        return float(100 * np.mean(above - below) / len(slopes))

    @cached_property
    def _summaries(self) -> tuple[Array, Array, Array]:
        """All that a mixture needs of each draw: its part in the plane, ‖r‖² and r · healthy r."""
        along, residuals = self.simulation.split(self.errors)
        pairs = residuals, self.simulation.errors
        losses, overlaps = (np.einsum("ij,ij->i", residuals, other) for other in pairs)
        return along, losses, overlaps


@dataclass(frozen=True, eq=False)
class SecondColumn:
    """A column whose true coefficient is 0. It swings from perpendicular to x to close beside it.

    The simulation must be centred. The column space is the same at every `amount`.
    """

    simulation: Simulation

    def column(self, amount: float) -> Array:
        """As long as the centred x."""
        x = self.simulation.space.X[:, 1]
        return length(x) * (self._leaning(amount) @ np.array([unit(x), self._direction]))

    def correlation(self, amount: float) -> float:
        return float(self._leaning(amount)[0])

    def sample(self, amount: float) -> Sample:
        """The first draw, whose fit the column does not change."""
        return self.simulation.between_draws(0)

    def estimates(self, amount: float) -> Estimates:
        healthy = self.simulation.estimates
        triangle = np.pad(self.simulation.space.triangle, (0, 1))
        triangle[1:, 2] = triangle[1, 1] * self._leaning(amount)
        return Estimates(
            np.append(healthy.truth, 0.0),
            np.column_stack([healthy.along, self._along]),
            healthy.losses - self._along**2,
            healthy.freedom - 1,
            solve_triangular(triangle, np.eye(3)).T,
        )

    def coverage(self, amount: float) -> float:
        return float(self.estimates(amount).coverage[1])

    @staticmethod
    def _leaning(amount: float) -> Array:
        """The cosine and the sine of its angle with x."""
        along = amount**2 * COLUMN_CORRELATION
        return unit(np.array([along, np.sqrt(1 - COLUMN_CORRELATION**2)]))

    @cached_property
    def _direction(self) -> Array:
        """At random, but perpendicular to the first draw too, so that its r does not jump."""
        simulation = self.simulation
        taken = ColumnSpace.of(np.column_stack([simulation.space.basis, simulation.errors[0]]))
        noise = np.random.default_rng(simulation.seed + 1).standard_normal(len(simulation.x))
        return frozen(unit(noise - taken.project(noise)))

    @cached_property
    def _along(self) -> Array:
        return self.simulation.errors @ self._direction


def _parabola(simulation: Simulation) -> tuple[Array, Array]:
    """Its height and its slope at each x, once the closest line has been taken from it."""
    offsets = simulation.x - simulation.x.mean()
    along = unit(offsets)
    tilt = along @ along**2
    return along**2 - tilt * along - 1 / len(along), (2 * along - tilt) / length(offsets)


Violation = AlteredErrors | SecondColumn
