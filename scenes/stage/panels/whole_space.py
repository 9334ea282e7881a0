"""The space of observations from the origin out to y."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length, unit
from scenes.stage.camera import Camera, clarity
from scenes.stage.digits import number, round_below
from scenes.stage.frame import INVISIBLE, Flight, Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Mark, Patch, Segment
from scenes.stage.page import SMALL
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.scatter import Scatter
from scenes.stage.panels.space import Space
from scenes.stage.text import Text, as_text, text, unbroken
from scenes.stage.theme import Role
from scenes.stage.tween import blend

ELEVATION = 27.0
# At more than this many degrees from 1, a column has no mean worth taking off.
ALREADY_CENTRED = 89.99
# So far to the right of ŷ and so much nearer to the viewer. None rests where r would look upright.
CANDIDATES = np.array([[-0.45, 0.75], [-0.5, -0.55], [0.35, -0.7], [0.7, 0.35]])
OBSERVATIONS = [text("$y₁$"), text("$y₂$"), text("$y₃$")]
UPRIGHT_VIEWS = [Camera(*angles) for angles in product(range(0, 360, 5), (-20, 14, 20, 26, 32))]


class WholeSpace(Space):
    """Lopsided data is made visible in three ways, each said on screen.

    The arrows start from a round multiple of 1 if y is far from zero, x is centred if it is
    nearly parallel to 1, and heights are magnified if r is small.
    """

    def __init__(self, line: LineFit) -> None:
        self.level = starting_level(line)
        line = line.centred_if_closer_than(ALREADY_CENTRED if self.level else 35)
        first, fitted = line.slice.columns[0], line.slice.fitted
        self.origin = self.level * first
        self.corner = line.fit.beta[0] * first
        size = max(length(line.slice.y - self.origin), line.spread)
        self.reach = max(0.6 * line.spread, 0.25 * size)
        super().__init__(line, 0.36 * size)
        self.has_axes = len(line.y) == 3

        held = np.array([self.origin, self.corner, fitted, *(self.origin + self.arrows)])
        height, wanted = line.slice.y[2], 0.6 * np.ptp(held, axis=0).max()
        times = wanted / height if 0 < height < wanted / 1.7 else 1.0
        self.stretch = float(round(times)) if times < 10 else round_below(times)
        self.camera = self._clearest_camera(held)
        self.candidates = [self.beta_beside(*offset) for offset in self.reach * CANDIDATES]
        held = np.vstack([held, [self.at(beta) for beta in self.candidates]])
        self.floor = Floor.holding(held, 0.12 * size, self.arrows, self.camera)

    def panel(
        self,
        marks: Iterable[Mark],
        camera: Camera,
        *,
        shown: float,
        axes: float,
        swept: Array,
        magnified: float,
    ) -> Panel:
        """`swept` is how far the floor has spread along each column."""
        stretch = float(self.stretch**magnified)
        plane = list(self.floor.marks(min(1.0, 5 * swept[0]), self.origin, swept))
        bounds = [self.origin, self.y, *(self.origin + self.arrows)]
        bounds += [blend(self.origin, corner, swept.mean()) for corner in self.floor.corners]
        bounds += list(plane[-1].points)
        if not self.has_axes:
            bounds += [blend(self.origin, corner, 0.6) for corner in self.floor.corners]
        else:
            bounds += [blend(self.origin, end, axes) for end in self._axis_bounds]
        named = self.floor_label(swept.min() ** 4)
        notes = self._notes(shown, stretch)
        drawn = [*plane, named, *self._axes(axes, shown * axes), *marks, *self._origin(shown)]
        return self.framed(drawn, camera, bounds, notes, float(swept[1]), stretch)

    @cached_property
    def first_camera(self) -> Camera:
        """With the observations' axes upright if there are three; else down on the floor."""
        if not self.has_axes:
            return self.camera._replace(azimuth=self.camera.azimuth - 25, elevation=48.0)
        basis = self.line.slice.basis
        # Each view is of the observations' axes; these are its own axes, as the slice has them.
        right, up, eye = (np.array([view.axes for view in UPRIGHT_VIEWS]) @ basis).swapaxes(0, 1)
        arrows = np.array([*basis, self.y - self.origin, *self.arrows]) @ basis.T
        azimuth, roll = np.degrees(np.arctan2([eye[:, 1], right[:, 2]], [eye[:, 0], up[:, 2]]))
        turn = np.hypot((azimuth - self.camera.azimuth + 180) % 360 - 180, roll)
        # From above the floor, the turn to come never passes edge on.
        is_low = eye[:, 2] < np.sin(np.radians(15))
        is_under = [view.elevation < 0 for view in UPRIGHT_VIEWS]
        best = (clarity(UPRIGHT_VIEWS, list(arrows)) - turn / 600 - 9 * is_low - is_under).argmax()
        return Camera.looking_from(eye[best], up[best]).nearest_turn_to(self.camera)

    def gathering(self, scatter: Scatter, progress: float, opacity: float) -> Flight:
        """The scatter plot's heights fly to their axes, or all to the one point y."""
        heads = np.column_stack([scatter.x, scatter.y])
        feet, end = heads, np.tile(self.y, (len(heads), 2, 1))
        if self.has_axes:
            feet = np.column_stack([scatter.x, np.full(3, np.clip(self.level, *scatter.ranges[1]))])
            end = self.origin + self._legs[:, None] * np.array([[0], [1]])
        start = np.stack([feet, heads], axis=1)
        return Flight("scatter", start, "space", end, progress, opacity, scatter.radius)

    def coordinates(self, named: float, boxed: float) -> Iterator[Mark]:
        """Each observation on its own axis, and the box whose far corner is y."""
        if not self.has_axes or named <= INVISIBLE:
            return
        for index, (name, value) in enumerate(zip(OBSERVATIONS, self.line.y, strict=True)):
            words = name + " = " + number(value, within=self.line.spread / 100)
            at, away = self.origin + self._legs[index], self.origin - self.y
            yield Label(words, at, away, MEDIUM, role="y", opacity=named, key=f"leg {index}")
        yield from self._box(self._legs, "y", boxed)

    def y_arrow(self, grown: float, named: float) -> Iterator[Mark]:
        arrow = self.arrow("y", self.origin, self.y, "y", grown)
        yield arrow
        yield self.label(
            "y", self.words.y_label, arrow.end, self.y - self.origin, "y", named * grown**2
        )

    @property
    def towards_origin(self) -> Array:
        """From ŷ along a line that is drawn: back along its own arrow, or else along a column."""
        back = self.origin - self.fitted
        return back if length(back) > 0.3 * self.reach else self.arrows[0]

    def triangle(self, beta: Array, opacity: float) -> Patch:
        return Patch(
            np.array([self.origin, self.at(beta), self.y]), role="y", opacity=0.08 * opacity
        )

    def recipe(self, walked: float, second_named: float) -> Iterator[Mark]:
        """The way to ŷ along the columns: so much of 1, then so much of x."""
        if not self.line.is_plane:
            return
        first, second = min(2 * walked, 1.0), max(2 * walked - 1, 0.0)
        for start, end, share in (
            (self.origin, self.corner, first),
            (self.corner, self.fitted, second),
        ):
            if share:
                yield Segment(start, blend(start, end, share), 4.0, dashed=True, role="column")
        if length(self.corner - self.fitted) > 0.2 * self.reach < length(self.corner - self.origin):
            yield Dots(self.corner, 6.0, role="column", opacity=first**4)
            name = self.combination(self.line.fit.beta[:1], Text()).coloured("column")
            yield self.label(
                "corner", name, self.corner, self.corner - self.fitted, "column", first**4
            )
            slope = self.line.fit.beta[1]
            name = (
                as_text("+" * int(slope > 0)) + number(slope) + " · " + self.words.columns["slope"]
            )
            middle, right = (self.corner + self.fitted) / 2, self.camera.axes[0]
            yield self.label("leg", name.coloured("column"), middle, right, "column", second_named)

    def combination(self, beta: Array, x: Text) -> Text:
        """β₀ · 1 + β₁ · x, with these numbers and this name for x."""
        words, names = Text(), self.words.columns | {"slope": x.coloured("column")}
        for index, (term, value) in enumerate(zip(self.line.terms, beta, strict=False)):
            matters = self.line.spread / length(self.line.slice.columns[index])
            value = value if abs(value) > 1e-9 * matters else 0.0
            if index:
                words += " − " if value < 0 else " + "
            amount = number(abs(value) if index else value, within=matters / 10)
            words += amount.coloured("fit") + " · " + names[term]
        return unbroken(words)

    def _box(self, legs: Array, role: Role, opacity: float) -> Iterator[Mark]:
        for a, b, c in legs[[[0, 1, 2], [1, 2, 0], [2, 0, 1]]]:
            for start, end in ((a, a + b), (a, a + c), (b + c, a + b + c)):
                if a.any() and (end - start).any():
                    ends = self.origin + start, self.origin + end
                    yield Segment(*ends, 2.5, dashed=True, role=role, opacity=0.6 * opacity)

    def _axes(self, grown: float, opacity: float) -> Iterator[Mark]:
        if self.has_axes and opacity > INVISIBLE:
            for index, (start, end) in enumerate(blend(self.origin, self._axis_ends, grown)):
                name = as_text(f"observation {index + 1}")
                yield Arrow(start, end, 2.5, role="muted", opacity=opacity)
                yield Label(
                    name, end, end - start, SMALL + 2, role="muted", opacity=opacity, key=str(name)
                )

    def _origin(self, opacity: float) -> Iterator[Mark]:
        yield Dots(self.origin, 7.5, opacity=opacity, key="origin")
        if self.level:
            yield self.label(
                "origin", self._origin_name, self.origin, -self.y + self.origin, "ink", opacity
            )

    @property
    def _origin_name(self) -> Text:
        return origin_name(self.line, self.level)

    def _notes(self, shown: float, stretch: float) -> list[Note]:
        parts = [self.words("an exact slice of {space}")] * (len(self.line.y) > 3)
        if self.level:
            parts.append(text("arrows start at {origin}, not 0", origin=self._origin_name))
        notes = self.notes(shown, *parts)
        if self.stretch > 1:
            heights = text("heights ×{times}", times=number(stretch))
            notes.append(Note(heights, min(1.0, 4 * (stretch - 1)), reserved=8.0))
        return notes

    @cached_property
    def _legs(self) -> Array:
        return (self.line.y - self.level)[:, None] * self.line.slice.basis

    @cached_property
    def _axis_bounds(self) -> Array:
        box = self.origin + np.array(list(product((0, 1), repeat=3))) @ self._legs
        return np.vstack([*self._axis_ends, box])

    @cached_property
    def _axis_ends(self) -> Array:
        values = self.line.y - self.level
        size = max(np.abs(values).max(), self.reach)
        reaches = np.column_stack(
            [np.minimum(values, 0) - 0.12 * size, np.maximum(values, 0.65 * size) + 0.2 * size]
        )
        return self.origin + reaches[..., None] * self.line.slice.basis[:, None]

    def _clearest_camera(self, held: Array) -> Camera:
        scales = np.array([1, 1, self.stretch])
        cameras = [Camera(azimuth, ELEVATION) for azimuth in range(-180, 180, 3)]
        y, fitted = (self.y - self.origin) * scales, self.fitted - self.origin
        rightward = np.array([camera.axes[0] for camera in cameras])
        along = unit(fitted if fitted.any() else self.arrows[0])
        merit = clarity(cameras, [y, fitted, *self.arrows]) + 1.2 * rightward @ along
        # The floor's long side across the page leaves the picture largest.
        widths = np.ptp(rightward @ (held - self.origin).T, axis=1)
        merit += 0.25 * widths / widths.max()
        return cameras[int(merit.argmax())]


def origin_name(line: LineFit, level: float) -> Text:
    return number(level, within=line.spread / length(line.slice.columns[0]) / 10) + text(" · $𝟏$")


def starting_level(line: LineFit) -> float:
    """0, or a round value a little under the mean of a y that is far from 0."""
    mean, deviation = line.y.mean(), line.spread / np.sqrt(len(line.y))
    if not line.has_intercept or abs(mean) <= 4 * deviation:
        return 0.0
    grain = round_below(deviation)
    return float(grain * np.floor((mean - deviation) / grain))
