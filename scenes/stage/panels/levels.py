"""Three levels of a category: their indicators as arrows, and their heights over a baseline."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geometry.arrays import Array, angle_between, length, unit
from geometry.design import load
from geometry.recoding import Levels
from scenes.stage.digits import largest, number
from scenes.stage.frame import Note, Numbers, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label, Tag
from scenes.stage.marks import Angle, Arrow, Dots, Line, Mark, Patch
from scenes.stage.page import MAIN, SIDE, SMALL, Place
from scenes.stage.panels.basis import ORIGIN, Basis, round_factor
from scenes.stage.panels.formula_bar import WHOLE_DEGREES, combination, three_digits
from scenes.stage.panels.plot import (
    ABOVE,
    DOWN,
    RIGHT,
    Axis,
    Plot,
    dot_radius,
    sample,
    sample_notes,
)
from scenes.stage.panels.readouts import Row
from scenes.stage.panels.slate import faded
from scenes.stage.text import Text, as_text, text, unbroken
from scenes.stage.tween import early
from scenes.stage.views import FlatView
from scenes.stage.wording import LONGEST_FORMULA, counted, narrowed, shortened

MISSIONS = (
    "duration_minutes ~ center(resources_used) + center(team_size)"
    ' + C(mission_type, Treatment(reference="survey"))'
)
TABLE_ROWS = 6
_COLUMN = np.array([[-0.25, 0.1], [0.25, 0.1], [0.25, -TABLE_ROWS], [-0.25, -TABLE_ROWS]])


def missions() -> Levels:
    levels = Levels.find(load("missions", MISSIONS))
    assert levels
    return levels


class LevelPlot:
    """The intercept is a baseline, and each level's coefficient is its step from there."""

    def __init__(self, levels: Levels) -> None:
        self.levels, data = levels, levels.data
        is_coded = not all(name[:3].isalpha() and len(name) > 1 for name in levels.names)
        names = [f"{levels.category.name} " * is_coded + name for name in levels.names]
        self.names = [as_text(name) for name in narrowed(names, 6.5)]
        self.response = shortened([data.response])[data.response]
        self.digits = three_digits(float(np.ptp(levels.heights)))
        groups, heights = levels.points()
        rows = sample(len(groups))
        spread = np.random.default_rng(0).uniform(-0.3, -0.08, len(rows))
        self._points, self._count = (
            np.column_stack([groups[rows] + spread, heights[rows]]),
            len(groups),
        )
        across = Axis(
            Text(), np.array([-0.5, 2.5]), list(enumerate(map(as_text, narrowed(names, 4.4))))
        )
        title = self.response + ", adjusted" * (len(levels.terms) > 1)
        # Of the two ways round, the one that ends on the reference most unlike the first.
        way = 1 if abs(levels.amounts(2)[0]) > abs(levels.amounts(1)[0]) else -1
        self.turns = way * np.linspace(0, 2, 17)
        baselines = [levels.heights[0] - levels.amounts(turn)[0] for turn in self.turns]
        self.plot = Plot(across, Axis.around(title, [*heights[rows], *baselines]))

    @property
    def data_line(self) -> Text:
        levels = self.levels
        formula = f"{self.response} ~ {' + '.join(levels.terms)}"
        parts = [
            as_text(shortened([formula], LONGEST_FORMULA)[formula]),
            unbroken(counted(len(levels.data.y), "observation")),
        ]
        if (count := len(levels.category.levels)) > 3:
            parts.append(unbroken(f"3 of {count} levels"))
        return as_text("  ·  ").join(parts)

    def numbers(self, amounts: Array) -> Numbers:
        return {
            "baseline": self.levels.heights[0] - amounts[0],
            **{f"level_{index}": amount for index, amount in enumerate(amounts)},
            "least_loss": self.levels.fit.loss.minimum,
        }

    def rows(self, opacity: float) -> list[Row]:
        loss = self.levels.fit.loss.minimum
        return [
            Row(0, "intercept $β₀$", "baseline", opacity, digits=self.digits),
            *(
                Row(1 + index, name, f"level_{index}", opacity, digits=self.digits)
                for index, name in enumerate(self.names)
            ),
            Row(4, "loss $‖r‖²$", "least_loss", opacity, digits=three_digits(loss)),
        ]

    def panel(
        self, amounts: Array, shown: float, measured: float = 1.0, tall: float = 0.0
    ) -> Panel:
        """A `tall` plot takes the room of the readouts too."""
        heights, at = self.levels.heights, np.arange(3.0)
        baseline = heights[0] - amounts[0]
        bars = np.stack([np.column_stack([at + side, heights]) for side in (-0.38, 0.3)], axis=1)
        steps = [np.array([[x + 0.14, baseline], [x + 0.14, top]]) for x, top in enumerate(heights)]
        ends = np.column_stack([self.plot.ranges[0], [baseline, baseline]])
        marks = [
            Dots(self._points, dot_radius(len(self._points)) * 0.8, role="y", key="points"),
            Line(ends, 3.0, opacity=measured, key="baseline"),
            Line(bars, 6.0, role="fit", key="heights"),
            *(Arrow(step[0], step[1], 4.0, opacity=measured, key="step") for step in steps),
            Label(
                text("$β₀$").coloured("ink"),
                ends[1],
                RIGHT,
                MEDIUM,
                opacity=measured,
                key="baseline",
            ),
        ]
        notes = sample_notes(len(self._points), self._count, shown)
        panel = self.plot.panel("levels", SIDE, faded(marks, shown), notes, shown=shown)
        return replace(panel, destination=Place("column"), travelled=tall)

    def table(self, shown: float) -> Panel:
        """The first rows of the three indicators, beside their sum."""
        rows = self.levels.indicators[:TABLE_ROWS]
        columns = [*zip(self.names, rows.T, strict=True), (text("$𝟏$"), rows.sum(axis=1))]
        marks: list[Mark] = []
        for x, (name, values) in enumerate(columns):
            marks.append(Tag(name, np.array([x, 0.3]), ABOVE, MEDIUM + 6, role="column"))
            marks.append(Patch(np.array([x, 0]) + _COLUMN, role="column", opacity=0.12))
            for row, value in enumerate(values):
                entry = number(value).coloured("ink" if value else "muted")
                marks.append(Tag(entry, np.array([x, -row], float), DOWN, MEDIUM + 6, key="entry"))
        for x, sign in enumerate("++="):
            marks.append(Tag(as_text(sign), np.array([x + 0.5, -2.5]), DOWN, LARGE + 10))
        note = Note(
            as_text(f"the first {len(rows)} of {len(self.levels.indicators):,} rows"), shown
        )
        view = FlatView(np.array([[-0.6, 3.6], [-TABLE_ROWS - 0.3, 1.4]]))
        return Panel("indicators", MAIN, view, faded(marks, shown), [note])


