"""The normal Q–Q plot: each residual against the normal quantile of its rank."""

from collections.abc import Sequence

import numpy as np

from geometry.arrays import Array
from geometry.diagnostics import normal_quantiles, normal_scores, quartile_line
from scenes.stage.frame import Note, Panel
from scenes.stage.marks import Dots, Mark, Segment
from scenes.stage.page import MAIN, Place
from scenes.stage.panels.plot import Axis, Plot, dot_radius, sample, sample_notes, straight


def quantile_axis(count: int, small: bool = False) -> Axis:
    return Axis.around("normal quantile", normal_quantiles(count), 0.05, 11 if small else 26)


def normal_line(line: tuple[float, float], ranges: Array, opacity: float) -> list[Segment]:
    """Where normal residuals would lie, given their `quartile_line`."""
    mean, deviation = line
    heights = mean + deviation * ranges[0]
    return straight(heights, ranges, 3.5, dashed=True, opacity=opacity, key="normal")


class QQPlot:
    """The residuals may change from frame to frame; their count and the axes stay."""

    def __init__(self, count: int, upright: Axis, small: bool = False) -> None:
        """`upright` comes from `residual_axis`. A `small` plot fits a quarter of the main slot."""
        self.rows, self.count = sample(count), count
        self.radius = dot_radius(len(self.rows)) * (1.0 if small else 1.4)
        self.plot = Plot(quantile_axis(len(self.rows), small), upright)

    def panel(
        self,
        residuals: Array,
        *extra: Mark,
        name: str = "qq",
        place: Place = MAIN,
        shown: float = 1.0,
        notes: Sequence[Note] = (),
    ) -> Panel:
        """Residuals beyond the axis are drawn at its end."""
        drawn, ranges = residuals[self.rows], self.plot.ranges
        points = np.column_stack([normal_scores(drawn), np.clip(drawn, *ranges[1])])
        marks = [
            Dots(points, self.radius, role="residual", opacity=shown, key="points"),
            *normal_line(quartile_line(drawn), ranges, shown),
            *extra,
        ]
        notes = [*sample_notes(len(drawn), self.count, shown), *notes]
        return self.plot.panel(name, place, marks, notes, shown=shown)
