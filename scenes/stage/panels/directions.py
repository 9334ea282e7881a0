"""The errors' mean square along n perpendicular directions: two in the plane, the rest in r."""

from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array
from geometry.simulation import Simulation
from scenes.stage.digits import number, ticks
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Tag
from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.page import MAIN
from scenes.stage.panels.plot import ABOVE, RIGHT, Axis, Plot, straight
from scenes.stage.panels.simulated import ERRORS
from scenes.stage.text import Text, text
from scenes.stage.theme import Role

HALF_WIDTH = 0.4
# In units of σ²: a taller bar is cut off, and the bars' names go above that.
TALLEST, BRACKET, TOP = 2.0, 2.08, 2.55


class Directions:
    def __init__(self, simulation: Simulation) -> None:
        self.count, self.variance = len(simulation.x), simulation.sigma**2
        span = np.array([0.4, 1.07 * self.count + 0.6])
        numbered = [(float(n), number(n)) for n in range(1, self.count + 1)]
        across = Axis(text("perpendicular direction"), span, numbered)
        title = text("mean square of {errors}", errors=ERRORS)
        span, marked = np.array([0, TOP * self.variance]), ticks((0, TALLEST * self.variance), 5)
        self.plot = Plot(across, Axis(title, span, marked))

    def panel(self, mean_squares: Array, shown: float) -> Panel:
        places, freedom = np.arange(1.0, self.count + 1), self.count - 2
        heights = np.minimum(mean_squares, TALLEST * self.variance)
        outside = text(f"in $r$: {self.count} − 2 = {freedom}")
        ranges = np.array([[0.4, self.count + 0.6], self.plot.ranges[1]])
        level = np.array([ranges[0, 1], self.variance])
        marks = [
            *self._group(places[:2], heights[:2], text("plane: 2"), "fit", shown),
            *self._group(places[2:], heights[2:], outside, "residual", shown),
            *straight(level[[1, 1]], ranges, 4.0, dashed=True, opacity=shown, key="variance"),
            Tag(text("$σ²$"), level, RIGHT, MEDIUM + 6, opacity=shown),
        ]
        cut = float(np.clip(5 * (mean_squares.max() / self.variance - TALLEST), 0, 1))
        notes = [Note(text("bars are cut off at $2σ²$"), shown * cut)]
        return self.plot.panel("directions", MAIN, marks, notes, shown=shown)

    def _group(
        self, places: Array, heights: Array, name: Text, role: Role, opacity: float
    ) -> Iterator[Mark]:
        across = places[:, None] + HALF_WIDTH * np.array([-1, -1, 1, 1])
        bars = np.stack([across, np.outer(heights, [0, 1, 1, 0])], axis=-1)
        yield Patch(bars, role=role, opacity=0.4 * opacity, key="bars")
        yield Line(bars, 3.0, role=role, opacity=opacity)
        ends = np.array([across[0, 0], across[-1, -1]]).repeat(2)
        bracket = np.column_stack([ends, self.variance * (BRACKET - np.array([0.04, 0, 0, 0.04]))])
        yield Line(bracket, 3.0, role=role, opacity=opacity)
        yield Tag(name, bracket[1:3].mean(axis=0), ABOVE, MEDIUM, role=role, opacity=opacity)