class Indicators:
    """The three arrows, of which the two that are the basis are drawn solid."""

    def __init__(self, plot: LevelPlot) -> None:
        self.plot, levels = plot, plot.levels
        self.levels, self.y = levels, levels.at(0).y
        self.factor = round_factor(0.9 * length(self.y) / largest(map(length, levels.arrows)))
        self.arrows = self.factor * levels.arrows
        self.angles = [angle_between(self.arrows[j - 1], self.arrows[j]) or 0.0 for j in range(3)]
        corners = [pair.beta[0] * pair.columns[0] for pair in map(levels.at, plot.turns)]
        self.basis = Basis([self.y], [*self.arrows, *corners], None)

    def panel(self, turn: float, *, shown: float, grown: float, chosen: float) -> Panel:
        pair, basis = self.levels.at(turn), self.basis
        marks = [
            *basis.fit(self.y, text("$y$")),
            *faded(self._angles(), grown**4 * early(chosen)),
            *self._three(grown, chosen),
            *faded(
                (
                    Arrow(ORIGIN, self.factor * column, role="column", key=f"basis {index}")
                    for index, column in enumerate(pair.columns)
                ),
                chosen,
            ),
            *basis.route(pair.beta[0] * pair.columns[0], pair.fitted, chosen),
        ]
        parts = [text("$𝟏$ and the other columns projected out")]
        if self.factor != 1:
            parts.append(text("indicators ×{times}", times=number(self.factor)))
        notes = basis.notes(len(self.levels.data.y), 1.0, *parts)
        return basis.panel(marks, self.factor * pair.columns, notes, shown=shown)

    @property
    def total(self) -> Text:
        names = [name.coloured("column") for name in self.plot.names]
        return text("what is left:   {names} = 0", names=as_text(" + ").join(names))

    def formula(self, reference: int) -> Text:
        amounts, names = self.levels.amounts(reference), self.plot.names
        terms = [(amounts[j % 3], names[j % 3]) for j in (reference + 1, reference + 2)]
        return text("reference {name}:   ", name=names[reference % 3]) + combination(
            [(amount, self.plot.digits, name) for amount, name in terms]
        )

    def _angles(self) -> Iterator[Mark]:
        for index, angle in enumerate(self.angles):
            u, v = unit(self.arrows[index - 1]), unit(self.arrows[index])
            between = unit(u + v)
            yield Angle(ORIGIN, u, v, 46.0 + 9 * index)
            at = 0.06 * self.basis.size * between
            yield Label(WHOLE_DEGREES(angle), at, between, SMALL + 4, key=f"angle {index}")

    def _three(self, grown: float, chosen: float) -> Iterator[Mark]:
        for index, (name, arrow) in enumerate(zip(self.plot.names, self.arrows, strict=True)):
            solid, named = self.basis.arrow(f"level {index}", name, arrow, grown=grown)
            yield Arrow(ORIGIN, arrow, 4.0, True, role="muted", opacity=chosen, key=solid.key)
            yield from (*faded([solid], 1 - chosen), named)
