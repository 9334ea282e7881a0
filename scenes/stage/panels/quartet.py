"""Anscombe's quartet: four tables with one line and one R²."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from geometry import Data
from geometry.design import load
from scenes.stage.digits import Digits, ticks
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Tag
from scenes.stage.marks import Dots, Mark
from scenes.stage.page import Place
from scenes.stage.panels.plot import ABOVE, DOWN, Axis, Plot, straight
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text, text

STORIES = "a line with noise", "a curve", "one outlier", "one far point"
SPANS = np.array([[2.0, 20.5], [2.0, 14.0]])
DIGITS = Digits(2)


@cache
def anscombe(number: int) -> Data:
    return load("anscombe", f"y{number} ~ x{number}")


def quartet(lines: float, points: float) -> Iterator[Panel]:
    """The lines come first, all alike; then the points of one set after another."""
    plot = Plot(*(Axis(Text(), span, ticks(span, 3)) for span in SPANS))
    for index, story in enumerate(STORIES):
        told = lines * float(np.clip(4 * points - index, 0, 1))
        place = Place("body", Box(index / 4, 0.04, index / 4 + 0.235, 0.86))
        marks = _marks(anscombe(index + 1), story, lines, told)
        yield plot.panel(f"set-{index + 1}", place, marks, shown=lines)


def _marks(data: Data, story: str, shown: float, told: float) -> Iterator[Mark]:
    intercept, slope = data.fit.beta
    heights, points = intercept + slope * SPANS[0], np.column_stack([data.X[:, 1], data.y])
    foot, head = (np.array([SPANS[0].mean(), height]) for height in SPANS[1])
    line = text("$ŷ$ = {a} + {b}$x$", a=DIGITS(intercept), b=DIGITS(slope))
    score = text("$R²$ = {score}", score=DIGITS(data.fit.r_squared))
    yield from straight(heights, SPANS, 5.0, role="fit", opacity=shown, key="line")
    yield Dots(points, 10.0, role="y", opacity=told, key="points")
    yield Tag(as_text(story), head, ABOVE, MEDIUM, opacity=told)
    yield Tag(line, foot, DOWN, MEDIUM, 76, opacity=shown)
    yield Tag(score, foot, DOWN, MEDIUM, 128, opacity=shown)
