"""Each point's leverage as a bar at its x. Stacked, the bars reach the rank."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.influence import FarPoint
from scenes.stage.digits import number, ticks
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Line, Patch, Segment
from scenes.stage.page import SIDE
from scenes.stage.panels.plot import ABOVE, Axis, Plot
from scenes.stage.text import as_text, maths
from scenes.stage.tween import late

LEVERAGE = as_text("leverage ") + maths("h_{ii}", "hᵢᵢ", "column")


class LeverageBars:
    def __init__(self, case: FarPoint, across: Axis) -> None:
        self.case, self.rank = case, case.line.fit.space.rank
        self._plots = [
            Plot(across, Axis(LEVERAGE, np.array([0, 1.12 * top]), ticks((0, 1.01 * top), 3)))
            for top in (1, self.rank)
        ]
        order = np.argsort(case.line.x, kind="stable")
        leverages = case.influence.leverages
        self._below = np.cumsum(leverages[order])[np.argsort(order)] - leverages

    def panel(self, grown: Array, shown: float, enlarged: float, stacked: float) -> Panel:
        """`grown` has a share for each bar. A `stacked` bar starts where the one before it ends."""
        feet, x = stacked * self._below, self.case.line.x
        tops = feet + grown * self.case.influence.leverages
        bars = np.stack([np.column_stack([x, feet]), np.column_stack([x, tops])], axis=1)
        half = np.array([0.006 * np.ptp(self._plots[0].across.span), 0])
        corners = np.concatenate([bars - half, bars[:, ::-1] + half], axis=1)
        order = np.argsort(x, kind="stable")
        treads = np.stack([bars[order[:-1], 1], bars[order[1:], 0]], axis=1)
        left, right = (np.array([end, self.rank]) for end in self._plots[0].across.span)
        total, summed = as_text("sum = rank = ") + number(self.rank), shown * stacked**8
        marks = [
            Line(treads, 2.0, role="muted", opacity=summed),
            Patch(corners, role="column", opacity=shown, key="bars"),
            Segment(left, right, 3.0, dashed=True, opacity=summed, key="rank"),
            Label(total, (left + right) / 2, ABOVE, MEDIUM, opacity=late(summed), key="rank"),
        ]
        low, high = self._plots
        panel = low.panel("leverages", SIDE, marks, shown=shown, becoming=high, share=enlarged)
        return replace(panel, travelled=enlarged)
