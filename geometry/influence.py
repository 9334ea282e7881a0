"""How much each observation can move the fit, and how much it does."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from geometry.data import Data
from geometry.fit import Fit
from geometry.line_fit import LineFit

# A leverage this near to 1 leaves a residual that is all rounding.
PINNED = 1e-10
MOST_KEPT, CHOSEN = 20, 11


@dataclass(frozen=True, eq=False)
class Influence:
    """Of a fit that is not exact."""

    fit: Fit

    @property
    def leverages(self) -> Array:
        return self.fit.space.leverages

    @cached_property
    def is_pinned(self) -> NDArray[np.bool_]:
        """Leverage 1: the fit passes through the point, whatever its y."""
        return self.leverages > 1 - PINNED

    @cached_property
    def studentised(self) -> Array:
        """Each residual over its own standard error, and 0 for a pinned point, which has none."""
        variance = self.fit.loss.minimum / (len(self.fit.y) - self.fit.space.rank)
        return self.fit.residual / np.sqrt(variance * self._slack)

    @cached_property
    def cooks(self) -> Array:
        """‖ŷ − ŷ without the row‖² over rank × s², and 0 for a pinned point."""
        return self.studentised**2 * self.leverages / self._slack / self.fit.space.rank

    def of_row(self, row: int) -> dict[str, float | None]:
        is_defined = not self.is_pinned[row]
        return {
            "leverage": float(self.leverages[row]),
            "studentised": float(self.studentised[row]) if is_defined else None,
            "cooks": float(self.cooks[row]) if is_defined else None,
        }

    def contour(self, cooks: float, leverages: Array) -> Array:
        """The studentised residual that has this Cook's distance at each leverage."""
        return np.sqrt(cooks * self.fit.space.rank * (1 - leverages) / leverages)

    @cached_property
    def _slack(self) -> Array:
        return np.where(self.is_pinned, np.inf, 1 - self.leverages)


@dataclass(frozen=True, eq=False)
class FarPoint:
    """A line through few enough points that the furthest one matters."""

    whole: Data
    rows: NDArray[np.intp]
    line: LineFit
    """y on the focus column alone, on those rows."""

    @classmethod
    def of(cls, data: Data) -> Self:
        """A short table is kept. Of a long one, the furthest row and some from the other half."""
        whole = LineFit.of_one_coefficient(data)
        x = whole.x
        if len(x) <= MOST_KEPT:
            return cls._on(whole, np.arange(len(x)))
        far = np.abs(x - whole.centred().centre).argmax()
        others = np.argsort(-np.abs(x - x[far]), kind="stable")
        # Half the rows of a skewed x may be too close together to draw apart.
        in_far_quarter = int((np.abs(x - x[far]) > 0.75 * np.ptp(x)).sum())
        half = others[: max(len(x) // 2, in_far_quarter, CHOSEN)]
        strips = np.array_split(half if np.ptp(x[half]) else others[others != far], CHOSEN)
        by_y = [strip[np.argsort(data.y[strip], kind="stable")] for strip in strips]
        typical = cls._on(whole, np.append([strip[len(strip) // 2] for strip in by_y], far))
        if not typical.line.fit.is_exact:
            return typical
        # The medians of a y with few values may all be alike; its extremes are not.
        return cls._on(whole, np.append([strip[-(n % 2)] for n, strip in enumerate(by_y)], far))

    @classmethod
    def _on(cls, whole: LineFit, rows: NDArray[np.intp]) -> Self:
        data = whole.data
        assert whole.focus is not None
        names = ["Intercept"] * whole.has_intercept + [data.names[whole.focus]]
        few = Data.of(whole.columns_at(whole.x[rows]), data.y[rows], names, data.response)
        return cls(data, rows, LineFit.of_one_coefficient(few))

    @cached_property
    def influence(self) -> Influence:
        return Influence(self.line.fit)

    @property
    def far(self) -> int:
        return int(self.influence.leverages.argmax())

    @property
    def near(self) -> int:
        """The row of least leverage: with an intercept, the nearest to the mean of x."""
        return int(self.influence.leverages.argmin())

    @cached_property
    def without(self) -> Array:
        """β̂ with the far point left out. If that was pinned, one of many equally good."""
        X, y = (np.delete(each, self.far, axis=0) for each in (self.line.data.X, self.line.y))
        return Fit.of(X, y).beta

    def lifted(self, row: int, amount: float) -> LineFit:
        """Fitted afresh, with this much added to one y."""
        if not amount:
            return self.line
        data = self.line.data
        y = data.y + amount * (np.arange(len(data.y)) == row)
        return LineFit.of_one_coefficient(replace(data, fit=Fit.of(data.X, y)))
