"""Many fits of one model whose truth is known, and how often their intervals hold it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from geometry.arrays import Array

LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class Estimates:
    """One row for each draw of y, and one column for each coefficient."""

    truth: Array
    along: Array
    """The errors' part in the column space, in an orthonormal basis of it."""
    losses: Array
    """‖r‖², the rest of the errors."""
    freedom: int
    """n − rank."""
    spokes: Array
    """The change in β that moves Xβ one unit along each vector of that basis."""

    def __len__(self) -> int:
        return len(self.losses)

    def first(self, count: int) -> Self:
        return replace(self, along=self.along[:count], losses=self.losses[:count])

    @cached_property
    def beta(self) -> Array:
        return self.truth + self.misses

    @cached_property
    def spread(self) -> Array:
        """The standard deviation of β̂ over the draws, which a standard error is meant to be."""
        return self.misses.std(axis=0, ddof=min(1, len(self) - 1))

    @cached_property
    def variances(self) -> Array:
        """s² = ‖r‖² / (n − rank)."""
        return self.losses / self.freedom

    @property
    def typical_sigma(self) -> float:
        """The root of the mean s²."""
        return float(np.sqrt(self.variances.mean()))

    def standard_errors(self, sigma: float | Array) -> Array:
        """By the usual formula, for errors of this size or of each of these."""
        return np.multiply.outer(sigma, np.linalg.norm(self.spokes, axis=0))

    @cached_property
    def margins(self) -> Array:
        """Half the width of each 95% interval, from that draw's own s."""
        critical = stdtrit(self.freedom, (1 + LEVEL) / 2)
        return critical * self.standard_errors(np.sqrt(self.variances))

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        return np.abs(self.misses) <= self.margins

    @property
    def coverage(self) -> Array:
        """The percentage of the draws whose interval holds the truth."""
        return 100 * self.holds.mean(axis=0)

    def numbers(self, sigma: float) -> dict[str, ArrayLike]:
        """What is measured from the draws, beside the standard errors that this σ gives."""
        numbers: dict[str, ArrayLike] = {"true_beta": self.truth, "draws": len(self)}
        for index, term in enumerate(("intercept", "slope")):
            numbers[f"{term}_spread"] = self.spread[index]
            numbers[f"{term}_error"] = self.standard_errors(sigma)[index]
            numbers[f"{term}_coverage"] = self.coverage[index]
        return numbers

    def ellipse_axes(self, pair: list[int]) -> Array:
        """Two rows A: with σ = 1, the pair's level ellipse is truth + (cos, sin) @ A."""
        return np.asarray(np.linalg.qr(self.spokes[:, pair], mode="r"))

    @cached_property
    def misses(self) -> Array:
        """β̂ − β."""
        return self.along @ self.spokes
