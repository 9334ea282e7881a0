"""The slope's interval in one draw after another, against the true slope."""

from collections.abc import Iterator

import numpy as np

from geometry.intervals import Estimates
from scenes.stage.digits import ticks
from scenes.stage.frame import Note, Numbers, Panel
from scenes.stage.labels import MEDIUM, Tag
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import MAIN
from scenes.stage.panels.plot import RIGHT, Axis, Plot, straight
from scenes.stage.panels.simulated import Crosses, arriving
from scenes.stage.text import as_text, text


class Ladder:
    def __init__(self, estimates: Estimates, rungs: int) -> None:
        shown = estimates.first(rungs)
        self.truth, self.holds = shown.truth[1], shown.holds[:, 1]
        draws, slopes = np.arange(1.0, rungs + 1), shown.beta[:, 1]
        self.centres = np.column_stack([draws, slopes])
        self.rungs = self.centres[:, None] + shown.margins[:, 1, None, None] * [[0, -1], [0, 1]]
        heights = Axis.around(text("slope $β̂₁$, and its 95% interval"), self.rungs[..., 1])
        # The truth's name needs room at the right.
        across = Axis(as_text("draw"), np.array([0, 1.13 * rungs]), ticks((1, rungs), 5))
        self.plot = Plot(across, heights)
        self._note = as_text(f"the first {rungs} of {len(estimates):,} draws; × marks a miss")

    def numbers(self, count: float) -> Numbers:
        return {"intervals": round(count), "held": int(self.holds[: round(count)].sum())}

    def panel(self, shown: float, count: float) -> Panel:
        ranges = np.array([[0, len(self.rungs) + 1], self.plot.ranges[1]])
        level = np.full(2, self.truth)
        marks = [
            *(mark for each in arriving(count) for mark in self._intervals(*each, shown)),
            *straight(level, ranges, 4.0, dashed=True, opacity=shown, key="true slope"),
            Tag(
                as_text("truth"), np.array([ranges[0, 1], self.truth]), RIGHT, MEDIUM, opacity=shown
            ),
        ]
        return self.plot.panel("intervals", MAIN, marks, [Note(self._note, shown)], shown=shown)

    def _intervals(self, draws: slice, share: float, shown: float) -> Iterator[Mark]:
        rungs, centres, holds = self.rungs[draws], self.centres[draws], self.holds[draws]
        opacity = share * shown
        if holds.any():
            yield Line(rungs[holds], 3.0, role="fit", opacity=0.6 * opacity, key="hold")
            yield Dots(centres[holds], 4.0, role="fit", opacity=opacity)
        if not holds.all():
            yield Line(rungs[~holds], 6.0, role="residual", opacity=opacity, key="miss")
            yield Crosses(centres[~holds], 10.0, role="residual", opacity=opacity)
