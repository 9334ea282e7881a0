"""A table, and X built from it one kind of column at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from geometry.design.origins import KINDS, Kind
from scenes.stage.marks import Arrow, Line, Mark
from scenes.stage.panels.design_plan import REST, WIDTH, DesignPlan
from scenes.stage.panels.slate import (
    RIGHT,
    Writing,
    band,
    brackets,
    clipped,
    faded,
    staggered,
)
from scenes.stage.panels.table import PITCH, TOP, Written, middles, row_middle
from scenes.stage.shapes import Box
from scenes.stage.text import Text, text
from scenes.stage.tween import blend, early, ease, late
from scenes.stage.typeset import typeset

HEIGHT, FIRST_ZOOM, REMARK_EM, MOST_LINKS = 700.0, 1.3, 40.0, 3


class DesignMatrix:
    """With no plain number among the terms, a transform enters as one and is changed in place."""

    def __init__(self, plan: DesignPlan) -> None:
        self.plan, places, style = plan, plan.places, plan.style
        self.table = {name: plan.source(name).at(x, style) for name, x in places.table.items()}
        self.columns = {j: plan.column(j).at(x, style) for j, x in places.matrix.items()}
        self.by_kind = {
            kind: [j for j in plan.shown if plan.origins.columns[j].kind == kind] for kind in KINDS
        }
        self.stand_ins: dict[int, Written] = {}
        if not self.by_kind["number"]:
            by_source = {plan.sources(j): j for j in reversed(self.by_kind["transform"])}
            for (name, *others), j in by_source.items():
                if not others and plan.source(name).align == RIGHT:
                    copy = replace(plan.source(name), role="column")
                    self.stand_ins[j] = copy.at(places.matrix[j], style)
            self.by_kind["number"] = sorted(self.stand_ins)
        self.kinds = [kind for kind in KINDS if self.by_kind[kind]]
        # Without the dots, a row of a level that is not shown would pass for the reference.
        hides_levels = any(plan.origins.columns[j].category for j in plan.hidden)
        self._cut_at: Kind = (
            "category" if hides_levels and "category" in self.kinds else self.kinds[-1]
        )
        self.bottom = max(each.box.bottom for each in self.table.values())
        self._edges = self._around(*self.table.values())

    @cached_property
    def window(self) -> Box:
        """The part of the page that is shown: less of it, and so larger, if the table is small."""
        right = max(self._around(*self.columns.values()).right, self.plan.places.y)
        width = min(max(2 * (right + 120) - WIDTH, WIDTH * (self.bottom + 200) / HEIGHT), WIDTH)
        height = HEIGHT * width / WIDTH
        top = min(self.bottom + 200 - height, 0) / 2
        return Box((WIDTH - width) / 2, top, (WIDTH + width) / 2, top + height)

    def table_marks(self, shown: float, aside: float) -> Iterator[Mark]:
        """It starts larger, in the middle of the page."""
        edges, lead = self._edges, self._edges.centre[0]
        zoom = blend(min(FIRST_ZOOM, self.window.width / edges.width), 1.0, aside)
        shift = blend(WIDTH / 2, lead, aside) - zoom * lead
        rules = [[(edges.left, y), (edges.right, y)] for y in (TOP - 2, edges.bottom + 2)]
        yield Line(zoom * np.array(rules) + (shift, 0), 2, role="muted", opacity=clipped(3 * shown))
        for index, column in enumerate(self.table.values()):
            opacity = staggered(shown, index, len(self.table), 2)
            yield from faded([each.scaled(zoom).moved(shift) for each in column.writings], opacity)

    def frame(self, built: Mapping[Kind, float], opacity: float) -> Iterator[Mark]:
        """The brackets, which open as far as the columns so far need."""
        whole = self._around(*self.columns.values(), *self.stand_ins.values())
        right = edge = whole.left + 60
        for kind in self.kinds:
            columns = [self.columns[j] for j in self.by_kind[kind]]
            reach = (
                whole.right
                if kind in (self._cut_at, self.kinds[-1])
                else self._around(*columns).right
            )
            right += max(reach - edge, 0) * ease(4 * built[kind])
            edge = max(edge, reach)
        yield brackets(whole._replace(right=right), opacity)
        em, middle = 1.4 * self.plan.style.em, whole.centre[1]
        yield Writing(text("$X$ ="), whole.left - 0.25 * em, middle, em, RIGHT, opacity=opacity)

    def arrivals(self, built: Mapping[Kind, float]) -> list[Mark]:
        """The columns that are in X, and over them those on their way."""
        still: list[Mark] = []
        moving: list[Mark] = []
        progress = {
            (kind, j): staggered(built[kind], index, len(columns))
            for kind, columns in self.by_kind.items()
            for index, j in enumerate(columns)
        }
        for (kind, j), share in progress.items():
            is_replaced = kind == "number" and progress.get(("transform", j))
            if share and not is_replaced:
                (still if share == 1 else moving).extend(self._arriving(kind, j, share))
        if REST in self.columns:
            still += faded(self.columns[REST].writings, late(built[self._cut_at]))
        return still + moving

    def highlights(self, kind: Kind, opacity: float) -> Iterator[Mark]:
        """The columns of this kind, what they are made from, and arrows from one to the other."""
        if opacity <= 0:
            return
        links: dict[tuple[float, ...], list[float]] = {}
        lit: dict[float, Written] = {}
        for j in self.by_kind[kind]:
            sources, target = self._sources(j), self._target(kind, j)
            lit |= {each.middle: each for each in sources}
            links.setdefault(tuple(each.middle for each in sources), []).append(target.middle)
            yield band(target.with_name, "column", 0.16 * opacity)
        yield from (band(each.with_name, "ink", 0.09 * opacity) for each in lit.values())
        for depth, (starts, ends) in enumerate(list(links.items())[:MOST_LINKS]):
            if starts:
                yield from self._link(starts, ends, depth, opacity)

    def outlines(self, column: int, rows: list[int], opacity: float) -> Iterator[Mark]:
        """Round these rows of the column, or of all its category's, and of what they come from."""
        origins = self.plan.origins.columns
        same = [j for j in self.plan.shown if origins[j].category and origins[j] == origins[column]]
        targets = [self.columns[j] for j in same or [column]]
        boxes = [self._around(*targets), *map(self._around, self._sources(column))]
        for box, row in product(boxes, rows):
            top, bottom = row_middle(row) - 0.43 * PITCH, row_middle(row) + 0.43 * PITCH
            corners = band(Box(box.left + 7, top, box.right - 7, bottom), "ink", 1).points
            yield Line(np.vstack([corners, corners[:1]]), 2.2, opacity=0.8 * opacity)

    def remark(self, words: Text, column: int, opacity: float) -> Writing:
        """Under the column, as far as the page allows."""
        em = min(REMARK_EM, self.window.width / typeset(words).width)
        half = em * typeset(words).width / 2
        x = min(max(self.columns[column].middle, self.window.left + half), self.window.right - half)
        return Writing(
            words, x, self.bottom + (140 if self._sources(column) else 50), em, opacity=opacity
        )

    def _sources(self, column: int) -> list[Written]:
        factors = [self.columns[k] for k in self.plan.factors(column) if k in self.columns]
        return factors or [self.table[name] for name in self.plan.sources(column)]

    def _target(self, kind: Kind, column: int) -> Written:
        return (kind == "number" and self.stand_ins.get(column)) or self.columns[column]

    def _arriving(self, kind: Kind, column: int, progress: float) -> Iterator[Mark]:
        target, sources = self._target(kind, column), self._sources(column)
        if progress == 1:
            yield from target.writings
        elif kind == "ones":
            for index, writing in enumerate(target.writings):
                yield from faded([writing], staggered(progress, index, len(target.writings), 2))
        elif kind == "transform" and column in self.stand_ins:
            old = self.stand_ins[column]
            for index, pair in enumerate(zip(old.cells, target.cells, strict=True)):
                share = staggered(progress, index, len(old.cells), 3)
                yield from faded(pair[:1], early(share)) + faded(pair[1:], late(share))
            yield from faded(old.name, early(progress)) + faded(target.name, late(progress))
            yield from target.dots
        else:
            yield from self._flying(sources, column, target, kind, progress)

    def _flying(
        self, sources: list[Written], column: int, target: Written, kind: Kind, progress: float
    ) -> Iterator[Mark]:
        """Copies of the sources go along their rows, stop side by side and become the target."""
        travelled, turned = ease(progress / 0.55), clipped((progress - 0.7) / 0.3)
        em = self.plan.style.cell_em
        widths = [max(cell.length for cell in source.cells) for source in sources]
        span = sum(widths) + em * (len(widths) - 1)
        stops = middles(widths, min(target.middle - span / 2, self.window.right - span - em), em)
        shifts = [
            travelled * (stop - each.middle) for stop, each in zip(stops, sources, strict=True)
        ]
        # A card behind each copy keeps it legible as it passes over other columns.
        covering = 0.94 * clipped(12 * progress) * (1 - turned)
        for source, width, shift in zip(sources, widths, shifts, strict=True):
            x, half = source.middle + shift, (width + em) / 2
            yield band(Box(x - half, TOP + 3, x + half, self.bottom - 3), "background", covering)
        for row, cell in enumerate(target.cells):
            # Into an indicator go only the rows of its own level.
            is_copied = kind != "category" or self.plan.X[row, column]
            copies = [s.cells[row].moved(shift) for s, shift in zip(sources, shifts, strict=True)]
            if kind == "number":
                yield from faded([replace(copies[0], role="column")], clipped(12 * progress))
                continue
            if kind == "interaction" and self.plan.factors(column):
                gaps = [stop + (width + em) / 2 for stop, width in zip(stops, widths, strict=True)]
                signs = [Writing(text("×"), x, cell.y, em) for x in gaps[:-1]]
                copies += faded(signs, travelled**8)
            yield from faded(copies if is_copied else [], clipped(12 * progress) * early(turned))
            yield from faded([cell], late(turned))
        yield from faded(target.name + target.dots, clipped(4 * progress))

    def _link(
        self, starts: tuple[float, ...], ends: list[float], depth: int, opacity: float
    ) -> Iterator[Mark]:
        top, low, aside = self.bottom + 14, self.bottom + 56 + 22 * depth, -14 * depth
        stubs = np.array([[(x + aside, top), (x + aside, low), (max(ends), low)] for x in starts])
        yield Line(stubs, 3.0, role="muted", opacity=opacity)
        for x in ends:
            yield Arrow(np.array([x, low]), np.array([x, top]), 3.0, role="muted", opacity=opacity)

    def _around(self, *columns: Written) -> Box:
        box = Box.around(np.array([column.box for column in columns]))
        return box.inset(-14, 0, -14, 0)
