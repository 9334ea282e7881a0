"""The levels of a category, set out along an axis by the codes that they were given."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.codes import Coded
from scenes.stage.digits import number
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line
from scenes.stage.page import MAIN
from scenes.stage.panels.plot import ABOVE, Axis, Plot, dot_radius, sample, sample_notes
from scenes.stage.text import Text, as_text
from scenes.stage.tween import blend
from scenes.stage.wording import shortened

JITTER = 0.16


class CodePlot:
    def __init__(self, coded: Coded) -> None:
        self.coded, self.rows = coded, sample(len(coded.y))
        self.name, self.response = map(_short, (coded.name, coded.response))
        self.levels = [as_text(name) for name in shortened(coded.levels, 12).values()]
        self._jitter = np.random.default_rng(0).uniform(-JITTER, JITTER, len(self.rows))
        count = len(coded.levels)
        span, y = np.array([0.5, count + 0.5]), coded.y[self.rows]
        lines = [coded.heights(codes, span) for codes in coded.numberings]
        held = np.concatenate([y, coded.means, *lines])
        self._top = held.max() + 0.02 * np.ptp(held)
        upright = Axis.around(self.response, np.append(held, self._top + 0.1 * np.ptp(held)), 0.04)
        ticks = [(float(code), number(code)) for code in range(1, count + 1)]
        numbered = Axis(self.name + ", as a number", span, ticks)
        self._plot = Plot(numbered, upright)
        self._unnumbered = Plot(replace(numbered, title=self.name, ticks=[]), upright)

    def panel(self, codes: Array, freed: float, shown: float) -> Panel:
        """As they are `freed`, the line's pieces part and each settles on its level's mean."""
        coded, rows = self.coded, self.rows
        points = np.column_stack([codes[coded.level_of[rows]] + self._jitter, coded.y[rows]])
        ends = codes[:, None] + blend(0.5, 0.36, freed) * np.array([-1, 1])
        if not freed:
            ends = self._plot.across.span[None]
        heights = coded.heights(codes, ends)
        heights = blend(heights, coded.means[:, None] * np.ones(2), freed)
        pieces = np.stack([ends, heights], axis=-1)
        fit = Line(pieces, 7.0, role="fit", opacity=shown, key="fit")
        means = np.column_stack([codes, coded.means])
        marks = [
            Dots(points, 1.5 * dot_radius(len(rows)), role="y", opacity=0.8 * shown, key="points"),
            replace(fit, role="background", width=12.0),
            fit,
            Dots(means, 16.0, role="background", opacity=shown),
            Dots(means, 12.0, opacity=shown, key="means"),
            *(
                Label(
                    name, np.array([code, self._top]), ABOVE, MEDIUM, opacity=shown, key=str(name)
                )
                for name, code in zip(self.levels, codes, strict=True)
            ),
        ]
        notes = [
            Note(as_text("large dots are means; small ones are spread sideways"), shown),
            *sample_notes(len(rows), len(coded.y), shown),
        ]
        return self._plot.panel(
            "groups", MAIN, marks, notes, shown=shown, becoming=self._unnumbered, share=freed
        )


def _short(name: str) -> Text:
    return as_text(shortened([name])[name])
