"""Five plots of one fit, between which the same dots travel."""

import numpy as np

from geometry import LineFit
from geometry.arrays import Array
from geometry.diagnostics import Histogram, Smoother, Tail, Trend, normal_scores, quartile_line
from scenes.stage.frame import INVISIBLE, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark, Segment
from scenes.stage.page import Place
from scenes.stage.panels.extremes import extremes_notes, with_extremes
from scenes.stage.panels.histogram import bars, count_axis
from scenes.stage.panels.passage import Passage
from scenes.stage.panels.plot import ABOVE, DOWN, Axis, Plot, dot_radius
from scenes.stage.panels.qq_plot import normal_line, quantile_axis
from scenes.stage.panels.residual_plot import residual_axis, spread_band, trend_curve, trend_names
from scenes.stage.text import as_text, text
from scenes.stage.tween import late
from scenes.stage.wording import Wording

DATA, AGAINST_X, AGAINST_FITTED, HISTOGRAM, QUANTILES = range(5)
FEW = 30


class ResidualViews:
    """Every curve, bar and quantile is of all the rows, even if only some are drawn."""

    def __init__(self, line: LineFit) -> None:
        fit, words = line.data.fit, Wording(line)
        r = fit.residual
        self.line, self.rows = line, with_extremes(r, line.x, fit.fitted)
        self.trends = {
            AGAINST_X: Smoother.along(line.x)(r),
            AGAINST_FITTED: Smoother.along(fit.fitted)(r),
        }
        self.histogram, self.tail = Histogram.of(r), Tail.furthest_out(r, self.rows)
        self._normal = quartile_line(r)

        x = Axis.around(words.predictor, line.x, 0.05, 14)
        heights = line.heights(line.fit.beta, x.span)
        upright = residual_axis(self.histogram.edges)
        self.plots = [
            Plot(x, Axis.around(words.outcome, np.append(line.y, heights))),
            Plot(x, upright),
            Plot(Axis.around(text("fitted value $ŷ$"), fit.fitted, 0.05, 18), upright),
            Plot(count_axis(self.histogram), upright),
            Plot(quantile_axis(len(r)), upright),
        ]
        pairs = (line.x, line.y), (line.x, r), (fit.fitted, r), self.histogram.stacked.T
        self._points = [np.column_stack([*pair])[self.rows] for pair in pairs]
        self._points.append(np.column_stack([normal_scores(r), r])[self.rows])
        self._fits = [np.column_stack([x.span, heights])]
        self._fits += [np.column_stack([each.across.span, [0, 0]]) for each in self.plots[1:]]

    def panel(
        self,
        name: str,
        place: Place,
        position: float,
        *,
        shown: float = 1.0,
        size: float = 1.0,
        fit: float = 1.0,
        stems: float = 0.0,
        smoothed: float = 1.0,
        banded: float = 1.0,
        explained: float = 0.0,
    ) -> Panel:
        """`position` counts through the plots. `explained` names what is laid over the dots."""
        passage = Passage.through(self.plots, position)
        points, ends = passage.carried(*self._points), passage.carried(*self._fits)
        radius, tipped = size * dot_radius(len(points)), min(position, 1.0)
        level = shown * fit * min(1.0, QUANTILES - position)
        under, over = self._overlays(passage, shown, smoothed, banded, explained)
        marks = [
            *under,
            self._stems(points, ends, shown * stems),
            Dots(points, radius, role="y", opacity=shown * (1 - late(tipped)), key="points"),
            Dots(points, radius, role="residual", opacity=shown * tipped, key="points"),
            Line(ends, 6.0 - 2 * tipped, role="fit", opacity=level, key="fit"),
            *over,
        ]
        notes = extremes_notes(len(points), len(self.line.y), shown) * (name == "plot")
        return passage.panel(name, place, marks, notes, shown)

    def _stems(self, points: Array, ends: Array, opacity: float) -> Line:
        feet = np.column_stack([points[:, 0], np.interp(points[:, 0], *ends.T)])
        width, opacity = (4.0, opacity) if len(points) <= FEW else (1.5, 0.45 * opacity)
        stems = np.stack([feet, points], axis=1)
        return Line(stems, width, role="residual", opacity=opacity, key="stems")

    def _overlays(
        self, passage: Passage, shown: float, smoothed: float, banded: float, explained: float
    ) -> tuple[list[Mark], list[Mark]]:
        """What goes under the dots of the nearest plot, and what goes over them."""
        view = passage.index + (passage.share >= 0.5)
        opacity, ranges = shown * passage.presence(view), passage.ranges
        if view == HISTOGRAM:
            return bars(self.histogram, opacity), []
        if view == QUANTILES:
            # The marked dot waits for the others to arrive.
            tail = self._tail(opacity**8, ranges)
            return [], [*normal_line(self._normal, ranges, opacity), *tail]
        if view == DATA or opacity * smoothed <= INVISIBLE:
            return [], []
        trend = self.trends[view]
        band = spread_band(trend, ranges, opacity * banded, banded)
        curve = trend_curve(trend, ranges, opacity * smoothed)
        named = _explained(trend, self._points[view][:, 0], opacity * smoothed * explained, banded)
        return band, [*curve, *named]

    def _tail(self, opacity: float, ranges: Array) -> list[Mark]:
        score, residual, expected = self.tail
        dot, foot = np.array([score, residual]), np.array([score, np.clip(expected, *ranges[1])])
        mean, deviation = self._normal
        across = -0.5 * score
        on_line, away = np.array([across, mean + deviation * across]), np.sign(score) * DOWN
        return [
            Segment(foot, dot, 4.0, opacity=opacity, key="tail"),
            Dots(dot, 9.0, opacity=opacity),
            Label(as_text("if normal"), on_line, away, MEDIUM, opacity=opacity, key="normal"),
        ]


def _explained(trend: Trend, x: Array, opacity: float, banded: float) -> list[Mark]:
    """The three places at which the curve and the band are read, and their names."""
    at, mean, spread = trend.landmarks
    places = np.column_stack([at, mean])
    widths = places[:, None] + banded * spread[:, None, None] * np.array([DOWN, ABOVE])
    # The names go at the emptier end.
    near = len(trend.at) // 8
    near = near if np.median(x) > at[1] else -1 - near
    return [
        Line(widths, 4.0, opacity=opacity * banded),
        Dots(places, 10.0, opacity=opacity, key="landmarks"),
        *trend_names(trend, near, opacity, banded),
    ]
