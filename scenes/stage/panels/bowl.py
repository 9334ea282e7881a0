"""The loss over the floor of coefficients. Marks are at (β₀, β₁, L), in the data's own units."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from geometry import LineFit
from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import Tick, ticks
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label, Tag
from scenes.stage.marks import Arrow, Dots, Line, Mark, Patch, Segment
from scenes.stage.page import MAIN, SMALL
from scenes.stage.panels.paraboloid import RING_RADII, Paraboloid
from scenes.stage.text import Text, as_text, text
from scenes.stage.tween import blend
from scenes.stage.typeset import typeset
from scenes.stage.views import SolidView
from scenes.stage.wording import COEFFICIENTS, Wording

SIDE_ON, ELEVATION = Camera(0.0, 0.0), 20.0
# In units of the rim's half-width.
FLOOR, HEIGHT, FIRST_ARROW = 1.1, 1.27, 0.55
MOST_OBLONG = 1.5
# With fewer degrees than this between the columns, x is centred to open the valley.
THINNEST = 45.0
_TURN = np.linspace(0, 2 * np.pi, 81)


class Bowl:
    """With one coefficient the floor is a line, and the bowl a parabola seen side on."""

    def __init__(self, line: LineFit, depth: float | None = None) -> None:
        """`depth` is the loss from the bottom to the rim."""
        self.line = line = line.centred_if_closer_than(THINNEST)
        self.words, self.loss, self.best = Wording(line), line.fit.loss, line.fit.beta
        self.depth = depth or max(3.2 * self.loss.minimum, line.spread**2)
        self.top = self.loss.minimum + self.depth
        # β = best + w @ spokes is on the rim when w has length 1.
        self.spokes = np.linalg.inv(self.loss.root).T * np.sqrt(self.depth)
        self.halves = np.linalg.norm(self.spokes, axis=0)
        # Both axes share a scale if they can: only then is ∇L square to the level ellipses.
        self.is_to_scale = self.halves.max() <= MOST_OBLONG * self.halves.min()
        self.units = (
            np.full_like(self.halves, self.halves.max()) if self.is_to_scale else self.halves
        )
        # β₀ runs whichever way lays the valley across the page.
        self._nearer = (
            -1.0 if self.spokes[:, 0] @ self.spokes[:, -1] < -1e-9 * self.halves.prod() else 1.0
        )
        self.scales = np.array([self._nearer, 1, HEIGHT]) / (
            self.units[0],
            self.units[-1],
            self.top,
        )
        self.camera = self._raised_camera() if line.is_plane else SIDE_ON
        self.start = self._on_ring(0.0)

    def above(self, beta: ArrayLike, height: ArrayLike | None = None) -> Array:
        """The point over β: on the bowl, unless another height is given."""
        beta = np.asarray(beta)
        points = np.zeros((*beta.shape[:-1], 3))
        points[..., 2 - len(self.best) : 2] = beta
        points[..., 2] = self.loss(beta) if height is None else height
        return points

    def round_the_ring(self, share: float) -> Array:
        """From `start` once round its level ellipse."""
        return self._on_ring(2 * np.pi * (share % 1))

    def descent(self, share: ArrayLike) -> Array:
        return self.loss.descent(self.start, share, self.units)

    def on_parabola(self, across: float, along: ArrayLike) -> Array:
        """`across` picks the intercept and `along` the slope, each from −1 to 1 at the rim."""
        if not self.line.is_plane:
            return self.best + np.asarray(along)[..., None] * self.halves
        sideways = unit(self.spokes[:, 0])
        level = np.array([-sideways[1], sideways[0]])
        level *= np.sign(level @ self.spokes[:, 1]) * np.sqrt(1 - across**2)
        return self.best + (across * sideways + np.asarray(along)[..., None] * level) @ self.spokes

    def panel(self, marks: Iterable[Mark], camera: Camera, shown: float, floor: float) -> Panel:
        rim = self.above(self._ring(1.0) if self.line.is_plane else self.best[None], self.top)
        bounds = np.vstack([self._corners, rim, self._corners[0] + self.top * UP])
        widths = [
            SMALL * max(typeset(label).width for _, label in marked) for marked in self._ticks
        ]
        margins = (widths[-1] + 30, 40.0, 80.0, 56.0)
        view = SolidView(camera, bounds, self.scales, margins)
        marks = [*self._axes(shown, floor), *marks] if shown > INVISIBLE else []
        return Panel("bowl", MAIN, view, marks, self._notes(shown))

    def surface(self, opacity: float, ringed: float) -> Iterator[Mark]:
        if self.line.is_plane:
            axes = np.vstack([self.above(self.spokes, 0), self.depth * UP])
            bottom = self.above(self.best)
            yield Paraboloid(bottom, axes, ringed, role="column", opacity=opacity, key="bowl")

    def parabola(self, across: float, traced: Array, width: float, opacity: float) -> Line:
        """The loss as the slope alone varies, between two values of `along`."""
        points = self.above(self.on_parabola(across, np.linspace(traced[0], traced[1], 41)))
        return Line(points, width, role="column", opacity=opacity, key="on bowl")

    def level_ellipses(self, lowered: float) -> Iterator[Mark]:
        """The bowl's rings, on their way down to the floor."""
        if lowered > INVISIBLE:
            rings = self.above([self._ring(radius) for radius in RING_RADII])
            rings[..., 2] *= 1 - lowered
            yield Line(rings, 2.2, role="column", opacity=0.48 * min(1, 4 * lowered), key="levels")

    def ball(self, beta: Array, opacity: float, named: float, at_best: float) -> Iterator[Mark]:
        """The candidate on the floor, and its loss above it."""
        foot, ball = self.above(beta, 0), self.above(beta)
        right = self.camera.axes[0] / self.scales
        yield Segment(foot, ball, 3.5, dashed=True, role="residual", opacity=opacity)
        yield Dots(foot, 9.0, role="fit", opacity=opacity, key="candidate")
        yield Dots(ball, 15.0, role="residual", opacity=opacity, key="on bowl")
        yield Label(
            text("$L(β)$"), ball, right, MEDIUM + 6, role="residual", opacity=named, key="ball"
        )
        for name, amount in (("$β$", named), ("$β̂$", at_best)):
            yield Label(text(name), foot, right, MEDIUM + 6, opacity=amount, key=name)

    def trail(self, share: float) -> Iterator[Mark]:
        if share > 0:
            path = self.descent(np.linspace(0, share, 41))
            yield Line(self.above(path, 0), 3.0, role="fit", opacity=0.49)
            yield Line(self.above(path), 5.0, role="residual", opacity=0.8, key="on bowl")

    def downhill(self, beta: Array, grown: float) -> Iterator[Mark]:
        """−∇L on the floor, as steep looks on these axes, at one scale throughout."""
        first = length(self.loss.gradient(self.start) * self.units)
        drawn = -grown * FIRST_ARROW * self.loss.gradient(beta) * self.units / first
        tail, tip = self.above(beta, 0), self.above(beta + drawn * self.units, 0)
        yield Arrow(tail, tip, 6.0, opacity=min(1.0, 4 * grown), key="downhill")
        name, opacity = text("$−∇L$").coloured("ink"), min(1.0, 5 * length(drawn))
        yield Label(name, (tail + tip) / 2, -UP, MEDIUM + 2, opacity=opacity, key="downhill")

    def tangent(self, beta: Array, grown: float) -> Iterator[Mark]:
        """The plane, or with one coefficient the line, that touches the bowl over β."""
        steps = np.diag(self.units)
        edges = self.above(steps, steps @ self.loss.gradient(beta))
        edges *= 0.5 * grown / np.linalg.norm(edges * self.scales, axis=1, keepdims=True)
        signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])[:, : len(edges)]
        corners = self.above(beta) + signs @ edges
        if self.line.is_plane:
            yield Patch(corners, opacity=0.2 * grown)
        yield Line(corners, 3.0, opacity=0.9 * grown, key="tangent")

    def at_bottom(self, words: Text, opacity: float) -> Label:
        edge = self.above(self.best, self.loss.minimum) + np.array([0.5, 0.5, 0]) / self.scales
        right = self.camera.axes[0] / self.scales
        return Label(words, edge, right, LARGE + 10, opacity=opacity, key="bottom")

    def _raised_camera(self) -> Camera:
        """Across the valley, since a rim seen askew looks tilted; but never along an axis."""
        _, (long, short), (valley, _) = np.linalg.svd(self.spokes * self.scales[:2])
        across = np.degrees(np.arctan2(*np.abs(valley))) if long > 1.05 * short else 0
        return Camera(-float(np.clip(across, 24, 60)), ELEVATION)

    def _ring(self, radius: float) -> Array:
        return self.loss.ellipse(self.loss.minimum + radius**2 * self.depth, _TURN)

    def _on_ring(self, turn: float) -> Array:
        """At turn 0, on the right of the page, where the ball's descent is seen in profile."""
        radius = RING_RADII[-3]
        if not self.line.is_plane:
            return self.best + radius * self.halves
        rightward = self.spokes @ (self.camera.axes[0, :2] * self.scales[:2])
        angle = np.arctan2(rightward[1], rightward[0]) - 0.45 * self._nearer - turn
        return self.loss.ellipse(self.loss.minimum + radius**2 * self.depth, angle)

    @cached_property
    def _corners(self) -> Array:
        """Far left, near left, near right and far right."""
        signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (self._nearer, 1)
        signs = signs[:, 2 - len(self.best) :]
        return self.above(self.best + FLOOR * signs * self.halves, 0)

    @cached_property
    def _ticks(self) -> list[list[Tick]]:
        spans = zip(self.best - 0.9 * self.halves, self.best + 0.9 * self.halves, strict=True)
        heights = [tick for tick in ticks((0, self.top), 4) if tick[0]]
        return [*(ticks(span, 4, room=18) for span in spans), heights]

    def _axes(self, shown: float, floor: float) -> Iterator[Mark]:
        far, near, right, _ = self._corners
        yield Patch(self._corners, role="column", opacity=0.07 * floor)
        left = -np.eye(3)[1] / self.scales
        # Seen side on, "towards the viewer" is no direction on the page; so lean it downward.
        front = blend(-UP, np.eye(3)[0], 0.7 * floor) / self.scales
        level = (left * self.scales - 0.5 * floor * np.eye(3)[0]) / self.scales
        names = [COEFFICIENTS[term] for term in self.line.terms]
        edges = [
            (0, far, near, names[0], left - 0.1 * UP / self.scales, floor),
            (1, near, right, names[-1], front, shown),
            (2, far, far + self.top * UP, text("$L$"), level, shown),
        ]
        for (axis, start, end, name, away, opacity), marked in zip(
            edges[::-1], self._ticks[::-1], strict=False
        ):
            yield Segment(start, end, 2.0, role="muted", opacity=opacity)
            # The two floor axes meet at the near corner, where a name could belong to either.
            place = (blend(start, end, 0.5), away, 92.0) if axis == 0 else (end, end - start, 17.0)
            yield Label(name, *place[:2], MEDIUM + 6, place[2], opacity=opacity, key=f"axis {axis}")
            for value, label in marked:
                at = np.where(np.arange(3) == axis, value, start)
                yield Dots(at, 3.0, role="muted", opacity=opacity)
                yield Tag(label, at, away, role="muted", opacity=opacity, key="tick")

    def _notes(self, shown: float) -> list[Note]:
        parts = [self.words.x_meaning]
        if self.line.centre:
            parts[0] += text(", where the line's height is $β₀$")
        if not self.is_to_scale:
            parts.append(as_text("each axis has its own scale"))
        return [Note(part, shown) for part in parts if part]
