"""The numbers beside the picture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from scenes.stage.digits import Digits, largest
from scenes.stage.frame import INVISIBLE, Numbers, Panel
from scenes.stage.marks import Mark
from scenes.stage.page import READOUTS, SMALL
from scenes.stage.shapes import Shape, Words
from scenes.stage.text import Text, as_text, text
from scenes.stage.typeset import typeset
from scenes.stage.views import FlatView, Lens

ROWS, ROW_HEIGHT = 5, 56.0
DEGREES = Digits(1, unit="°")


@dataclass(frozen=True, eq=False)
class Readout(Mark):
    """A label, and a value or the entries of a vector, flush right."""

    row: int
    label: Text
    entries: tuple[Text, ...]
    widest: float
    """The width in ems that an entry may need."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        height, count = min(ROW_HEIGHT, lens.box.height / ROWS), len(self.entries)
        box = lens.box.inset(max(0.0, min(44.0, lens.box.width - 500)), 0, 0, 0)
        cell = self.widest + 0.55
        needed = typeset(self.label).width + 0.5 + count * cell
        size = min(max(0.75 * height, SMALL), box.width / needed)
        baseline = box.top + (self.row + 0.75) * height

        def ending_at(ems_from_right: float, words: Text) -> Words:
            left = box.right - size * (ems_from_right + typeset(words).width)
            return Words(words, left, baseline, size, "ink", self.opacity)

        yield Words(self.label, box.left, baseline, size, self.role, self.opacity)
        if count == 1:
            yield ending_at(0, self.entries[0])
            return
        first, *rest = self.entries
        for place, entry in enumerate([*reversed(rest), as_text("(") + first]):
            yield ending_at(place * cell + 0.08 * bool(place), entry + ("," if place else ")"))


class Row(NamedTuple):
    row: int
    label: Text | str
    key: str
    """Which of the frame's numbers it shows."""
    opacity: float = 1.0
    like: str | None = None
    """Take the decimals of this other number, so that the two can be compared."""
    digits: Digits | None = None
    """In place of those that the samples suggest."""


class Readouts:
    def __init__(self, samples: Iterable[Numbers]) -> None:
        """The samples are the numbers at the poses that the scene visits, the best fit last."""
        self._samples = list(samples)
        self._format = cache(self._choose_format)

    def panel(self, numbers: Numbers, *rows: Row) -> Panel:
        marks = [self._readout(numbers, row) for row in rows if row.opacity > INVISIBLE]
        return Panel("readouts", READOUTS, FlatView(), marks)

    def _readout(self, numbers: Numbers, row: Row) -> Readout:
        digits, widest = self._format(row.like or row.key, row.digits)
        entries = tuple(map(digits, np.ravel(np.asarray(numbers[row.key]))))
        label = text(row.label) if isinstance(row.label, str) else row.label
        return Readout(row.row, label, entries, widest, opacity=row.opacity, key=row.key)

    def _choose_format(self, key: str, given: Digits | None) -> tuple[Digits, float]:
        if digits := given or (DEGREES if key.endswith("_angle") else None):
            return digits, typeset(digits(None)).width
        values = np.array([sample[key] for sample in self._samples], dtype=float)
        size = largest(values.ravel())
        swing = float(np.ptp(values)) or size
        # The value at the best fit keeps its own digits, unless it is next to nothing.
        best = largest(values[-1].ravel())
        detail = min(swing, size, best if best > 1e-6 * size else np.inf)
        digits = Digits.resolving(detail / (10 if values.ndim > 1 else 100), size)
        return digits, typeset(digits(-size)).width


# For rows that all bring their own digits.
FIXED_READOUTS = Readouts([])
