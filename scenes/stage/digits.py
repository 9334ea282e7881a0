"""Numbers as they are written on screen."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from scenes.stage.text import Text, as_text, power
from scenes.stage.typeset import typeset

Tick = tuple[float, Text]

MOST_DIGITS = 14
UNDEFINED = "undefined"


@dataclass(frozen=True)
class Digits:
    """A fixed count of decimals and a fixed power of ten, so that a changing number holds still."""

    decimals: int
    exponent: int = 0
    grouped: bool = False
    unit: str = ""

    @classmethod
    def resolving(cls, detail: float, largest: float) -> Self:
        """For values up to `largest`, down to the first digit of `detail`."""
        first = _magnitude(largest or 1.0)
        last = max(_magnitude(detail or 1.0), first - MOST_DIGITS + 1)
        if first < -4 or (first >= 9 and last >= 4):
            return cls(max(0, first - last), first)
        # Four digits take no comma, which keeps years readable.
        return cls(max(0, -last), grouped=first >= 4)

    def __call__(self, value: float | None) -> Text:
        if value is None:
            return as_text(UNDEFINED)
        rounded = round(float(value) / 10.0**self.exponent, self.decimals) + 0.0
        grouping = "," * self.grouped
        written = as_text(f"{rounded:{grouping}.{self.decimals}f}{self.unit}".replace("-", "−"))
        if self.exponent and abs(value) > 1e-9 * 10.0**self.exponent:
            return written + " × " + power("10", "10", self.exponent)
        return written


SHARE = Digits(3)


def digits_for(values: ArrayLike) -> Digits:
    """Three digits of the largest."""
    size = float(np.abs(np.asarray(values)).max())
    return Digits.resolving(size / 100, size)


def number(value: float, within: float = math.inf) -> Text:
    """For a sentence: three digits, or enough to show a change of `within`, and no idle zeros."""
    digits = Digits.resolving(min(abs(value) / 100, within), abs(value))
    shown = round(value / 10.0**digits.exponent, digits.decimals)
    needed = next(d for d in range(digits.decimals + 1) if round(shown, d) == shown)
    return replace(digits, decimals=needed)(value)


def round_below(value: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that does not exceed the value."""
    decade = 10.0 ** _magnitude(value)
    return decade * max(step for step in (1, 2, 5) if step * decade <= value * (1 + 1e-9))


def ticks(span: Iterable[float], most: int, room: float = math.inf) -> list[Tick]:
    """From two to `most` round values in the range, whose labels fit side by side in `room` ems."""
    low, high = span
    marked = _ticks(low, high, most)
    fits = sum(typeset(label).width + 1.2 for _, label in marked) <= room
    return marked if fits or most == 2 else ticks((low, high), most - 1, room)


def _ticks(low: float, high: float, most: int) -> list[Tick]:
    # Measured from a round origin, a narrow range far from zero keeps its digits.
    grain = 10.0 ** (_magnitude(high - low) + 1)
    origin = grain * round(low / grain)
    for bins in range(most + 2, 0, -1):
        locator = MaxNLocator(nbins=bins, steps=[1, 2, 5, 10], min_n_ticks=2)
        every = np.asarray(locator.tick_values(low - origin, high - origin))
        values = [float(value) for value in every + origin if low <= value <= high]
        if len(values) <= most:
            break
    digits = Digits.resolving(1.01 * (every[1] - every[0]), largest(values))
    return [(value, digits(value)) for value in values[:: math.ceil(len(values) / most) or 1]]


def largest(values: Iterable[float]) -> float:
    return max(map(abs, values), default=0.0)


def _magnitude(value: float) -> int:
    return math.floor(math.log10(value) + 1e-12)
