"""Equations, line under line, whose terms travel from each form to the next."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from scenes.stage.frame import Panel
from scenes.stage.marks import Line, Mark
from scenes.stage.page import SMALL, Page, Place
from scenes.stage.panels.slate import LEFT, Slate, Writing, band, clipped, faded, turning
from scenes.stage.shapes import Box, Shape
from scenes.stage.text import text
from scenes.stage.tween import blend, early, late
from scenes.stage.typeset import typeset
from scenes.stage.views import Lens

WIDTH, PITCH, ROWS, EM, REMARK_EM, INSET = 850.0, 138.0, 5, 54.0, 31.0, 12.0
CANCEL = "/"
SPACED = {"=": 0.3, "−": 0.22}


@dataclass(frozen=True, eq=False)
class Detail(Mark):
    """Writing that gives way to something `brief` where a small page would make it unreadable."""

    full: Sequence[Mark]
    em: float
    """Of the smallest type in it."""
    brief: Sequence[Mark] = ()
    least: float = 0.0

    def on(self, page: Page) -> Self:
        full, brief = ([mark.on(page) for mark in each] for each in (self.full, self.brief))
        return replace(self, full=full, brief=brief, least=SMALL)

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        for mark in self.full if self.em * lens.matrix[0, 0] >= self.least else self.brief:
            yield from mark.shapes(lens)


class Equation(NamedTuple):
    """One line, in the forms that it takes in turn.

    A form is terms with spaces between. A term comes from the term of the same name in the form
    before, or from those listed after `<`. `#` tells twins apart: "Xᵀ y − Xᵀ#2<Xᵀ X β̂<β".
    A form that starts with `/` first strikes out the terms that it does without.
    """

    remark: str
    forms: Sequence[str]
    equals_at: float = 0.487
    """Where its first equals sign stands, as a share of the width."""


class _Form(NamedTuple):
    row: int
    terms: dict[str, Writing]
    sources: dict[str, list[str]]
    cancels: bool = False


class Derivation:
    def __init__(self, equations: Sequence[Equation], place: Place) -> None:
        self.place = place
        self._forms = [
            _set(form, row, equation.equals_at)
            for row, equation in enumerate(equations)
            for form in equation.forms
        ]
        # For each row, how many forms have been written once it is finished.
        self._ends = {form.row: count for count, form in enumerate(self._forms, 1)}
        self._remarks = [
            Writing(text(each.remark), INSET, (row + 0.5) * PITCH, REMARK_EM, LEFT, role="muted")
            for row, each in enumerate(equations)
        ]

    def panel(self, written: float, erased: float = 0.0, scrolled: float = 0.0) -> Panel:
        """So many forms are `written`, so many rows `erased`, and the rest `scrolled` up."""
        marks, remarks = (
            [shown for row, mark in each for shown in faded([mark], clipped(row + 1 - erased))]
            for each in (self._terms(written), self._named(written))
        )
        starts = [0, *self._ends.values()][:-1]
        reached = sum(clipped(written - start) for start in starts)
        top = max(reached - 1, 0) * PITCH
        lit = band(Box(0, top + 20, WIDTH, top + PITCH - 20), "ink", 0.06 * min(reached, 1))
        view = Slate.of(Box(0, scrolled * PITCH, WIDTH, (scrolled + ROWS) * PITCH))
        return Panel("derivation", self.place, view, [lit, *marks, Detail(remarks, REMARK_EM)])

    def _terms(self, written: float) -> Iterator[tuple[int, Mark]]:
        done = math.floor(written)
        standing = {form.row: form for form in self._forms[:done]}
        if share := written - done:
            new = self._forms[done]
            old = self._forms[done - 1] if done else _Form(-1, {}, {})
            standing.pop(new.row, None)
            yield from ((new.row, term) for term in _between(old, new, share))
        for row, form in standing.items():
            yield from ((row, term) for term in form.terms.values())

    def _named(self, written: float) -> Iterator[tuple[int, Mark]]:
        for row, end in self._ends.items():
            named = late(clipped(written - end + 1))
            yield from ((row, remark) for remark in faded([self._remarks[row]], named))


def _between(old: _Form, new: _Form, share: float) -> Iterator[Mark]:
    uses = Counter(source for sources in new.sources.values() for source in sources)
    lost = [term for name, term in old.terms.items() if old.row == new.row and not uses[name]]
    if new.cancels:
        first, last, struck, share = lost[0], lost[-1], 1 - early(share), late(share)
        ends = np.array([[first.x, first.y + 0.3 * EM], [last.x + last.length, last.y - 0.4 * EM]])
        ends[1] = blend(ends[0], ends[1], struck)
        yield Line(ends, 4.0, opacity=min(clipped(8 * struck), early(share)))
    yield from faded(lost, early(share))

    origins = {
        name: [old.terms[source] for source in sources if source in old.terms]
        for name, sources in new.sources.items()
    }
    trips = {
        name: (sources[0].middle, new.terms[name].middle)
        for name, sources in origins.items()
        if len(sources) == 1
    }
    for name, term in new.terms.items():
        sources = origins[name]
        if name in trips and uses[new.sources[name][0]] > 1 and sources[0].text != term.text:
            # One of several that unfold from one term.
            moving = faded([term.towards(sources[0], 1 - share)], share)
        else:
            moving = turning(sources, term, share, late(share) if sources else share)
        hop = _hop(trips[name], trips.values()) if name in trips else 0.0
        # On the way to a new line, only below is there room.
        lift = (hop if old.row == new.row else -abs(hop)) * math.sin(math.pi * share)
        is_copy = old.row != new.row or any(uses[s] > 1 for s in new.sources[name] if s != name)
        opacity = clipped(6 * share) if is_copy else 1.0
        yield from faded([each.moved(0, -lift) for each in moving], opacity)


def _hop(trip: tuple[float, float], trips: Iterable[tuple[float, float]]) -> float:
    """The faster of two terms that cross passes over going right, and under going left."""
    start, end = trip
    passed = [abs(b - a) for a, b in trips if (a - start) * (b - end) < 0]
    return math.copysign(0.75 * EM, end - start) if passed and abs(end - start) > max(passed) else 0


def _set(form: str, row: int, equals_at: float) -> _Form:
    terms, sources, pen = {}, {}, 0.0
    for token in form.removeprefix(CANCEL).split():
        name, _, origin = token.partition("<")
        notation = name.partition("#")[0]
        words, space = text(f"${notation}$"), EM * SPACED.get(notation, 0.02)
        terms[name] = Writing(words, pen + space, (row + 0.5) * PITCH, EM, LEFT, key=f"line {row}")
        sources[name] = (origin or name).split(",")
        pen += EM * typeset(words).width + 2 * space
    indent = min(equals_at * WIDTH - terms["="].x, WIDTH - INSET - pen)
    terms = {name: term.moved(indent) for name, term in terms.items()}
    return _Form(row, terms, sources, form.startswith(CANCEL))
