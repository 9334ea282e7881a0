"""The space of observations, with room for a circle around ŷ and for y to move."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from geometry import LineFit
from geometry.altered import lifted
from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera, clarity
from scenes.stage.digits import round_below
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import Label
from scenes.stage.marks import Arrow, Line, Mark, Segment
from scenes.stage.page import SMALL, Place
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.space import one_digit
from scenes.stage.panels.whole_space import WholeSpace
from scenes.stage.text import as_text
from scenes.stage.tween import blend

ELEVATION, ROOM_FOR_ORIGIN = 31.0, 70.0
# The height of y, as a share of the floor's width.
TALLNESS = 0.55
_TURN = np.linspace(0, 2 * np.pi, 73)


class Lift(NamedTuple):
    row: int
    by: float


class RingedSpace(WholeSpace):
    longest_name = 12

    def __init__(self, line: LineFit) -> None:
        super().__init__(line)
        self.camera = self.camera._replace(elevation=ELEVATION)
        self.radius = 0.75 * self.line.spread
        self.lift = self._clearest_lift()
        self.after_lift = lifted(self.line, *self.lift) if self.lift else self.line
        self._peaks = np.array([self.y, self.after_lift.slice.y])
        start = self.ring(1.0, 0.0)
        self.detour = start + np.cumsum(np.diag((self.line.fit.beta - start) * (1.3, 1.7)), axis=0)
        """From the ring, each coefficient in turn goes somewhat past its best value."""
        visited = np.vstack([self.ring(1.0, _TURN), self.detour])
        held = [self.origin, *(self.origin + self.arrows), *self.at(visited)]
        self.floor = Floor.holding(np.array(held), 0.12 * self.radius, self.arrows, self.camera)
        if self.y[2] and not self.has_axes:
            # The ring widens the floor, and a low y would seem to lie in it.
            times = TALLNESS * self.floor.width / self.y[2]
            self.stretch = max(self.stretch, round(times) if times < 10 else round_below(times))
        self.lift_camera = self._lift_camera()
        held = [self.origin, self.fitted, self.after_lift.slice.fitted]
        margin = 0.3 * self.radius
        self._close = Floor.holding(np.array(held), margin, self.arrows, self.lift_camera)
        # From above, the floor is square to the page.
        front = self.floor.sides[0]
        self.overhead = Camera(float(np.degrees(np.arctan2(-front[0], front[1]))), 90.0)
        self.overhead = self.overhead.nearest_turn_to(self.camera)

    def ring(self, share: float, turns: Array | float) -> Array:
        """The β whose Xβ are at this share of the radius from ŷ, so many radians round."""
        angles = self._first_angle + np.asarray(turns)
        circle = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=-1)
        return self.line.fit.beta + self.line.slice.beta_at(share * self.radius * circle)

    def traced(self, share: float, turned: float) -> Array:
        return self.ring(share, turned * _TURN)

    def showing(self, line: LineFit) -> Self:
        """The same floor and camera, under another outcome."""
        other = copy(self)
        other.line, other.y, other.fitted = line, line.slice.y, line.slice.fitted
        return other

    def view(
        self, marks: Iterable[Mark], place: Place, camera: Camera, shown: float, lifting: float
    ) -> Panel:
        """For `lifting`, heights return to their true scale and the view moves in."""
        stretch = float(self.stretch ** (1 - lifting))
        bounds = [*blend(self.floor.corners, self._close.corners, lifting), self._peaks[0]]
        bounds += [blend(self.origin, end, lifting) for end in (self._axis_tip, self._peaks[1])]
        wide = shown * max(0.0, 1 - 4 * lifting)
        floors = [*self.floor.marks(wide), *self._close.marks(min(1.0, 4 * lifting))]
        drawn = [*floors, self.floor_label(wide), *marks, *self._origin(shown)]
        notes = [Note(as_text("one axis for each observation"), shown)] * self.has_axes
        notes += self._notes(shown, stretch)
        notes = [note._replace(opacity=min(note.opacity, shown)) for note in notes]
        inset = (ROOM_FOR_ORIGIN if self.level else 20, 0, 0, 0)
        panel = self.framed(drawn, camera, bounds, notes, stretch=stretch, inset=inset)
        return replace(panel, place=place)

    def floor_label(self, opacity: float) -> Label:
        """Under the middle of the near edge, away from the bowl."""
        return replace(
            super().floor_label(opacity), anchor=self.floor.corners[:2].mean(0), away=-UP
        )

    def outcome(self, opacity: float) -> Iterator[Mark]:
        """The panel is narrow, so y goes by its symbol."""
        yield replace(self.arrow("y", self.origin, self.y, "y", 1), opacity=opacity)
        yield self.label("y", "$y$", self.y, self.y - self.origin, "y", opacity)

    def circle(self, betas: Array, opacity: float) -> Line:
        return Line(self.at(betas), 5.0, opacity=opacity, key="circle")

    def lifted_axis(self, opacity: float) -> Iterator[Mark]:
        """The axis of the observation that is lifted, and the track of y beside it."""
        if self.lift:
            tip, name = self._axis_tip, as_text(f"observation {self.lift.row + 1}")
            yield Arrow(self.origin, tip, 4.0, opacity=opacity, key="axis")
            yield Label(name, tip, tip - self.origin, SMALL + 4, opacity=opacity, key="axis")
            yield Arrow(self._peaks[0], self.y, 4.0, opacity=opacity, key="track")
            yield Segment(self.origin, self._peaks[0], 3.0, True, role="y", opacity=0.6 * opacity)

    def _lift_camera(self) -> Camera:
        """One that shows the lifted observation's axis apart from y."""
        turns = np.arange(-60.0, 61, 4)
        cameras = [Camera(self.camera.azimuth + turn, 26.0) for turn in turns]
        arrows = [self._axis_tip, *self._peaks, self.after_lift.slice.fitted] - self.origin
        return cameras[int((clarity(cameras, [*arrows, UP]) - np.abs(turns) / 900).argmax())]

    @cached_property
    def _first_angle(self) -> float:
        """Where both coefficients are wrong, no arrow hides another, and r is seen to lean."""
        right = self.camera.axes[0]
        avoided = np.array([*self.arrows, self.fitted - self.origin, np.cross(right, UP)])
        apart = np.abs(np.sin(_TURN[:, None] - np.arctan2(avoided[:, 1], avoided[:, 0])))
        tips = complex(*(self.fitted - self.origin)[:2]) + self.radius * np.exp(1j * _TURN)
        columns = np.arctan2(self.arrows[:, 1], self.arrows[:, 0])
        apart = np.hstack([apart, 2 * np.abs(np.sin(np.angle(tips)[:, None] - columns))])
        rightward = np.cos(_TURN - np.arctan2(right[1], right[0]))
        return float(_TURN[(apart.min(axis=1) + 0.1 * rightward).argmax()])

    @property
    def _axis_tip(self) -> Array:
        along = self.line.slice.basis[self.lift.row] * self.lift.by if self.lift else 0
        return self.origin + 1.3 * along

    def _clearest_lift(self) -> Lift | None:
        """Only three rows have their axes in view. It takes y up from the floor, and aside."""
        if not self.has_axes or self.line.kind != "plain":
            return None
        axes = self.line.slice.basis
        aside = [length(np.cross(axis, unit(self.y - self.origin))) for axis in axes]
        row = int(np.argmax(aside + 2 * np.sign(axes[:, 2].round(9))))
        return Lift(row, one_digit(0.7 * self.line.spread))
