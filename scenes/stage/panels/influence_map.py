"""Studentised residuals against leverage, with a contour of Cook's distance."""

from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array
from geometry.influence import Influence
from scenes.stage.digits import number, round_below, ticks
from scenes.stage.frame import INVISIBLE, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import MAIN
from scenes.stage.panels.extremes import extremes_notes, with_extremes
from scenes.stage.panels.far_point import RADIUS, FarPointPlot, ringed
from scenes.stage.panels.leverage_bars import LEVERAGE
from scenes.stage.panels.passage import Passage
from scenes.stage.panels.plot import ABOVE, Axis, Plot, curve, dot_radius
from scenes.stage.panels.residual_plot import zero_line
from scenes.stage.text import as_text, text
from scenes.stage.tween import blend, late

DATA, FEW, WHOLE = range(3)


class InfluenceMap:
    """The dots of a `FarPointPlot` travel to their own map, and on to that of the whole model."""

    def __init__(self, start: FarPointPlot) -> None:
        self.case = case = start.case
        self.whole = Influence(case.whole.fit)
        self._influences = {FEW: case.influence, WHOLE: self.whole}
        self.plots = [start.plot, *map(_plot, self._influences.values())]
        few, every = map(_points, self._influences.values())
        self._points = start.points, few, every[case.rows]
        rest = np.setdiff1d(with_extremes(*every.T, self.whole.cooks), case.rows)
        self._rest = every[rest]

    def panel(self, position: float, contoured: float) -> Panel:
        passage = Passage.through(self.plots, position)
        points, drawn = passage.carried(*self._points), len(self._rest) + len(self.case.rows)
        tipped, joined = min(position, 1.0), passage.presence(WHOLE) * bool(len(self._rest))
        small = min(RADIUS, 1.5 * dot_radius(drawn))
        radius = blend(RADIUS, small, position - tipped)
        marks = [
            *(mark for view in (FEW, WHOLE) for mark in self._guides(passage, view, contoured)),
            *ringed(points[self.case.far], 1.0),
            Dots(self._rest, small, role="residual", opacity=joined, key="rest"),
            Dots(points, radius, role="y", opacity=1 - late(tipped), key="points"),
            Dots(points, radius, role="residual", opacity=tipped, key="points"),
        ]
        notes = extremes_notes(drawn, len(self.case.whole.y), joined)
        return passage.panel("plot", MAIN, marks, notes)

    def _guides(self, passage: Passage, view: int, contoured: float) -> Iterator[Mark]:
        influence, ranges, opacity = self._influences[view], passage.ranges, passage.presence(view)
        if opacity <= INVISIBLE:
            return
        yield zero_line(ranges, opacity)
        if influence.is_pinned.any():
            name = text("leverage 1: $r$ is always 0")
            yield Label(
                name, np.array([1.0, 0]), ABOVE, 34.0, opacity=opacity, key=f"pinned {view}"
            )
        level, opacity = contour_level(influence), opacity * contoured
        # Denser towards 1, where the contour turns sharply.
        leverages = min(ranges[0, 1], 1.0) * np.sin(np.linspace(0.01, np.pi / 2, 120))
        above = np.column_stack([leverages, influence.contour(level, leverages)])
        both = [curve(above * (1, side), ranges, 3.0).points for side in (1, -1)]
        yield Line(np.concatenate(both), 3.0, opacity=0.8 * opacity, key="contour")
        if len(both[0]):
            name, anchor = (
                as_text("Cook's distance ") + number(level),
                both[0][len(both[0]) // 4, 0],
            )
            yield Label(name, anchor, ABOVE, MEDIUM, opacity=opacity, key=f"contour {view}")


def contour_level(influence: Influence) -> float:
    """1, the usual mark of a large distance, or a round value that some point reaches."""
    return round_below(float(np.clip(influence.cooks.max(), 1e-9, 1)))


def _points(influence: Influence) -> Array:
    return np.column_stack([influence.leverages, influence.studentised])


def _plot(influence: Influence) -> Plot:
    span = np.array([0, 1.08 * influence.leverages.max()])
    reach = max(2.0, float(np.abs(influence.studentised).max()))
    upright = Axis.around(text("residual $r$, in its own standard errors"), [-reach, reach], 0.08)
    return Plot(Axis(LEVERAGE, span, ticks(span, 6, 26)), upright)
