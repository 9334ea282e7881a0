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
from scenes.stage.page import MAIN
from scenes.stage.panels.heading import Heading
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
from scenes.stage.text import Text, as_text
from scenes.stage.tween import blend
from scenes.stage.views import FlatView
from scenes.stage.wording import counted, narrowed

# The share of the x axis that is added for the lines' names.
ROOM_FOR_NAMES = 0.3
HEADING_HEIGHT = 56.0


class Groups:
    def __init__(self, model: Interaction, zeros: Sequence[float]) -> None:
        """The plot can widen to hold the `zeros`, and the fits that meet at them."""
        self.model, x, by = model, model.x, model.by
        self.response, self.x_name, self.by_name = narrowed(
            [model.data.response, x.name, by.name], 7.5
        )
        self.levels = narrowed([_told(level, by.name) for level in by.levels], 5.5)
        by_size = np.argsort(-np.bincount(by.values.astype(int)), kind="stable").tolist()
        self.drawn = list(dict.fromkeys([0, model.featured, *by_size]))[:KINDS]
        members = np.flatnonzero(np.isin(by.values, self.drawn))
        self.rows = members[sample(len(members))]
        self._notes = [
            *[Note(as_text(f"{KINDS} of the {len(by.levels)} groups"))] * (len(by.levels) > KINDS),
            *sample_notes(len(self.rows), len(members), 1.0),
        ]
        self.reach = np.array([min(x.ends[0], *zeros), max(x.ends[1], *zeros)])
        fits = [model.additive, model.fit.beta]
        pinched = [(model.without_main_effect(z), z) for z in np.linspace(zeros[0], zeros[-1], 15)]
        self.plot = self._plot(x.ends, [(beta, x.ends[0]) for beta in fits])
        self._wide = self._plot(self.reach, [(model.fit.beta, self.reach[0]), *pinched])
        own = {group: x.values[by.values == group] for group in self.drawn}
        self.compared = np.sort(np.concatenate([own[0], own[model.featured]]))[[0, -1]]
        self._seen = {group: (values.min(), values.max()) for group, values in own.items()}
        self.digits = digits_for([model.gap(beta, end) for beta in fits for end in x.ends])

    def panel(
        self,
        beta: Array,
        extra: Iterable[Mark],
        *,
        entered: float,
        paired: float,
        widened: float,
        product: float,
        main_effect: float,
    ) -> Panel:
        """The groups enter in turn. `paired` dims all but the two whose gap is measured."""
        marks: list[Mark] = []
        for kind in reversed(range(len(self.drawn))):
            shown = float(np.clip(entered * len(self.drawn) - kind, 0, 1))
            marks += self._group(beta, kind, shown, paired * (kind > 1), widened)
        terms = [
            (as_text(self.x_name), 1.0),
            (as_text(f"  +  {self.by_name}"), blend(0.15, 1.0, main_effect)),
            (as_text(f"  +  {self.x_name} × {self.by_name}"), product),
        ]
        marks += [*extra, Heading(terms, HEADING_HEIGHT + 14, role="column")]
        panel = self.plot.panel(
            "groups", MAIN, marks, self._notes, becoming=self._wide, share=widened
        )
        assert isinstance(panel.view, FlatView)
        left, top, right, bottom = panel.view.margins
        view = replace(panel.view, margins=(left, top + HEADING_HEIGHT, right, bottom))
        return replace(panel, view=view)

    def gap(self, beta: Array, x: float, name: str, opacity: float) -> Iterator[Mark]:
        """A bar from the reference's line to the featured one, with its signed length."""
        heights = self.model.heights(beta, x, np.array([0, self.model.featured]))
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
        reach = blend(model.x.ends, self.reach, widened)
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
        name = as_text(self.levels[group])
        yield Label(name, line[3], RIGHT, 38.0, 28.0, role="fit", opacity=opacity, key=key)

    def _cap(self, ends: Array, kind: int) -> float:
        """Past the points, and staggered, so that two lines that coincide both show."""
        return float(ends[1] + (0.07 + 0.08 * kind / len(self.drawn)) * np.ptp(ends))

    def _plot(self, ends: Array, fits: Sequence[tuple[Array, float]]) -> Plot:
        """Holds the points, the lines' caps, and the lines at one more x for each fit."""
        model, held = self.model, []
        for beta, x in fits:
            at = np.array([[x], [ends[1]], [self._cap(ends, len(self.drawn) - 1)]])
            held += [model.heights(beta, at, np.array(self.drawn)), model.adjusted(beta, self.rows)]
        heights = np.concatenate(held, axis=None)
        across = Axis.around(self.x_name, ends, 0.07, 20)
        span = across.span + np.array([0, ROOM_FOR_NAMES * np.ptp(ends)])
        title = ", ".join(filter(None, [self.response, adjustment(model)]))
        return Plot(replace(across, span=span), Axis.around(title, heights, 0.04))


def _told(level: str, name: str) -> str:
    """A bare number would read as a value on the plot."""
    return level if level[:1].isalpha() or level.startswith(name) else f"{name} {level}"


def adjustment(model: Interaction) -> str:
    names = narrowed(
        [model.data.names[j] for j in model.others[:3]], 16 / max(len(model.others[:2]), 1)
    )
    others = " and ".join(names) if len(names) < 3 else counted(len(model.others), "other column")
    return f"adjusted for {others}" * bool(names)
