"""The space of observations: the column space as the floor, and y above it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from geometry import LineFit
from geometry.arrays import Array, length
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import number, round_below
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Mark, RightAngle, Segment
from scenes.stage.page import MAIN
from scenes.stage.panels.floor import Floor
from scenes.stage.text import Text, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend
from scenes.stage.views import SolidView
from scenes.stage.wording import Wording

MARGINS = (10.0, 52.0, 20.0, 24.0)
SQUARE_SIZE = 44.0


class Space:
    """Marks in the coordinates of the fit's slice. A subclass chooses the part that is shown."""

    camera: Camera
    floor: Floor
    longest_name = math.inf
    """A column whose name has more characters goes by its symbol."""

    def __init__(self, line: LineFit, arrow_length: float) -> None:
        self.line, self.words = line, Wording(line)
        self.y, self.fitted = line.slice.y, line.slice.fitted
        self.factors = [_factor(length(column), arrow_length) for column in line.slice.columns]
        self.arrows = line.slice.columns * np.array(self.factors)[:, None]

    def at(self, beta: Array) -> Array:
        return self.line.slice.at(beta)

    def beta_beside(self, right: float, nearer: float) -> Array:
        """The candidate that is this far from ŷ, across the page and towards the viewer."""
        across = self.camera.axes[0]
        if not self.line.is_plane:
            across, nearer = np.sign(across[0]) * np.eye(3)[0], 0
        offset = right * across + nearer * np.cross(across, UP)
        return self.line.fit.beta + self.line.slice.beta_at(offset)

    def framed(
        self,
        marks: Iterable[Mark],
        camera: Camera,
        bounds: Iterable[Array],
        notes: list[Note],
        veil: float = 1.0,
        stretch: float = 1.0,
        inset: ArrayLike = 0.0,
    ) -> Panel:
        """`inset` is added to the margins: left, top, right and bottom, in pixels."""
        margins = tuple(np.add(MARGINS, inset).tolist())
        view = SolidView(camera, np.array(list(bounds)), np.array([1, 1, stretch]), margins, veil)
        return Panel("space", MAIN, view, list(marks), notes)

    def floor_label(self, opacity: float) -> Label:
        return self._floor_label(self.floor.corners, opacity)

    def _floor_label(self, corners: Array, opacity: float) -> Label:
        near_left, near_right, *_ = corners
        anchor, away = blend(near_left, near_right, 0.22), -UP - 0.4 * self.camera.axes[0]
        is_all = self.line.kind == "plain"
        name = text("column space of $X$" if is_all else "part of the column space")
        return Label(name, anchor, away, MEDIUM, role="column", opacity=opacity, key="floor")

    def columns(self, tail: Array, grown: Iterable[float]) -> Iterator[Mark]:
        for term, arrow, (name, brief), share in zip(
            self.line.terms, self.arrows, self._column_names, grown, strict=False
        ):
            name = name if len(str(name)) <= self.longest_name else brief
            yield self.arrow(term, tail, tail + arrow, "column", share, 6.0)
            label = self.label(term, name, tail + share * arrow, arrow, "column", share**2)
            yield replace(label, brief=brief)

    def arrow(
        self, key: str, tail: Array, tip: Array, role: Role, grown: float, width: float = 7.0
    ) -> Arrow:
        """It stands for `key` once it has grown to its full length."""
        end, opacity = blend(tail, tip, grown), min(1.0, 4 * grown)
        return Arrow(tail, end, width, role=role, opacity=opacity, key=key if grown == 1 else None)

    def label(
        self, key: str, name: Text | str, anchor: Array, away: Array, role: Role, opacity: float
    ) -> Label:
        name = text(name) if isinstance(name, str) else name
        size = LARGE if len(str(name)) <= 4 else MEDIUM + 2
        return Label(name, anchor, away, size, role=role, opacity=opacity, key=key)

    def point(self, key: str, point: Array, role: Role, opacity: float) -> Dots:
        return Dots(point, 10.0, role=role, opacity=opacity, key=key)

    def residual(self, beta: Array, grown: float) -> Iterator[Mark]:
        """The arrow r from the candidate to y, named at its middle."""
        foot, r, right = self.at(beta), self.line.residual(beta), self.camera.axes[0]
        yield self.arrow("residual", foot, self.y, "residual", grown)
        outward = -right if r @ right > 1e-9 * length(r) else right
        named = grown**2 * min(1.0, 20 * length(r) / self._least_residual_shown)
        yield self.label("residual", "$r$", foot + r / 2, outward, "residual", named)

    def gap(
        self, beta: Array, opacity: float, role: Role = "residual", key: str = "residual"
    ) -> Segment:
        """The candidate's distance to y, before it has a name."""
        return Segment(self.at(beta), self.y, 4.5, True, role=role, opacity=opacity, key=key)

    def drop(self, fallen: float, opacity: float, role: Role = "muted") -> Segment:
        """The dashed perpendicular from y to the floor."""
        end = blend(self.y, self.fitted, fallen)
        return Segment(self.y, end, 3.5, dashed=True, role=role, opacity=opacity)

    def right_angle(self, beta: Array, along: Array, opacity: float) -> RightAngle:
        """Between r and a direction in the floor, if they are perpendicular."""
        return RightAngle(
            self.at(beta), self.line.residual(beta), along, SQUARE_SIZE, opacity=opacity
        )

    def notes(self, opacity: float, *parts: Text) -> list[Note]:
        return [Note(part, opacity) for part in (self.words.x_meaning, *parts) if part]

    @property
    def _least_residual_shown(self) -> float:
        return length(self.y - self.fitted) or self.floor.width

    @cached_property
    def _column_names(self) -> list[list[Text]]:
        """Each with the data's own name, and as a symbol."""
        names = self.words.columns | {"slope": self.words.x_label.coloured("column")}
        terms = zip(self.line.terms, self.factors, strict=True)
        return [
            [_scaled(by[term], factor) for by in (names, self.words.columns)]
            for term, factor in terms
        ]


def one_digit(value: float) -> float:
    """Rounded to one significant digit, as an amount that a caption can state."""
    return float(f"{value:.0e}")


def _factor(natural: float, wanted: float) -> float:
    """A column keeps its own length if it can; otherwise it is scaled by a round factor."""
    return 1.0 if 0.6 <= natural / wanted <= 1.8 else round_below(1.6 * wanted / natural)


def _scaled(name: Text, factor: float) -> Text:
    if factor == 1:
        return name
    return name + " / " + number(1 / factor) if 1e-7 < factor < 1 else number(factor) + " · " + name
