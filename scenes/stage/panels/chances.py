"""A 0/1 outcome, and a line that does not stay between the two."""

from collections.abc import Iterator

import numpy as np

from geometry import Data, LineFit
from geometry.held_out import impossible_chances
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark, Patch
from scenes.stage.page import Place
from scenes.stage.panels.plot import (
    ABOVE,
    DOWN,
    Axis,
    Plot,
    dot_radius,
    sample,
    sample_notes,
    straight,
)
from scenes.stage.panels.term_bars import bar
from scenes.stage.text import as_text
from scenes.stage.wording import Wording, counted


class Chances:
    def __init__(self, data: Data) -> None:
        self.line = line = LineFit.of_whole(data)
        self.counts, self._rows, words = (
            impossible_chances(data),
            sample(len(data.y)),
            Wording(line),
        )
        across = Axis.around(words.predictor, line.x, 0.04)
        self._heights = line.heights(line.fit.beta, across.span)
        self.plot = Plot(across, Axis.around(words.outcome, [-0.25, 1.25, *self._heights], 0.02))

    def panel(self, drawn: float, flagged: float) -> Panel:
        line, rows, ranges = self.line, self._rows, self.plot.ranges
        x, radius = line.x[rows], 1.6 * dot_radius(len(rows))
        fitted = np.column_stack([x, line.data.fit.fitted[rows]])
        outside = fitted[np.abs(fitted[:, 1] - 0.5) > 0.5 + 1e-9]
        marks = [
            *self._zone(0, flagged),
            *self._zone(1, flagged),
            Dots(np.column_stack([x, line.y[rows]]), radius, role="y", opacity=0.7, key="points"),
            *straight(self._heights, ranges, 6.0, role="fit", opacity=drawn, key="line"),
        ]
        if len(outside):
            marks.append(
                Dots(outside, 1.5 * radius, role="residual", opacity=flagged, key="outside")
            )
        notes = sample_notes(len(rows), len(line.y), 1.0)
        return self.plot.panel("chances", Place("body"), marks, notes)

    def _zone(self, edge: int, opacity: float) -> Iterator[Mark]:
        (left, right), far = self.plot.ranges[0], self.plot.ranges[1, edge]
        middle = (edge + far) / 2
        yield Patch(
            bar(left, right, middle, abs(far - middle)), role="residual", opacity=0.1 * opacity
        )
        yield Line(np.array([[left, edge], [right, edge]]), 2.0, role="muted", opacity=0.6)
        name = as_text(counted(self.counts[edge], "fitted value") + (" below 0", " above 1")[edge])
        anchor, away = np.array([(left + right) / 2, edge]), (DOWN, ABOVE)[edge]
        yield Label(
            name,
            anchor,
            away,
            MEDIUM,
            28.0,
            role="residual",
            opacity=opacity,
            key=f"outside {edge}",
        )
