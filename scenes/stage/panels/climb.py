"""What entering columns do: R² against their number, and the residual entry by entry."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.nested import Filling
from geometry.stages import Misses
from scenes.stage.digits import Digits, number
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark, Segment
from scenes.stage.page import MAIN, SIDE
from scenes.stage.panels.plot import ABOVE, DOWN, RIGHT, Axis, Plot, sample
from scenes.stage.text import as_text, text

MOST_ENTRIES = 60


def counting(title: str, low: int, high: int, room: float = 24) -> Axis:
    """An axis of whole numbers."""
    axis = Axis.around(title, [low, high], 0.05, room)
    return replace(axis, ticks=[(n, number(n)) for n, _ in axis.ticks if n % 1 == 0])


def traced(heights: Array, stage: float, now: float, first: int = 0) -> Array:
    """The points of the stages that are past, and then the present one."""
    past = np.arange(int(stage) + 1)
    return np.column_stack([first + np.append(past, stage), np.append(heights[past], now)])


class Entries:
    """The residual, row by row."""

    def __init__(self, misses: Misses, first_stage: int = 0) -> None:
        """The axis holds every stage from the first."""
        count = misses.by_stage.shape[1]
        self.misses, self.rows = misses, sample(count, MOST_ENTRIES)
        reach = np.abs(misses.by_stage[first_stage:, self.rows]).max()
        across = counting("row", 1, count, 14)
        self.plot = Plot(across, Axis.around(text("residual $r$"), [-reach, reach]))
        drawn = as_text(f"{len(self.rows)} of {count:,} rows, drawn at random")
        self._notes = [Note(drawn)] * (len(self.rows) < count)

    def panel(self, stage: float) -> Panel:
        tips = np.column_stack([self.rows + 1, self.misses.entries(stage, self.rows)])
        marks = [
            Line(np.column_stack([self.plot.ranges[0], [0, 0]]), 2.0, role="muted"),
            Line(np.stack([tips * (1, 0), tips], axis=1), 3.5, role="residual", opacity=0.7),
            Dots(tips, 4.5, role="residual", key="entries"),
        ]
        return self.plot.panel("residuals", SIDE, marks, self._notes)


class Climb:
    """R², as columns of noise enter."""

    def __init__(self, filling: Filling) -> None:
        self.filling, last = filling, filling.misses.last
        self.shares = np.array([filling.r_squared(stage) for stage in range(last + 1)])
        self._ends = np.array([[filling.rank, self.shares[0]], [filling.rank + last, 1]])
        across = counting("columns", filling.rank, filling.rank + last)
        # Any closer to 1, and the axis would run out of digits.
        room = max(1 - self.shares[0], 1e-9)
        upright = Axis.around(text("$R²$"), [1 - room, 1], 0.12)
        self.digits = Digits.resolving(min(room / 10, 1e-3), 1)
        ticks = [tick for tick in upright.ticks if 0 <= tick[0] <= 1 + 1e-15]
        self.plot = Plot(across, replace(upright, ticks=ticks))

    def panel(self, stage: float, filled: float) -> Panel:
        filling, (start, end) = self.filling, self._ends
        points = traced(self.shares, stage, filling.r_squared(stage), filling.rank)
        top, middle = np.column_stack([self.plot.ranges[0], [1, 1]]), start + 0.7 * (end - start)
        ahead = ABOVE * np.ptp(self.plot.ranges[1]) - RIGHT * np.ptp(self.plot.ranges[0])
        marks: list[Mark] = [
            Line(top, 2.0, role="muted", opacity=0.6),
            Segment(start, end, 3.0, dashed=True, role="muted", key="average"),
            Line(points, 6.0, role="fit", key="climb"),
            Dots(points[[0, -1]], 11.0, role="fit"),
            Label(as_text("the model"), start, DOWN, MEDIUM, role="fit", key="model"),
            Label(as_text("noise, on average"), middle, -ahead, 34.0, role="muted", key="average"),
            Label(text("$ŷ$ = $y$"), end, ABOVE, opacity=filled, key="exact"),
        ]
        return self.plot.panel("climb", MAIN, marks)
