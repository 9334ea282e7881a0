"""What residuals say about a fit: their trend, their spread and their shape."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from geometry.arrays import Array, frozen

SPAN, PLACES, FEWEST_NEIGHBOURS = 2 / 3, 49, 12
# As shares of the range of x: values closer than this differ only by rounding.
TIED = 1e-7
MOST_BINS = 24


class Trend(NamedTuple):
    """The local mean of some residuals and their local spread about it, at rising places."""

    at: Array
    mean: Array
    spread: Array

    @property
    def landmarks(self) -> Trend:
        """At the low end, the middle and the high end."""
        middle = np.abs(self.at - (self.at[0] + self.at[-1]) / 2).argmin()
        return Trend(*np.array(self)[:, [0, middle, -1]])

    @property
    def bend(self) -> float:
        """From the lowest local mean to the highest."""
        return float(np.ptp(self.mean))

    @property
    def fan(self) -> float | None:
        """The spread at the wider end over that at the narrower, unless that one has none."""
        narrow, wide = sorted(self.spread[[0, -1]].tolist())
        return wide / narrow if narrow > TIED * self.spread.max() else None


@dataclass(frozen=True, eq=False)
class Smoother:
    """Local lines with tricube weights: lowess without its robust passes, so it follows the mean.

    The weights depend on x alone, so one smoother serves any number of residual vectors.
    """

    x: Array
    at: Array
    """Observed values of x, about evenly spaced."""
    kernel: Array
    """For each place, the weights of a local mean."""
    lines: Array
    """For each place, the weights that give the height of the local line."""

    @classmethod
    def along(cls, x: Array, span: float | None = None) -> Self:
        """Each line is fitted to the nearest `span` of the rows.

        With few rows the usual span is wider, or the curve would only join the dots.
        """
        span = span or min(max(SPAN, FEWEST_NEIGHBOURS / len(x)), 1.0)
        nearest = [np.abs(x - place).argmin() for place in np.linspace(x.min(), x.max(), PLACES)]
        at = np.unique(x[nearest])
        offsets = (x - at[:, None]) / (np.ptp(x) or 1.0)
        last = max(int(span * len(x) + 1e-9), 1) - 1
        distances = np.abs(offsets)
        reach = np.partition(distances, last, axis=1)[:, [last]]
        kernel = _cubed(1 - _cubed(np.minimum(distances / np.maximum(reach, TIED), 1)))
        kernel /= kernel.sum(axis=1, keepdims=True)
        centre = np.einsum("ij,ij->i", kernel, offsets)[:, None]
        offsets -= centre
        variance = np.einsum("ij,ij,ij->i", kernel, offsets, offsets)[:, None]
        # Where the neighbours share one x, the line is level.
        tilt = centre / np.where(variance > TIED**2, variance, np.inf)
        return cls(x, frozen(at), frozen(kernel), frozen(kernel * (1 - tilt * offsets)))

    def __call__(self, residuals: Array) -> Trend:
        mean = self.lines @ residuals
        about = residuals - np.interp(self.x, self.at, mean)
        return Trend(self.at, mean, np.sqrt(self.kernel @ about**2))


def normal_quantiles(count: int) -> Array:
    """Where a standard normal sample of this size is expected to fall, from least to greatest."""
    return np.asarray(ndtri((np.arange(count) + 0.5) / count))


def normal_scores(values: Array) -> Array:
    """For each value, the normal quantile of its rank: its place across a Q–Q plot."""
    return normal_quantiles(len(values))[_ranks(values)]


def quartile_line(values: Array) -> tuple[float, float]:
    """The mean and deviation of the normal with these quartiles, which the tails cannot move."""
    low, high = np.quantile(values, [0.25, 0.75])
    return float(low + high) / 2, float((high - low) / (2 * ndtri(0.75)))


class Tail(NamedTuple):
    """A dot near one end of a Q–Q plot, and where the quartile line would have it."""

    score: float
    residual: float
    expected: float

    @classmethod
    def furthest_out(cls, residuals: Array, among: NDArray[np.intp]) -> Tail:
        """Of the dots a hundredth of the way in from each end, the one further from the line."""
        scores, (mean, deviation) = normal_scores(residuals), quartile_line(residuals)
        ordered, inward = among[np.argsort(scores[among])], len(among) // 100
        ends = [
            cls(float(scores[row]), float(residuals[row]), float(mean + deviation * scores[row]))
            for row in ordered[[inward, -1 - inward]]
        ]
        return max(ends, key=lambda end: abs(end.residual - end.expected))


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bins of one width, with an edge at zero, and where each value is stacked."""

    edges: Array
    counts: Array
    stacked: Array
    """For each value: its place in its bin's stack, from a half, and the middle of that bin."""

    @classmethod
    def of(cls, values: Array) -> Self:
        """The count of bins is about Rice's: twice the cube root of the count of values."""
        width = (np.ptp(values) or 1.0) / min(np.ceil(2 * np.cbrt(len(values))), MOST_BINS)
        bins = np.floor(values / width).astype(int)
        edges = width * np.arange(bins.min(), bins.max() + 2)
        bins -= bins.min()
        counts = np.bincount(bins)
        places = _ranks(bins) - (np.cumsum(counts) - counts)[bins] + 0.5
        return cls(edges, counts.astype(float), np.column_stack([places, edges[bins] + width / 2]))


def _cubed(values: Array) -> Array:
    """Several times as fast as a power."""
    return values * values * values


def _ranks(values: NDArray[Any]) -> NDArray[np.intp]:
    return np.argsort(np.argsort(values, kind="stable"))
