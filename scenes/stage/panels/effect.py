"""An effect that is not one number: a gap or a slope, against where it is measured."""

from collections.abc import Callable, Iterable

import numpy as np

from geometry.arrays import Array
from scenes.stage.frame import Panel
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import SIDE
from scenes.stage.panels.plot import Axis, Plot, straight
from scenes.stage.text import Text
from scenes.stage.tween import blend

Measure = Callable[[Array, float], float]


class Effect:
    def __init__(
        self,
        measure: Measure,
        titles: tuple[Text | str, Text | str],
        *views: tuple[Array, Iterable[Array]],
    ) -> None:
        """`measure(beta, at)` is straight in `at`. A view holds a range of it for some β."""
        self.measure = measure
        self._plots = [
            Plot(
                Axis.around(titles[0], ends, room=14),
                Axis.around(titles[1], [0, *(measure(b, e) for b in betas for e in ends)], 0.15),
            )
            for ends, betas in views
        ]

    def panel(self, beta: Array, at: float, marked: float, widened: float = 0.0) -> Panel:
        first, last = self._plots[0], self._plots[-1]
        ranges = blend(first.ranges, last.ranges, widened)
        heights = np.array([self.measure(beta, end) for end in ranges[0]])
        stem = np.array([[at, 0], [at, self.measure(beta, at)]])
        marks: list[Mark] = [
            Line(np.column_stack([ranges[0], [0, 0]]), 2.0, role="muted", opacity=0.6),
            *straight(heights, ranges, 5.0, role="fit", key="effect"),
            Line(stem, 6.0, opacity=marked),
            Dots(stem[1], 10.0, opacity=marked, key="here"),
        ]
        return first.panel("effect", SIDE, marks, becoming=last, share=widened)
