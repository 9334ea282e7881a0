"""A fit that learns to bend, among the data and in its residuals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from geometry.curves import Curve, Curves
from geometry.diagnostics import Trend
from scenes.stage.frame import INVISIBLE, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import MAIN, SIDE
from scenes.stage.panels.extremes import extremes_notes, with_extremes
from scenes.stage.panels.passage import Passage
from scenes.stage.panels.plot import ABOVE, LEFT, Axis, Plot, curve, dot_radius
from scenes.stage.panels.residual_plot import residual_axis, spread_band, trend_curve, trend_names
from scenes.stage.text import Text, as_text, maths, text
from scenes.stage.tween import blend
from scenes.stage.wording import Wording

# Shares of the data's height: kept free above for formulas, and below for the spline's columns.
HEADROOM, FOOTROOM = 0.22, 0.2


class CurvePlots:
    """`squared` and `logged` say how far x² has come in, and how far y has become log y."""

    def __init__(self, curves: Curves) -> None:
        self.curves, line, words = curves, curves.line, Wording(curves.line)
        self.rows = with_extremes(line.x, curves.straight.fit.residual)
        self._last = curves.logged or curves.squared
        before = curves.straight, curves.squared
        across = Axis.around(words.predictor, line.x, 0.04, 14)
        self.plots = [
            Plot(across, _roomy(words.outcome, *before)),
            Plot(across, _roomy(as_text("log ") + words.outcome, self._last)),
        ]
        of_log = text("residual $r$ of log $y$")
        self.flat_plots = [
            Plot(across, residual_axis([each.fit.residual for each in before])),
            Plot(across, residual_axis(self._last.fit.residual, of_log)),
        ]
        self._grid = curves.straight.path[:, 0]
        self._spline_columns = curves.spline_columns(self._grid).T

    def data(
        self, squared: float, logged: float, *, shown: float, enlarged: float, splined: float
    ) -> Panel:
        straight, bent, last = self.curves.straight, self.curves.squared, self._last
        passage, rows = Passage.through(self.plots, logged), self.rows
        heights = blend(straight.y[rows], bent.y[rows], squared), last.y[rows]
        points = passage.carried(*(np.column_stack([bent.x[rows], each]) for each in heights))
        path = passage.carried(blend(straight.path, bent.path, squared), last.path)
        fit = curve(path, passage.ranges, 6.0, role="fit", opacity=shown, key="curve")
        marks = [
            Dots(points, self._radius(enlarged), role="y", opacity=shown, key="points"),
            replace(fit, role="background", width=10.0, key=None),
            fit,
            *self._spline(shown * splined),
            *self._formulas(shown * (enlarged == 1), splined),
        ]
        return replace(passage.panel("data", SIDE, marks, shown=shown), travelled=enlarged)

    def residuals(
        self,
        squared: float,
        logged: float,
        *,
        shown: float,
        aside: float,
        smoothed: float,
        banded: float,
    ) -> Panel:
        straight, bent, last = self.curves.straight, self.curves.squared, self._last
        passage, rows = Passage.through(self.flat_plots, logged), self.rows
        before, after, of_log = (each.fit.residual[rows] for each in (straight, bent, last))
        heights = blend(before, after, squared), of_log
        points = passage.carried(*(np.column_stack([bent.x[rows], each]) for each in heights))
        zero = np.column_stack([passage.ranges[0], np.zeros(2)])
        trend = _carried(passage, blend(straight.trend, bent.trend, squared), last.trend)
        named = shown * smoothed * (1 - aside) ** 4
        marks = [
            *spread_band(trend, passage.ranges, shown * banded, banded),
            Line(passage.carried(zero, zero), 4.0, role="fit", opacity=shown, key="zero"),
            Dots(points, self._radius(1 - aside), role="residual", opacity=shown, key="points"),
            *trend_curve(trend, passage.ranges, shown * smoothed),
            *trend_names(trend, -1 - len(trend.at) // 8, named, banded),
        ]
        notes = extremes_notes(len(rows), len(bent.x), shown)
        panel = passage.panel("residuals", MAIN, marks, notes, shown)
        return replace(panel, destination=SIDE, travelled=aside)

    def _radius(self, enlarged: float) -> float:
        return dot_radius(len(self.rows)) * (1 + 0.6 * enlarged)

    def _spline(self, opacity: float) -> Iterator[Mark]:
        """Its fit, and along the foot of the plot the columns that it sums."""
        if opacity <= INVISIBLE:
            return
        ranges = self.plots[0].ranges
        path = self.curves.spline.path
        whole = curve(path, ranges, 5.0, opacity=opacity, key="spline curve")
        # In dashes, since it may lie on the parabola.
        yield replace(whole, points=whole.points[::2])
        bottom, top = ranges[1]
        heights = bottom + 0.75 * FOOTROOM * (top - bottom) * self._spline_columns
        bumps = np.stack(np.broadcast_arrays(self._grid, heights), axis=-1)
        yield Line(bumps, 3.5, role="column", opacity=opacity)
        name, brief = text("the spline's columns {b}, not to scale", b=_basis("j")), _basis("j")
        style: dict[str, Any] = {"role": "column", "opacity": opacity, "key": "columns"}
        yield Label(name, bumps[1, 20], ABOVE, 34.0, brief=brief + ", not to scale", **style)

    def _formulas(self, opacity: float, splined: float) -> Iterator[Mark]:
        line, count = self.curves.line, len(self._spline_columns)
        rest = " + ···" * (line.kind == "adjusted")
        square = text("parabola: $ŷ$ = " + "$β₀$ + " * line.has_intercept + "$β₁x$ + ")
        square += _beta(2) + text("$x²$") + rest
        spline = text("spline, dashed: $ŷ$ = ") + _beta(1) + _basis("1") + " + ··· + "
        spline += _beta(count) + _basis(str(count)) + rest
        (_, right), (bottom, top) = self.plots[0].ranges
        first, second = (np.array([right, top - row * (top - bottom)]) for row in (0.02, 0.16))
        yield Tag(square, first, LEFT, MEDIUM, brief=text("parabola"), role="fit", opacity=opacity)
        brief = text("spline, dashed")
        yield Tag(spline, second, LEFT, MEDIUM, brief=brief, opacity=opacity * splined)


def _roomy(title: Text, *curves: Curve) -> Axis:
    heights = np.concatenate([part for each in curves for part in (each.y, each.path[:, 1])])
    room = np.ptp(heights) * np.array([-FOOTROOM, HEADROOM])
    return Axis.around(title, room + (heights.min(), heights.max()), 0.01)


def _carried(passage: Passage, *trends: Trend) -> Trend:
    mean, edge = (
        passage.carried(*(np.column_stack([t.at, t.mean + side * t.spread]) for t in trends))[:, 1]
        for side in (0, 1)
    )
    return Trend(trends[0].at, mean, edge - mean)


def _beta(index: int) -> Text:
    return maths(rf"\beta_{index}", f"β{index}", "fit")


def _basis(index: str) -> Text:
    return maths(rf"b_{index}(x)", f"b{index}(x)", "column")
