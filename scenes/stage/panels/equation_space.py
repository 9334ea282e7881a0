"""What each line of the normal equations means in the space of observations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera, clarity
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Angle, Arrow, Dots, Line, Mark, RightAngle, Segment
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.whole_space import WholeSpace
from scenes.stage.shapes import Fill, Shape, Stroke
from scenes.stage.text import text
from scenes.stage.theme import Role
from scenes.stage.tween import blend
from scenes.stage.views import Lens

ELEVATION, ASPECT = 29.0, 1.25
# So far to the right of ŷ and so much nearer to the viewer.
GUESSES = np.array([[0.45, 0.1], [-0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Loop(Mark):
    """An arrow that leaves a point and comes back to it."""

    point: Array
    drawn: float
    size: float = 120.0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        turn = np.linspace(-0.72, -0.72 + 1.44 * self.drawn, 40)
        # One petal of a rose, pointing up and to the right.
        petal = self.size * np.cos(2 * turn) * np.exp(1j * (turn - 0.45))
        path = lens(self.point) + np.column_stack([petal.real, petal.imag])
        back = 26 * unit(path[-4] - path[-1])
        side = 0.37 * np.array([-back[1], back[0]])
        yield Stroke(path[None, :-1], self.role, self.opacity, 5.0)
        yield Fill(
            path[-1] + np.array([[0 * back, back + side, back - side]]), self.role, self.opacity
        )


class EquationSpace(WholeSpace):
    def __init__(self, line: LineFit) -> None:
        super().__init__(line)
        along = np.array([unit(arrow) for arrow in self.arrows])
        self.feet = self.origin + along * (along @ (self.fitted - self.origin))[:, None]
        self.camera = self._camera_for_half_a_page()
        guesses = [self.beta_beside(*offset) for offset in self.reach * GUESSES]
        self.visited = [*guesses, self.line.fit.beta]
        self.floor = self._floor(self.camera, *map(self.at, guesses))

    def floor_label(self, opacity: float) -> Label:
        """At the corner farthest from the origin, where the arrows' names crowd."""
        return replace(super().floor_label(opacity), anchor=self.floor.corners[1], away=-UP)

    def columns(self, tail: Array, grown: Iterable[float]) -> Iterator[Mark]:
        """Named by their symbols, as in the equations."""
        for mark in super().columns(tail, grown):
            yield replace(mark, text=mark.brief or mark.text) if isinstance(mark, Label) else mark

    def angles(self, beta: Array, opacity: float, squared: float) -> Iterator[Mark]:
        """Between r and each column, once the columns stand at its foot."""
        # Of two sizes, so that on the same side of r one mark nests in the other.
        for column, size in zip(self.arrows, (62.0, 36.0), strict=False):
            square = replace(self.right_angle(beta, column, opacity * squared), size=size)
            arc = opacity * (1 - squared * square.is_right)
            yield from (square, Angle(square.corner, square.u, column, size + 22, opacity=arc))

    def shadows(self, fallen: float, opacity: float) -> Iterator[Mark]:
        """The perpendiculars from y and from ŷ to each column's line, which meet it together."""
        if not (fallen and opacity):
            return
        starts: dict[Role, Array] = {"fit": self.fitted, "y": self.y}
        for term, foot, arrow in zip(self.line.terms, self.feet, self.arrows, strict=True):
            ends = (self.origin, self.origin + arrow, foot)
            low, *_, high = sorted(ends, key=lambda end: end @ arrow)
            ruled = opacity * min(1.0, 4 * fallen)
            yield Segment(low, high, 2.5, role="column", opacity=0.8 * ruled)
            key, landed = f"{term} shadow" if fallen == 1 else None, opacity * fallen**8
            for role, start in starts.items():
                end = blend(start, foot, fallen)
                yield Segment(start, end, 3.5, True, role=role, opacity=ruled, key=key)
            if length(self.fitted - foot) > 0.1 * self.reach:
                back = low - foot if length(low - foot) > length(high - foot) else high - foot
                yield RightAngle(foot, self.fitted - foot, back, 26.0, opacity=landed)
            yield Line(np.array([self.origin, foot]), 16.0, opacity=0.25 * landed)
            yield Dots(foot, 8.0, opacity=landed)
            same = text("{c}$ᵀŷ$ = {c}$ᵀy$", c=self.words.columns[term])
            yield Label(
                same, foot, foot - self.fitted, MEDIUM - 2, opacity=landed, key=f"{term} foot"
            )

    def amounts(self, walked: float, opacity: float) -> Iterator[Mark]:
        """The way to ŷ, with its amounts named only where they are the model's own β̂."""
        is_own = self.line.kind == "plain" and not self.line.centre
        for mark in self.recipe(walked, walked**8):
            if is_own or not isinstance(mark, Label):
                yield replace(mark, opacity=opacity * mark.opacity)

    def hat(self, fallen: float, looped: float) -> Iterator[Mark]:
        """H takes y down to ŷ, and ŷ to itself."""
        right, name = self.camera.axes[0], text("$H$")
        if not self.line.fit.is_exact:
            end, middle = blend(self.y, self.fitted, fallen), (self.y + self.fitted) / 2
            yield Arrow(self.y, end, 6.0, opacity=min(1.0, 4 * fallen))
            yield Label(name, middle, right, opacity=fallen**2, key="once")
        yield Loop(self.fitted, looped, opacity=min(1.0, 6 * looped))
        away = right + 0.45 * self.camera.axes[1] / (1, 1, self.stretch)
        yield Label(name, self.fitted, away, gap=130.0, opacity=looped**2, key="twice")

    def _floor(self, camera: Camera, *guesses: Array) -> Floor:
        tails = np.array([self.origin, self.fitted, *guesses[1:]])
        tips = (tails[:, None] + self.arrows).reshape(-1, 3)
        held = np.vstack([tails, tips, self.feet, self.corner, *guesses])
        return Floor.holding(held, 0.16 * self.reach, self.arrows, camera)

    def _camera_for_half_a_page(self) -> Camera:
        """Turned so that the picture is large in a nearly square box, and its arrows apart."""
        scales, azimuth = np.array([1, 1, self.stretch]), self.camera.azimuth
        cameras = [Camera(azimuth + turn, ELEVATION) for turn in range(-48, 49, 4)]
        lines = [self.y - self.origin, self.fitted - self.origin, *self.arrows, UP]
        spans = []
        for camera in cameras:
            bounds = np.vstack([self._floor(camera).corners, self.y]) * scales
            wide, tall = np.ptp(bounds @ camera.axes[:2].T, axis=0)
            spans.append(max(wide, ASPECT * tall))
        merit = clarity(cameras, [line * scales for line in lines]) + min(spans) / np.array(spans)
        # With ŷ coming towards the viewer, y would seem to lie in the floor.
        nearing = np.array([camera.axes[2] for camera in cameras]) @ unit(lines[1])
        merit -= 3 * np.maximum(nearing, 0)
        return cameras[int(merit.argmax())]
