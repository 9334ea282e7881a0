"""A small bowl whose floor can be seen from straight above, as a map of the coefficients."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from geometry import LineFit
from geometry.arrays import Array
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import ticks
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch, Segment
from scenes.stage.page import SMALL, Place
from scenes.stage.panels.bowl import FLOOR, HEIGHT, Bowl
from scenes.stage.panels.paraboloid import RING_RADII
from scenes.stage.text import as_text, text
from scenes.stage.tween import blend, late
from scenes.stage.typeset import typeset
from scenes.stage.views import SolidView
from scenes.stage.wording import COEFFICIENTS

STANDING, OVERHEAD = Camera(-100.0, 38.0), Camera(-90.0, 90.0)
# Where the axes cannot share a scale, the map is this much wider than it is tall.
WIDER = 1.4
# The ems that the numbers along the near edge may fill.
ACROSS = 9.0


class Basin(Bowl):
    """β₀ runs across the page and β₁ away from the viewer."""

    def __init__(self, line: LineFit, radius: float, also: Array) -> None:
        """One ring is for every Xβ this far from ŷ. The floor holds the rings around `also` too."""
        super().__init__(line, (radius / RING_RADII[2]) ** 2)
        units = self.units if self.is_to_scale else self.units * (1, WIDER)
        self.scales = np.append(1 / units, 2.0 * HEIGHT / self.top)
        centres = np.array([self.best, also])
        self._first, self._both = (
            np.array([held.min(axis=0), held.max(axis=0)]) + np.outer([-FLOOR, FLOOR], self.halves)
            for held in (centres[:1], centres)
        )
        spans = self._first.T + np.outer(0.1 * self.halves, [1, -1])
        across = ticks(spans[0], 4, ACROSS)
        fit_side_by_side = sum(typeset(label).width for _, label in across) < 0.75 * ACROSS
        self._numbers = [across if fit_side_by_side else across[:1], ticks(spans[1], 3)]

    def showing(self, line: LineFit) -> Self:
        """The same axes, under the bowl of another outcome."""
        other = copy(self)
        other.line, other.loss, other.best = line, line.fit.loss, line.fit.beta
        other.top = other.loss.minimum + self.depth
        return other

    def view(
        self, marks: Iterable[Mark], place: Place, *, shown: float, overhead: float, widened: float
    ) -> Panel:
        (left, near), (right, far) = blend(self._first, self._both, widened)
        corners = self.above([[left, far], [left, near], [right, near], [right, far]], 0)
        rim = self.above(self._ring(1.0), self.top * (1 - overhead))
        widest = max(typeset(label).width for _, label in self._numbers[1])
        margins = (SMALL * widest + 24, 56.0, 10.0, 104.0)
        camera = blend(STANDING, OVERHEAD, overhead)
        view = SolidView(camera, np.vstack([corners, rim]), self.scales, margins)
        drawn = [*self._map_axes(corners, shown), *marks] if shown > INVISIBLE else []
        notes = [Note(as_text("one axis for each coefficient"), shown)]
        notes += [Note(as_text("each with its own scale"), shown)] * (not self.is_to_scale)
        return Panel("bowl", place, view, drawn, notes)

    def standing(self, beta: Array, opacity: float) -> Iterator[Mark]:
        """The bowl itself, and the candidate's loss on it."""
        foot, ball = self.above(beta, 0), self.above(beta)
        yield from self.surface(0.8 * opacity, 0.6)
        yield Segment(foot, ball, 3.5, dashed=True, role="residual", opacity=opacity)
        yield Dots(ball, 12.0, role="residual", opacity=opacity, key="on bowl")
        yield Label(text("$L$"), ball, UP, MEDIUM + 6, opacity=opacity, key="loss")

    def contours(self, opacity: float) -> list[Mark]:
        return [replace(mark, opacity=0.36 * opacity) for mark in self.level_ellipses(1)]

    def level(self, betas: Array, opacity: float, standing: float) -> Iterator[Mark]:
        """A path of equal loss, on the floor and on the bowl."""
        yield Line(self.above(betas[None], 0), 5.0, opacity=opacity, key="levels")
        yield Line(self.above(betas), 3.5, opacity=0.8 * opacity * standing, key="on bowl")

    def points(self, beta: Array, opacity: float, best: float, found: float) -> Iterator[Mark]:
        """The candidate and the best β, which share a name once it is `found`."""
        foot, bottom = self.above(beta, 0), self.above(self.best, 0)
        right = np.eye(3)[0] / self.scales
        yield Dots(bottom, 7.0, role="fit", opacity=best, key="best")
        yield Dots(foot, 12.0, role="fit", opacity=opacity, key="candidate")
        yield Label(text("$β$"), foot, right, opacity=opacity * late(1 - found), key="β")
        yield Label(text("$β̂$"), bottom, -right, opacity=best, key="β̂")

    def _map_axes(self, corners: Array, opacity: float) -> Iterator[Mark]:
        far, near, right, _ = corners
        yield Patch(corners, role="column", opacity=0.07 * opacity)
        for axis, (end, term) in enumerate(zip((right, far), self.line.terms, strict=True)):
            away = -np.eye(3)[1 - axis] / self.scales
            yield Segment(near, end, 2.0, role="muted", opacity=opacity)
            at, side, gap = (end, end - near, 17.0) if axis else ((near + end) / 2, away, 62.0)
            name, key = COEFFICIENTS[term], f"axis {axis}"
            yield Label(name, at, side, MEDIUM + 6, gap, opacity=opacity, key=key)
            for value, label in self._numbers[axis]:
                at = np.where(np.arange(3) == axis, value, near)
                yield Dots(at, 3.0, role="muted", opacity=opacity)
                yield Tag(label, at, away, role="muted", opacity=opacity, key="tick")
