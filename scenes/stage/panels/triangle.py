"""The right triangle of the mean, ŷ and y, with true lengths and angles."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length, unit
from geometry.decomposition import Decomposition
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import Digits
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark, Patch, RightAngle, Segment
from scenes.stage.panels.floor import Floor, graph_paper
from scenes.stage.panels.readouts import DEGREES
from scenes.stage.panels.space import SQUARE_SIZE, Space, one_digit
from scenes.stage.panels.whole_space import origin_name, starting_level
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early, late

SIDES: dict[str, Role] = {"total": "y", "explained": "fit", "residual": "residual"}
# How far the floor reaches from the triangle, in lengths of its longer leg: back and across.
AROUND = np.array([[-0.2, -0.4], [0.26, 0.4]])
# A residual that is a smaller share of the picture than this cannot be seen.
SPECK = 0.01
ROOM_FOR_NAMES = np.array([40.0, 0, 130, 0])
# Roughly the angles, in degrees, to which a longer and a shorter r swing θ.
WIDE, NARROW = 55.0, 16.0


class Triangle(Space):
    """Its corner is ȳ·1, or the origin if the model has no intercept."""

    def __init__(self, line: LineFit) -> None:
        line, self.level = line.centred_if_closer_than(45), starting_level(line)
        first = line.slice.columns[0]
        self.origin = self.level * first
        super().__init__(line, 0.3 * length(line.slice.y - self.origin))
        self.parts = Decomposition.of(line.data.fit)
        self.one = np.array([term == "intercept" for term in line.terms], dtype=float)
        self.baseline = line.shifted(0 * self.one) * self.one
        self.longer = max(2.0, one_digit(self.parts.factor_for(WIDE)))
        self.shorter = min(0.5, one_digit(self.parts.factor_for(NARROW)))
        self.factor_digits = Digits.resolving(self.shorter / 10, self.longer)
        self.corner, self.height = self.at(self.baseline), float(self.y[2])
        self._leg = self.at(line.fit.beta - self.baseline)
        self._along = along = unit(self._leg * np.eye(3)[int(line.is_plane)])
        self._sides = np.array([along, np.cross(UP, along)])

        self.face_on = Camera(float(np.degrees(np.arctan2(-along[0], along[1]))), 0.0)
        self.camera = Camera(self.face_on.azimuth + 12, 22.0)
        far = [Camera(self.face_on.azimuth - turn, rise) for turn, rise in ((76, 20.0), (64, 13.0))]
        self.first_camera, self.second_camera = far if line.is_plane else [self.camera] * 2
        total, least = self.parts.total, min(self.parts.explained, self.parts.residual)
        self.digits = Digits.resolving(np.clip(least / 100, total / 1e7, total / 100), total)

    def with_residual_times(self, factor: float) -> Self:
        other = copy(self)
        other.y = self.fitted + factor * self.height * UP
        other.parts = self.parts.with_residual_times(factor)
        return other

    def view(
        self,
        marks: Iterable[Mark],
        camera: Camera,
        *,
        shown: float,
        plane: float,
        close: float,
        headroom: float,
        squared: float,
        aside: float,
    ) -> Panel:
        """With `headroom` for so many times r. The floor goes when `squared` or set `aside`."""
        top = self.fitted + headroom * self.height * UP
        spread = plane * (1 - squared) * (1 - aside)
        floor = self._floor(close, top, max(spread, 1e-3))
        corners = self.corner + floor.corners
        bounds = [self.corner, top, *corners, *self._squares(squared).reshape(-1, 3)]
        bounds += [blend(end, self.corner, close) for end in self._line_of_first]
        paper = [replace(m, points=m.points + self.corner) for m in graph_paper(floor, spread)]
        drawn = [*paper, self._floor_label(corners, late(spread) ** 2), *marks]
        inset = np.add((30, 0, 0, 30), aside * ROOM_FOR_NAMES)
        return self.framed(
            drawn, camera, bounds, self._notes(shown, close, plane), 0.0, inset=inset
        )

    def from_origin(self, opacity: float, grown: Iterable[float]) -> Iterator[Mark]:
        """The first column's line, with y and the columns as arrows from the origin."""
        start, end = self._line_of_first
        marks: list[Mark] = [
            Segment(start, end, 3.0, role="column", opacity=0.7),
            self.arrow("y", self.origin, self.y, "y", 1),
            *self.columns(self.origin, grown),
            Dots(self.origin, 7.5, key="origin"),
        ]
        if self.level:
            away = self.origin - self.y
            marks.append(
                self.label(
                    "origin", origin_name(self.line, self.level), self.origin, away, "ink", 1
                )
            )
        return (replace(mark, opacity=mark.opacity * opacity) for mark in marks)

    def corners(self, shown: float, mean: float, fitted: float) -> Iterator[Mark]:
        name = text("$ȳ𝟏$" if self.line.has_intercept else "0").coloured("ink")
        yield Dots(self.corner, 9.0, opacity=mean, key="baseline")
        yield self.label("baseline", name, self.corner, -self._along - UP / 3, "ink", mean)
        yield self.label("y", "$y$", self.y, self._along + UP, "y", shown)
        yield self.label("fitted", "$ŷ$", self.fitted, self._along - UP, "fit", fitted)

    def way_from_mean(self, beta: Array, opacity: float, found: float) -> Iterator[Mark]:
        """As far as the candidate has slid, and the right angle once it is under y."""
        yield Segment(self.corner, self.at(beta), 4.5, role="fit", opacity=opacity, key="slid")
        square = self.right_angle(beta, -self._along, opacity * found)
        yield replace(square, size=self._square_size * 0.6)

    def square_at_mean(self, opacity: float) -> RightAngle:
        """Between the line of 1 and the way from ȳ·1 to y."""
        back = self.arrows[0] * (-1 if self.baseline[0] >= self.level else 1)
        up = length(self._leg) * self._along + self.height * UP
        opacity *= self.line.has_intercept
        return RightAngle(self.corner, up, back, SQUARE_SIZE, opacity=opacity)

    def sides(self, grown: float, squared: float) -> Iterator[Mark]:
        """Each side, and the square on it."""
        corners = np.array([self.corner, self.fitted, self.y])
        yield Patch(corners, role="y", opacity=0.08 * grown)
        squares = self._squares(squared)
        for (name, role), square, whole in zip(
            SIDES.items(), squares, self._squares(1), strict=True
        ):
            if squared > INVISIBLE:
                key, outline = f"square {name}", square[[1, 2, 3, 0]]
                yield Patch(square, role=role, opacity=0.2 * squared, key=key)
                yield Line(outline, 2.5, role=role, opacity=0.7 * squared)
            middle, outward = square.mean(axis=0), whole[3] - whole[0]
            area = self.digits(getattr(self.parts, name))
            for words, at, away, opacity, key in (
                (as_text(name), whole[:2].mean(axis=0), outward, grown**2 * early(squared), name),
                (squared_name(name), middle, UP, late(squared), f"name {name}"),
                (area.coloured("ink"), middle, -UP, late(squared), f"area {name}"),
            ):
                yield Label(words, at, away, MEDIUM + 2, role=role, opacity=opacity, key=key)
        yield self.arrow("total", self.corner, self.y, "y", grown)
        yield self.arrow("explained", self.corner, self.fitted, "fit", grown)
        yield self.arrow("residual", self.fitted, self.y, "residual", grown)
        rise = self.y - self.fitted
        yield RightAngle(self.fitted, rise, -self._along, self._square_size, opacity=late(grown))

    def theta(self, opened: float) -> Iterator[Mark]:
        turns = np.radians(self.parts.angle) * np.linspace(0, opened, 25)[:, None]
        radius = min(0.26 * np.sqrt(self.parts.total), 0.4 * length(self._leg))
        arc = self.corner + radius * (np.cos(turns) * self._along + np.sin(turns) * UP)
        yield Line(arc, 4.0, opacity=min(1.0, 4 * opened), key="arc" if opened == 1 else None)
        name = text("$θ$ = {angle}", angle=DEGREES(self.parts.angle))
        away = self._along + 0.15 * UP
        yield Label(name, arc[12], away, MEDIUM + 2, opacity=late(opened), key="angle")

    @property
    def _square_size(self) -> float:
        """Smaller in a sliver of a triangle."""
        return SQUARE_SIZE * min(1.0, 4 * np.sin(np.radians(2 * self.parts.angle)))

    @property
    def _line_of_first(self) -> Array:
        first = unit(self.arrows[0])
        along = np.array([self.origin, self.origin + self.arrows[0], self.fitted]) @ first
        along = np.append(along, self.corner @ first - self.line.has_intercept * self.line.spread)
        margin = 0.3 * self.line.spread
        return np.outer([along.min() - margin / 2, along.max() + 2.6 * margin], first)

    def _squares(self, grown: float) -> Array:
        """Four corners for each side, the first two of them on it."""
        ends = np.array([[self.corner, self.y], [self.fitted, self.corner], [self.y, self.fitted]])
        outward = grown * np.cross(ends[:, 1] - ends[:, 0], self._sides[1])
        return np.concatenate([ends, ends[:, ::-1] + outward[:, None]], axis=1)

    def _floor(self, close: float, top: Array, spread: float) -> Floor:
        """Measured from the corner."""
        leg = length(self._leg)
        near = AROUND * max(leg, top[2]) + [[0, 0], [leg, 0]]
        held = np.vstack([*self._line_of_first, *(self.origin + self.arrows)]) - self.corner
        held = np.vstack([held @ self._sides.T * 1.06, near])
        low, high = blend(np.array([held.min(axis=0), held.max(axis=0)]), near, close)
        keep = spread * np.array([1, self.line.is_plane])
        return Floor(self._sides, low * keep, high * keep, self.arrows)

    def _notes(self, shown: float, close: float, plane: float) -> list[Note]:
        notes = [Note(self.words("lengths and angles as in {space}"), shown)]
        if self.height < SPECK * length(self._leg):
            unseen = float(np.clip(2 - self.y[2] / SPECK / length(self._leg), 0, 1))
            notes.append(Note(text("$r$ is too short to see"), shown * unseen))
        if self.level:
            start = text(
                "arrows start at {origin}, not 0", origin=origin_name(self.line, self.level)
            )
            notes.append(Note(start, shown * early(close)))
        return notes + self.notes(plane * early(close))


def squared_name(side: str) -> Text:
    return text("{side}$²$", side=side).coloured(SIDES[side])
