"""The column space as a grid, on which each β is an address."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, product
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from geometry import LineFit
from geometry.arrays import Array
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import number
from scenes.stage.frame import INVISIBLE, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch, Segment
from scenes.stage.panels.whole_space import WholeSpace
from scenes.stage.text import Text, as_text, text, unbroken
from scenes.stage.tween import blend
from scenes.stage.typeset import typeset
from scenes.stage.wording import COEFFICIENTS

# The first column runs across the page: seen from high up like a map, or low down beside y.
MAP, BESIDE = Camera(-90.0, 62.0), Camera(-82.0, 24.0)
# The least of the grid that is drawn, in arrows, on the side of ŷ and on the other.
AHEAD, BEHIND = np.array([4, 2]), np.array([-1, -1])
ROOM_FOR_NAME = np.array([0.0, 0, 0, 30])
EMS_OF_TICKS, MOST_TICKS_AWAY = 22.0, 6


class Lattice(WholeSpace):
    """A place is so many of each drawn arrow from the origin; whole numbers are on the grid."""

    longest_name = 17

    def __init__(self, line: LineFit) -> None:
        super().__init__(line)
        count = len(self.arrows)
        self._start = self.level * np.eye(count)[0]
        best = self.place_of(self.line.fit.beta)
        self._signs = np.where(best < -1e-9, -1.0, 1.0)
        ahead = np.maximum(AHEAD[:count], np.ceil(np.abs(best) + 0.4))
        self.ends = np.sort(self._signs * [BEHIND[:count], ahead], axis=0)
        self._w_place = self._signs * (-1, 1)[:count]
        self.w_weights = self._w_place * self.factors
        """The β that makes a further column, w, out of the others."""

    def towards_fit(self, *steps: float) -> Array:
        """The β that is so many arrows from the origin, counted towards ŷ."""
        return self.beta_of(self._signs * steps[: len(self.arrows)])

    def beta_of(self, place: ArrayLike) -> Array:
        return self._start + np.asarray(place) * self.factors

    def place_of(self, beta: Array) -> Array:
        return (beta - self._start) / self.factors

    def amounts(self, beta: Array, of_w: float) -> Array:
        """The coefficients that reach Xβ, given that w has this one."""
        return np.append(beta - of_w * self.w_weights, of_w)

    def view(
        self,
        marks: Iterable[Mark],
        camera: Camera,
        *,
        shown: float,
        axes: float,
        reach: float,
        room: float,
        numbered: float,
        height: float,
    ) -> Panel:
        """It draws back to `reach` along a line, then makes `room` for the grid and for y."""
        stretch = float(self.stretch**height)
        drawn_back = blend(0.4, 1.0, reach)
        first_line = self._points(self.ends * np.eye(len(self.arrows))[0])
        bounds = [self.origin, self.origin + self.arrows[0], blend(self.origin, self.y, height)]
        bounds += [blend(self.origin, end, drawn_back) for end in first_line]
        bounds += [blend(self.origin, corner, room) for corner in self._corners(self.ends)]
        # The axes lengthen with the grid, so that their names stand clear of it.
        grown = axes * drawn_back * (1 + 0.8 * room * self.line.is_plane)
        if self.has_axes:
            bounds += [blend(self.origin, end, grown) for end in self._axis_ends.reshape(-1, 3)]
        drawn = [*self._axes(grown, shown * axes), *marks, *self._origin(shown)]
        notes = self._notes(shown, stretch)
        if self.line.is_plane and self.words.x_meaning:
            # The first note names the second column, so it waits for it.
            notes[0] = notes[0]._replace(opacity=room)
        inset = blend(ROOM_FOR_NAME, self._room_for_numbers, min(1.0, 2 * numbered))
        return self.framed(drawn, camera, bounds, notes, room, stretch, inset)

    def entries(self, opacity: float) -> Iterator[Mark]:
        """The box whose sides are the first column's entries, if each has an axis."""
        if self.has_axes:
            basis = self.line.slice.basis
            yield from self._box((basis @ self.arrows[0])[:, None] * basis, "column", opacity)

    def grid(self, swept: Array, ruled: float) -> Iterator[Mark]:
        """Between two places: the first column's line, and the copies that it leaves behind."""
        width = min(1.0, float(np.ptp(swept[:, -1]))) * self.line.is_plane
        if width:
            corners = self._corners(swept)
            yield Patch(corners, role="column", opacity=0.12 * min(1.0, 8 * width), key="swept")
            yield Line(corners[[0, 1, 2, 3, 0]], 2.0, role="column", opacity=0.45 * width)
            for axis, opacity in enumerate([ruled, width]):
                rules = self._rules(swept, axis)
                yield Line(rules, 2.0, role="column", opacity=0.38 * opacity, key="grid")
        stops = self._points(self._whole(swept, 0)[:, None] * np.eye(len(self.arrows))[0])
        yield Dots(stops, 5.0, role="column", opacity=1 - width, key="grid")

    def sweeper(self, swept: Array, beta: Array, opacity: float) -> Line:
        """The multiples of the first column, carried along the second by the candidate."""
        places = np.tile(self.place_of(beta), (2, 1))
        places[:, 0] = swept[:, 0]
        opacity *= min(1.0, 4 * np.ptp(swept[:, 0]))
        return Line(self._points(places), 4.0, role="column", opacity=0.9 * opacity, key="swept")

    def name(self, opacity: float) -> Label:
        corners = self._corners(self.ends)
        anchor = corners[np.argmax(corners @ (1, -9, 0))]
        return self.label("floor", self.floor_label(1).text, anchor, -UP, "column", opacity)

    def numbering(self, opacity: float) -> Iterator[Mark]:
        """Each coefficient, along the near edge and the left one."""
        if opacity <= INVISIBLE:
            return
        near = self.ends[int(self.arrows[-1, 1] < 0), -1]
        edge = np.array([self.ends[0, 0], near])[: len(self.arrows)]
        outward = -np.eye(3)[1], -np.eye(3)[0]
        for axis, (term, ticks) in enumerate(zip(self.line.terms, self._ticks, strict=True)):
            own = np.arange(len(edge)) == axis
            for step, label in ticks:
                at = self._points(np.where(own, step, edge))
                yield Tag(label, at, outward[axis], 34.0, 22.0, opacity=opacity, key=f"{term} tick")
            middle = self._points(np.where(own, self.ends[:, axis].mean(), edge))
            name = COEFFICIENTS[term]
            yield Label(name, middle, outward[axis], gap=92.0, opacity=opacity, key=f"{term} axis")

    def route(self, beta: Array, of_w: float, opacity: float) -> Iterator[Mark]:
        """The way to Xβ, along one column after another."""
        own = np.diag(self.place_of(self.amounts(beta, of_w)[:-1]))
        stops = self._points(np.cumsum([0 * beta, *own, of_w * self._w_place], axis=0))
        for index, (start, end) in enumerate(pairwise(stops)):
            yield Segment(start, end, 5.0, dashed=True, opacity=opacity, key=f"leg {index}")

    def address(self, beta: Array, of_w: float, has_w: float, opacity: float) -> Iterator[Mark]:
        """The candidate's coefficients, whenever it is on a crossing of the grid."""
        place = np.append(self.place_of(beta), of_w)
        nearest = np.round(place)
        opacity *= max(0.0, 1 - 8 * np.abs(place - nearest).max()) * abs(2 * has_w - 1)
        values = self.amounts(self.beta_of(nearest[:-1]), nearest[-1])
        written = [number(v, f / 100) for v, f in zip(values, [*self.factors, 1], strict=True)]
        entries = as_text(", ").join(written if has_w > 0.5 else written[:-1])
        name, away = text("$β$ = ({entries})", entries=entries), self.at(beta) - self.origin
        yield Label(name, self.at(beta), away, MEDIUM + 6, role="fit", opacity=opacity, key="β")

    def w_arrow(self, grown: float) -> Iterator[Mark]:
        tip = self._points(self._w_place)
        arrow = self.arrow("w", self.origin, tip, "column", grown, 6.0)
        yield arrow
        name = text("$w$").coloured("column")
        yield self.label("w", name, arrow.end, tip - self.origin, "column", grown**2)

    @cached_property
    def w_spelt_out(self) -> Text:
        words = text("$w$").coloured("column") + " = "
        terms = list(zip(self._w_place, self._column_names, strict=True))[::-1]
        for index, (sign, (_, name)) in enumerate(terms):
            words += as_text((("", "−"), (" + ", " − "))[index][int(sign < 0)]) + name
        return unbroken(words)

    def _points(self, places: Array) -> Array:
        return self.origin + places @ self.arrows

    def _corners(self, ends: Array) -> Array:
        places = np.array(list(product(*ends.T)))
        return self._points(places[[0, 1, 3, 2]] if self.line.is_plane else places)

    def _whole(self, ends: Array, axis: int) -> Array:
        return np.arange(np.ceil(ends[0, axis]), np.floor(ends[1, axis]) + 1)

    def _rules(self, ends: Array, axis: int) -> Array:
        """Where this coefficient is a whole number of arrows."""
        steps = self._whole(ends, axis)[:, None, None]
        return self._points(np.where(np.arange(2) == axis, steps, ends))

    @cached_property
    def _ticks(self) -> list[list[tuple[float, Text]]]:
        every = []
        for axis, factor in enumerate(self.factors):
            steps = self._whole(self.ends, axis)
            labels = [number(self._start[axis] + step * factor, factor / 100) for step in steps]
            ems = len(steps) * (1 + max(typeset(label).width for label in labels))
            stride = ceil(len(steps) / MOST_TICKS_AWAY if axis else ems / EMS_OF_TICKS)
            every.append(
                [tick for tick in zip(steps, labels, strict=True) if tick[0] % stride == 0]
            )
        return every

    @cached_property
    def _room_for_numbers(self) -> Array:
        widths = [max(typeset(label).width for _, label in ticks) for ticks in self._ticks]
        return np.array([34 * widths[-1] + 70, 10, 17 * widths[0], 110])

    @cached_property
    def _axis_ends(self) -> Array:
        basis = self.line.slice.basis
        entries = basis @ self.arrows[0]
        longest = 1.15 * np.abs(self.ends[:, 0]).max() * np.abs(entries).max()
        reaches = longest * np.where(entries[:, None] < 0, (-0.7, 0.7), (-0.2, 1))
        # An axis that leads away from the viewer is drawn longer, to give its name room.
        seen = np.linalg.norm(basis @ self.first_camera.axes[:2].T, axis=1)
        reaches /= np.maximum(seen, 0.5)[:, None]
        return self.origin + reaches[..., None] * basis[:, None]

    def _clearest_camera(self, held: Array) -> Camera:
        return MAP
