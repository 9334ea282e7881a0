"""Residuals against anything, with their local mean and a band for their local spread."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array
from geometry.diagnostics import Smoother, Trend
from scenes.stage.digits import ticks
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.marks import Dots, Line, Mark, Patch
from scenes.stage.page import MAIN, Place
from scenes.stage.panels.plot import Axis, Plot, curve, dot_radius, sample, sample_notes
from scenes.stage.text import Text, text

RESIDUAL = text("residual $r$")


def residual_axis(held: ArrayLike, title: Text = RESIDUAL, small: bool = False) -> Axis:
    """With room for zero and for every residual in `held`."""
    axis = Axis.around(title, np.append(held, 0.0))
    return replace(axis, ticks=ticks(axis.span, 3)) if small else axis


def zero_line(ranges: Array, opacity: float) -> Line:
    """Where the fit is: a residual is measured from here."""
    ends = np.column_stack([ranges[0], np.zeros(2)])
    return Line(ends, 4.0, role="fit", opacity=opacity, key="zero")


def spread_band(trend: Trend, ranges: Array, opacity: float, grown: float = 1.0) -> list[Mark]:
    """One local standard deviation on each side of the local mean."""
    if opacity <= INVISIBLE:
        return []
    heights = np.clip(trend.mean + grown * np.outer([-1, 1], trend.spread), *ranges[1])
    edges = np.stack(np.broadcast_arrays(trend.at, heights), axis=-1)
    key = "band" if grown == 1 else None
    return [
        Patch(np.vstack([edges[0], edges[1, ::-1]]), role="muted", opacity=0.2 * opacity),
        Line(edges, 2.0, role="muted", opacity=0.8 * opacity, key=key),
    ]


def trend_curve(trend: Trend, ranges: Array, opacity: float, width: float = 6.0) -> list[Mark]:
    if opacity <= INVISIBLE:
        return []
    line = curve(np.column_stack([trend.at, trend.mean]), ranges, width, opacity=opacity)
    return [replace(line, role="background", width=width + 4), replace(line, key="trend")]


class ResidualPlot:
    """The residuals may change from frame to frame; `x` and the axes stay."""

    def __init__(self, x: Array, title: Text | str, upright: Axis, small: bool = False) -> None:
        """`upright` comes from `residual_axis`. A `small` plot fits a quarter of the main slot."""
        self.rows, self.count, self.small = sample(len(x)), len(x), small
        self.x = x[self.rows]
        self.radius = dot_radius(len(self.rows)) * (1.0 if small else 1.4)
        self.plot = Plot(Axis.around(title, self.x, 0.05, 11 if small else 26), upright)

    def trend(self, residuals: Array) -> Trend:
        """Of the rows that are drawn, so that a frame's cost is bounded."""
        return self._smoother(residuals[self.rows])

    def panel(
        self,
        residuals: Array,
        *extra: Mark,
        name: str = "residuals",
        place: Place = MAIN,
        shown: float = 1.0,
        smoothed: float = 1.0,
        banded: float = 1.0,
        notes: Sequence[Note] = (),
    ) -> Panel:
        """One residual for each x. Those beyond the axis are drawn at its end."""
        ranges, trend = self.plot.ranges, self.trend(residuals)
        points = np.column_stack([self.x, np.clip(residuals[self.rows], *ranges[1])])
        marks = [
            *spread_band(trend, ranges, shown * banded),
            zero_line(ranges, shown),
            Dots(points, self.radius, role="residual", opacity=shown, key="points"),
            *trend_curve(trend, ranges, shown * smoothed, 4.5 if self.small else 6.0),
            *extra,
        ]
        notes = [*sample_notes(len(self.x), self.count, shown), *notes]
        return self.plot.panel(name, place, marks, notes, shown=shown)

    @cached_property
    def _smoother(self) -> Smoother:
        return Smoother.along(self.x)
