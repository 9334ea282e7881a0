"""Groups of points, a line for each, and the gap between two of the lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.interaction import Interaction
from scenes.stage.cropping import clipped
from scenes.stage.digits import digits_for
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Line, Mark, Segment
from scenes.stage.page import Place
from scenes.stage.panels.formula_bar import Term
from scenes.stage.panels.markers import KINDS, Markers
from scenes.stage.panels.plot import (
    ABOVE,
    RIGHT,
    Axis,
    Plot,
    dot_radius,
    sample,
    sample_notes,
)
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text
from scenes.stage.tween import blend
from scenes.stage.typeset import typeset
from scenes.stage.wording import counted, narrowed

# In pixels: the type of the lines' names, and about how wide the plot is.
NAME_SIZE, WIDTH = 38.0, 1080.0
# Clear of the formula bar, as the plot has a title of its own.
PLACE = Place("main", Box(0, 0.135, 1, 1))


class Groups:
    def __init__(self, model: Interaction) -> None:
        """The plot holds the groups that are drawn, and can widen to hold the `zeros` too."""
        self.model, x, by = model, model.x, model.by
        self.response, self.x_name, self.by_name = narrowed(
            [model.data.response, x.name, by.name], 7.5
        )
        self.levels = narrowed([_told(level, by.name) for level in by.levels], 6.5)
        self.drawn = _drawn(model)
        members = np.flatnonzero(np.isin(by.values, self.drawn))
        self.rows = members[sample(len(members))]
        self._notes = [
            *[Note(as_text(f"{KINDS} of the {len(by.levels)} groups"))] * (len(by.levels) > KINDS),
            *sample_notes(len(self.rows), len(members), 1.0),
        ]
        self.ends = ends = np.array([x.values[members].min(), x.values[members].max()])
        # The model's own zero, and another that would have done as well.
        others = 0, np.clip(x.centre, *ends), *ends
        apart = next(zero for zero in others if abs(zero - x.zero) > np.ptp(ends) / 3)
        self.zeros = zeros = x.zero, float(apart)
        self.reach = np.array([min(ends[0], *zeros), max(ends[1], *zeros)])
        fits = [model.additive, model.fit.beta]
        pinched = [(model.without_main_effect(z), z) for z in np.linspace(zeros[0], zeros[-1], 15)]
        self.plot = self._plot(ends, [(beta, ends[0]) for beta in fits])
        self._wide = self._plot(self.reach, [(model.fit.beta, self.reach[0]), *pinched])
        own = {group: x.values[by.values == group] for group in self.drawn}
        self.compared = np.sort(np.concatenate([own[0], own[model.featured]]))[[0, -1]]
        self._seen = {group: (values.min(), values.max()) for group, values in own.items()}
        self.digits = digits_for([model.gap(beta, end) for beta in fits for end in ends])

    def panel(
        self,
        beta: Array,
        extra: Iterable[Mark],
        *,
        entered: float,
        paired: float,
        widened: float,
    ) -> Panel:
        """The groups enter in turn. `paired` dims all but the two whose gap is measured."""
        marks: list[Mark] = []
        for kind in reversed(range(len(self.drawn))):
            shown = float(np.clip(entered * len(self.drawn) - kind, 0, 1))
            marks += self._group(beta, kind, shown, paired * (kind > 1), widened)
        return self.plot.panel(
            "groups", PLACE, [*marks, *extra], self._notes, becoming=self._wide, share=widened
        )

    def terms(self, main_effect: float, product: float) -> list[Term]:
        x, by = (as_text(name, "column") for name in (self.x_name, self.by_name))
        return [
            Term(x),
            Term(as_text(" + ") + by, blend(0.15, 1.0, main_effect)),
            Term(as_text(" + ") + x + " × " + by, product),
        ]

    def gap(self, beta: Array, x: float, name: str, opacity: float) -> Iterator[Mark]:
        """A bar from the reference's line to the featured one, with its signed length."""
        heights = self.model.heights(beta, x, np.array([0.0, self.model.featured]))
        ends, gap = np.column_stack([[x, x], heights]), self.model.gap(beta, x)
        yield Segment(ends[0], ends[1], 8.0, opacity=opacity, key="gap")
        yield Markers(ends, 7.0, opacity=opacity)
        yield Label(
            self.signed(gap), ends[heights.argmax()], ABOVE, MEDIUM, opacity=opacity, key=name
        )

    def zero(self, x: float, widened: float, opacity: float) -> Iterator[Mark]:
        """Where x is counted from."""
        bottom, top = blend(self.plot.ranges, self._wide.ranges, widened)[1]
        ends = np.array([[x, bottom], [x, top]])
        yield Line(ends, 3.0, role="column", opacity=0.6 * opacity, key="zero")
        anchor, name = blend(ends[0], ends[1], 0.07), as_text("zero")
        yield Label(name, anchor, RIGHT, MEDIUM, role="column", opacity=opacity, key="zero")

    def signed(self, gap: float) -> Text:
        is_positive = gap > 0 and self.digits(gap) != self.digits(0)
        return as_text("+" * is_positive) + self.digits(gap)

    def _group(
        self, beta: Array, kind: int, shown: float, dimmed: float, widened: float
    ) -> Iterator[Mark]:
        model, group, opacity = self.model, self.drawn[kind], shown * (1 - 0.5 * dimmed)
        rows = self.rows[model.by.values[self.rows] == group]
        points = np.column_stack([model.x.values[rows], model.adjusted(beta, rows)])
        radius = 1.4 * dot_radius(len(self.rows))
        faint = shown * (1 - 0.7 * dimmed)
        yield Markers(points, radius, kind, role="y", opacity=faint, key=f"points {group}")
        reach = blend(self.ends, self.reach, widened)
        x = np.array([reach[0], *self._seen[group], self._cap(reach, kind)])
        line, key = np.column_stack([x, model.heights(beta, x, group)]), f"line {group}"
        ranges = blend(self.plot.ranges, self._wide.ranges, widened)
        # Beyond the group's own points, the line is dashed.
        for piece, width in (([1, 0], 3.5), ([2, 3], 3.5), ([1, 2], 6.0)):
            for start, end in clipped(line[None, piece], *ranges.T):
                yield Segment(start, end, width, width < 6, role="fit", opacity=opacity, key=key)
        # The group's marker caps its line, which saves a legend.
        yield Markers(line[3], 12.0, role="background", opacity=min(1.0, 3 * opacity))
        yield Markers(line[3], 12.0, kind, role="fit", opacity=opacity)
        name, named = as_text(self.levels[group]), shown * (1 - 0.15 * dimmed)
        yield Label(name, line[3], RIGHT, NAME_SIZE, 28.0, role="fit", opacity=named, key=key)

    def _cap(self, ends: Array, kind: int) -> float:
        """Past the points, and staggered, so that two lines that coincide both show."""
        return float(ends[1] + (0.07 + 0.08 * kind / len(self.drawn)) * np.ptp(ends))

    def _plot(self, ends: Array, fits: Sequence[tuple[Array, float]]) -> Plot:
        """Holds the points, the lines' caps, and the lines at one more x for each fit."""
        model, held = self.model, []
        for beta, x in fits:
            at = np.array([[x], [ends[1]], [self._cap(ends, len(self.drawn) - 1)]])
            held += [
                model.heights(beta, at, np.array(self.drawn, float)),
                model.adjusted(beta, self.rows),
            ]
        heights = np.concatenate(held, axis=None)
        across = Axis.around(self.x_name, ends, 0.07, 20)
        widest = max(typeset(as_text(self.levels[group])).width for group in self.drawn)
        share = (NAME_SIZE * widest + 60) / WIDTH
        reach = self._cap(ends, len(self.drawn) - 1) - across.span[0]
        span = across.span[0] + np.array([0, reach / (1 - share)])
        title = ", ".join(filter(None, [self.response, adjustment(model)]))
        return Plot(replace(across, span=span), Axis.around(title, heights, 0.04))


def _drawn(model: Interaction) -> list[int]:
    """The two that are compared, then the largest; of too many, those that lie near the two."""
    groups, pair = model.by.values.astype(int), [0, model.featured]
    sizes = np.bincount(groups)
    middles = np.bincount(groups, model.x.values) / sizes
    rank = np.abs(middles - middles[pair].mean()) if len(sizes) > KINDS else -sizes
    return list(dict.fromkeys([*pair, *np.argsort(rank, kind="stable").tolist()]))[:KINDS]


def _told(level: str, name: str) -> str:
    """A bare number would read as a value on the plot."""
    return level if level[:1].isalpha() or level.startswith(name) else f"{name} {level}"


def adjustment(model: Interaction) -> str:
    names = narrowed(
        [model.data.names[j] for j in model.others[:3]], 16 / max(len(model.others[:2]), 1)
    )
    others = " and ".join(names) if len(names) < 3 else counted(len(model.others), "other column")
    return f"adjusted for {others}" * bool(names)
