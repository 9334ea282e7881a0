"""Coverages side by side, against the 95% that an interval promises."""

from collections.abc import Iterator, Mapping

import numpy as np

from geometry.intervals import LEVEL
from scenes.stage.frame import Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.page import SMALL, Place
from scenes.stage.panels.plot import DOWN, LEFT, RIGHT
from scenes.stage.panels.simulated import PERCENT
from scenes.stage.text import as_text, text
from scenes.stage.views import FlatView

MARGINS = (180.0, 48.0, 104.0, 44.0)
PROMISED = 100 * LEVEL


class Scoreboard:
    def __init__(self, coverages: Mapping[str, float], draws: int, place: Place) -> None:
        self.coverages, self.place = coverages, place
        self.title = text(f"$β₁$ covered, of {draws:,} draws")
        self.view = FlatView(np.array([[0, 100], [0.5 - len(coverages), 0.5]]), MARGINS)

    def panel(self, scored: float) -> Panel:
        """The first so many rows."""
        shown, (bottom, top) = min(scored, 1.0), self.view.ranges[1]
        promise = np.array([[PROMISED, bottom], [PROMISED, top]])
        marks = [
            *(
                mark
                for row, each in enumerate(self.coverages.items())
                for mark in self._row(row, *each, float(np.clip(scored - row, 0, 1)))
            ),
            Line(promise, 2.5, opacity=shown, key="promised"),
            Tag(as_text(f"promised: {LEVEL:.0%}"), promise[0], DOWN, opacity=shown),
            Tag(self.title, np.array([38, top]), -DOWN, 34.0, role="muted", opacity=shown),
        ]
        return Panel("coverage", self.place, self.view, marks)

    def _row(self, row: int, name: str, coverage: float, shown: float) -> Iterator[Mark]:
        bar = np.array([[0, -0.3], [0, 0.3], [coverage, 0.3], [coverage, -0.3]]) - (0, row)
        yield Patch(bar, role="fit", opacity=0.7 * shown, key=f"bar {name}")
        yield Tag(as_text(name), np.array([0, -row]), LEFT, SMALL + 2, opacity=shown)
        value, end = PERCENT(coverage), np.array([100, -row])
        yield Tag(value, end, RIGHT, SMALL + 2, opacity=shown, key=f"value {name}")
