"""Residuals against anything, with their local mean and a band for their local spread."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array
from geometry.diagnostics import Trend
from scenes.stage.frame import INVISIBLE
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.panels.plot import ABOVE, Axis, curve
from scenes.stage.text import Text, text
from scenes.stage.tween import early, late

RESIDUAL = text("residual $r$")


def residual_axis(held: ArrayLike, title: Text = RESIDUAL) -> Axis:
    """With room for zero and for every residual in `held`."""
    return Axis.around(title, np.append(held, 0.0))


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


def trend_names(trend: Trend, place: int, opacity: float, banded: float) -> list[Mark]:
    """The band would part the curve from its name, so the two then share one."""
    at, mean, spread = np.array(trend)[:, place]
    return [
        Label(text(name), np.array([at, height]), ABOVE, MEDIUM, opacity=opacity * share, key=name)
        for name, height, share in (
            ("local mean", mean, early(banded)),
            ("local mean ± spread", mean + banded * spread, late(banded)),
        )
    ]
