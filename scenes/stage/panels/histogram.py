"""A histogram on its side, so that it shares the upright axis of a residual plot."""

import numpy as np

from geometry.diagnostics import Histogram
from scenes.stage.digits import number, ticks
from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.panels.plot import Axis
from scenes.stage.text import as_text


def count_axis(histogram: Histogram) -> Axis:
    span = np.array([0, 1.06 * histogram.counts.max()])
    whole = [(count, number(count)) for count, _ in ticks(span, 5, 16) if count % 1 == 0]
    return Axis(as_text("count"), span, whole)


def bars(histogram: Histogram, opacity: float) -> list[Mark]:
    low, high, counts = histogram.edges[:-1], histogram.edges[1:], histogram.counts
    corners = np.array([[0 * counts, low], [counts, low], [counts, high], [0 * counts, high]])
    corners = corners.transpose(2, 0, 1)[counts > 0]
    return [
        Patch(corners, role="residual", opacity=0.16 * opacity, key="bars"),
        Line(corners, 2.0, role="residual", opacity=0.6 * opacity),
    ]
