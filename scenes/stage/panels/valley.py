"""The loss over a floor that holds still while the columns change, so that its shape is seen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from scenes.stage.camera import UP, Camera
from scenes.stage.cropping import clipped
from scenes.stage.digits import Tick
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch
from scenes.stage.page import SIDE, SMALL
from scenes.stage.panels.formula_bar import UNDER_BAR
from scenes.stage.panels.paraboloid import RING_RADII
from scenes.stage.panels.plot import Plot
from scenes.stage.panels.slate import faded
from scenes.stage.shapes import Fill, Shape, Stroke
from scenes.stage.text import text
from scenes.stage.tween import blend, early, late
from scenes.stage.typeset import typeset
from scenes.stage.views import Lens, SolidView

_ALONG = (1 - np.cos(np.linspace(0, np.pi, 31))) / 2
_ACROSS = np.linspace(-1, 1, 21)
_TURN = np.linspace(0, 2 * np.pi, 144, endpoint=False)
_COMPASS = np.array([np.cos(_TURN), np.sin(_TURN)])


@dataclass(frozen=True, eq=False)
class Trough(Mark):
    """The points bottom + (u, v, u² + (bend·v)²) @ axes up to a height of 1, cut off at two v.

    With no bend its floor is level; with ends beyond ±1 / bend it is a whole bowl.
    """

    bottom: Array
    axes: Array
    bend: float
    ends: Array

    @property
    def rim(self) -> Array:
        return self.bottom + self.rings(np.ones(1))[0] @ self.axes

    def rings(self, radii: Array) -> Array:
        """Closed level curves of (u, v, height), which run straight across where they are cut."""
        radii = radii[:, None]
        reach = radii / max(self.bend, 1e-12)
        low, high = np.clip(self.ends[0], -reach, 0), np.clip(self.ends[1], 0, reach)
        v = low + (high - low) * _ALONG
        u = np.sqrt(np.maximum(radii**2 - (self.bend * v) ** 2, 0))
        u, v = np.hstack([u, -u[:, ::-1], u[:, :1]]), np.hstack([v, v[:, ::-1], v[:, :1]])
        return np.stack([u, v, np.broadcast_to(radii**2, u.shape)], axis=-1)

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        def on_page(points: Array) -> Array:
            return lens(self.bottom + points @ self.axes)

        rings, cuts = self.rings(RING_RADII), self._cuts()
        # The solid is convex, so its outline is its farthest point in every direction.
        cloud = on_page(np.vstack([*self.rings(np.linspace(0, 1, 12)), *cuts]))
        outline = cloud[(cloud @ _COMPASS).argmax(axis=0)]
        yield Fill(outline[None], self.role, 0.24 * self.opacity)
        yield Fill(on_page(rings[-1:]), "background", 0.35 * self.opacity)

        walls = rings[:, :-1].reshape(-1, len(_ALONG), 3)
        yield Stroke(on_page(walls[:-2]), self.role, 0.3 * self.opacity, 2.2)
        if len(near := self._facing(walls[:-2], np.linalg.solve(lens.matrix @ self.axes.T, UP))):
            yield Stroke(on_page(near), self.role, 0.65 * self.opacity, 2.2)
        edges = np.vstack([outline, outline[:1]])[None], on_page(cuts)
        yield from (Stroke(edge, self.role, 0.6 * self.opacity, 2.4) for edge in edges)
        yield Stroke(on_page(walls[-2:]), self.role, 0.9 * self.opacity, 3.5)

    def _facing(self, curves: Array, sight: Array) -> Array:
        """The parts of these curves on the surface whose outside is turned to the viewer."""
        facing = curves @ (2 * sight * (1, self.bend**2, 0)) - sight[2]
        points = np.concatenate([curves, facing[..., None]], axis=-1)
        pieces = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 4)
        return clipped(pieces, np.array([-np.inf] * 3 + [0]), np.full(4, np.inf))[..., :3]

    def _cuts(self) -> Array:
        """The parabola at each end, which is a single point if the bowl closes before it."""
        reach = 1 / max(self.bend, 1e-12)
        v = np.clip(self.ends, -reach, reach)[:, None] + 0 * _ACROSS
        u = np.sqrt(np.maximum(1 - (self.bend * v) ** 2, 0)) * _ACROSS
        return np.stack([u, v, u**2 + (self.bend * v) ** 2], axis=-1)


@dataclass(frozen=True, eq=False)
class Valley:
    """Marks are at (first coefficient, second coefficient, loss above the least)."""

    floor: Plot
    units: Array
    """How much of each coefficient is drawn as one length."""
    depth: float
    """The height of the rim."""
    camera: Camera
    tallness: float
    """The drawn height of the rim, in those lengths."""
    longest: float = np.inf
    """How far from the floor's middle the valley is drawn, in those lengths."""

    def bowl(self, columns: Array, best: Array) -> Iterator[Mark]:
        """For these two columns, over the shadow of its rim."""
        trough = self._trough(columns, best)
        shadow = trough.rim * (1, 1, 0)
        yield Patch(shadow, role="column", opacity=0.1)
        yield Line(shadow[:-1].reshape(2, -1, 3), 2.0, role="column", opacity=0.35)
        yield trough

    def rim(self, columns: Array, best: Array) -> Array:
        return self._trough(columns, best).rim

    def _trough(self, columns: Array, best: Array) -> Trough:
        turned, (steep, gentle), _ = np.linalg.svd(columns * self.units[:, None])
        across, along = turned.T
        axes = np.diag([0, 0, self.depth])
        axes[:2, :2] = np.array([across * np.sqrt(self.depth) / steep, along]) * self.units
        middle = (self.floor.ranges.mean(axis=1) - best) / self.units @ along
        ends, bottom = middle + np.array([-1, 1]) * self.longest, np.append(best, 0)
        return Trough(bottom, axes, gentle / np.sqrt(self.depth), ends, role="column", key="bowl")

    def point(self, beta: Array, ranges: Array | None = None) -> Iterator[Mark]:
        """β̂, with a line to each axis."""
        (side, _), (near, _) = self._edges(self.floor.ranges if ranges is None else ranges)
        at = np.append(beta, 0)
        yield Line(np.array([[side, at[1], 0], at, [at[0], near, 0]]), 2.5, role="fit", opacity=0.7)
        yield Dots(at, 11.0, role="fit", key="best")
        away = (self.camera.axes[0] - self.camera.axes[1]) * np.append(self.units, 0)
        yield Label(text("$β̂$"), at, away, MEDIUM + 6, key="best")

    def panel(
        self,
        marks: Iterable[Mark],
        held: Array,
        notes: Sequence[Note],
        *,
        shown: float,
        aside: float = 0.0,
        closer: Plot | None = None,
        share: float = 0.0,
    ) -> Panel:
        """`held` stays in view. On the way to a `closer` floor, the numbers change over."""
        ranges = blend(self.floor.ranges, (closer or self.floor).ranges, share)
        (side, other), (near, far) = self._edges(ranges)
        corners = np.array([[side, far, 0], [side, near, 0], [other, near, 0], [other, far, 0]])
        drawn: list[Mark] = [Patch(corners, role="column", opacity=0.07)]
        drawn.append(Line(corners[:3], 2.0, role="muted"))
        for floor, opacity in ((self.floor, early(share)), (closer or self.floor, late(share))):
            for index, axis in enumerate((floor.across, floor.upright)):
                drawn += faded(self._ruled(axis.ticks, index, ranges, 1 - aside), opacity)
        widest = SMALL * max(typeset(label).width for _, label in self.floor.upright.ticks)
        if closer:
            nearer = SMALL * max(typeset(label).width for _, label in closer.upright.ticks)
            widest = blend(widest, nearer, share)
        for index, axis in enumerate((self.floor.across, self.floor.upright)):
            middle, away = corners[1 - index : 3 - index].mean(axis=0), self._outward(index)
            gap = blend(widest + 36 if index else 60.0, 20.0, aside)
            drawn.append(Label(axis.title, middle, away, MEDIUM + 6, gap, key=f"axis {index}"))

        scales = np.append(1 / self.units, self.tallness / self.depth)
        bounds = np.vstack([corners, held])
        left, right = (blend(widest + 60, 10.0, aside), 20.0)[:: self._way]
        view = SolidView(self.camera, bounds, scales, (left, 10.0, right, blend(70.0, 20.0, aside)))
        notes = [note._replace(opacity=note.opacity * shown * (1 - aside)) for note in notes]
        return Panel("bowl", UNDER_BAR, view, faded([*drawn, *marks], shown), notes, SIDE, aside)

    @property
    def _way(self) -> int:
        """1 if the left edge faces the viewer, and so carries the second axis; −1 if the right."""
        return 1 if self.camera.azimuth < -90 else -1

    def _edges(self, ranges: Array) -> Array:
        """The ranges, each from the end where an axis is drawn."""
        return np.array([ranges[0, :: self._way], ranges[1]])

    def _outward(self, index: int) -> Array:
        return -np.diag([self._way, 1, 0])[1 - index] * np.append(self.units, 0)

    def _ruled(
        self, ticks: Sequence[Tick], index: int, ranges: Array, numbered: float
    ) -> Iterator[Mark]:
        for value, written in ticks:
            if ranges[index, 0] <= value <= ranges[index, 1]:
                ends = np.zeros((2, 3))
                ends[:, index], ends[:, 1 - index] = value, self._edges(ranges)[1 - index]
                yield Line(ends, 1.6, role="column", opacity=0.2)
                away = self._outward(index)
                yield Tag(
                    written, ends[0], away, role="muted", opacity=numbered, key=f"tick {index}"
                )
