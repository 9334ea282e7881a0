"""The plane of two columns that move, ruled along them, with y above it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera, clarity
from scenes.stage.cropping import clipped
from scenes.stage.digits import number, round_below
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Line, Mark, Patch, RightAngle, Segment
from scenes.stage.page import SIDE
from scenes.stage.panels.floor import SKEW, Floor
from scenes.stage.panels.formula_bar import UNDER_BAR
from scenes.stage.panels.slate import faded
from scenes.stage.panels.space import SQUARE_SIZE
from scenes.stage.text import Text, power, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend
from scenes.stage.views import SolidView

ORIGIN = np.zeros(3)
ELEVATION, MARGINS = 42.0, (10.0, 46.0, 20.0, 20.0)
# The first axis runs along the floor's front edge.
ALONG_FIRST_AXIS = Camera(SKEW - 90, ELEVATION)
RULES_ACROSS = 11


class Basis:
    """Marks in the coordinates of a `Pair`. The floor holds still, whatever the columns do."""

    def __init__(
        self,
        ys: Sequence[Array],
        held: Iterable[Array],
        camera: Camera | None,
        close: Sequence[Array] = (),
        beside: Sequence[Array] = (),
    ) -> None:
        """`ys` are the places of y. The floor holds `held`; seen from above, only `close`, and
        at the side `beside` too.
        """
        y = ys[0]
        points = np.array([ORIGIN, y * (1, 1, 0), *held])
        self.size = float(np.ptp(points, axis=0).max()) or length(y)
        times = 0.3 * self.size / y[2] if y[2] else 1.0
        self.stretch = (
            1.0 if times < 1.7 else float(round(times)) if times < 10 else round_below(times)
        )
        self.camera = camera or _clearest(y * (1, 1, self.stretch), points[1:])
        self.right = self.camera.axes[0]
        self.floor = Floor.holding(points, 0.07 * self.size, np.eye(3)[:2], self.camera)
        self._close, self._beside = (
            Floor.holding(near, 0.08 * np.ptp(near, axis=0).max(), np.eye(3)[:2], self.camera)
            for near in (np.array([ORIGIN, *close]), np.array([ORIGIN, *close, *beside]))
        )
        self._ys = np.array(ys)

    def panel(
        self,
        marks: Iterable[Mark],
        rules: Iterable[Array],
        notes: Sequence[Note],
        *,
        shown: float,
        above: float = 0.0,
        aside: float = 0.0,
        narrowed: float = 0.0,
        camera: Camera | None = None,
    ) -> Panel:
        """`rules` are two arrows to rule along. `narrowed` shrinks the floor to the first axis."""
        whole = _between(self.floor, _between(self._close, self._beside, aside), above)
        kept = (1, 1 - narrowed)
        floor = replace(whole, low=whole.low * kept, high=whole.high * kept)
        first, second = rules
        outline = floor.corners[[0, 1, 2, 3, 0]]
        drawn: list[Mark] = [
            Patch(outline, role="column", opacity=0.12),
            *_grid(floor, first, second, 0.3 * (1 - narrowed)),
            Line(outline, 2.0 + 2 * narrowed, role="column", opacity=0.45),
            *marks,
            Dots(ORIGIN, 7.5),
        ]
        overhead = Camera(self.camera.azimuth - SKEW, 90.0)
        view = SolidView(
            blend(camera or self.camera, overhead, above),
            np.vstack([whole.corners, self._ys * (1 - above)]),
            np.array([1, 1, self.stretch]),
            MARGINS,
        )
        notes = [note._replace(opacity=note.opacity * shown) for note in notes]
        return Panel("columns", UNDER_BAR, view, faded(drawn, shown), notes, SIDE, aside)

    def notes(self, rows: int, opacity: float, *parts: Text) -> list[Note]:
        parts += (text("an exact slice of {space}", space=power(r"\mathbb{R}", "ℝ", rows)),)
        parts += (text("heights ×{times}", times=number(self.stretch)),) * (self.stretch > 1)
        return [Note(part, opacity) for part in parts if part]

    def arrow(
        self, key: str, name: Text, tip: Array, role: Role = "column", grown: float = 1.0
    ) -> Iterator[Mark]:
        """From the origin. It stands for `key` once it has grown to its full length."""
        own_key = key if grown == 1 else None
        yield Arrow(ORIGIN, grown * tip, role=role, opacity=min(1.0, 4 * grown), key=own_key)
        yield label(key, name, grown * tip, tip, role, grown**2)

    def on_floor(self, start: Array, end: Array) -> Array:
        """As much of the segment as the floor holds, if any: at most one row of two ends."""
        floor = self.floor
        ends = np.array([[start, end]]) @ floor.sides.T
        return clipped(ends, floor.low, floor.high) @ floor.sides

    def fit(self, y: Array, name: Text, grown: float = 1.0, raised: float = 1.0) -> Iterator[Mark]:
        """y, its shadow ŷ, and r between them. `raised` is the opacity of what is off the floor."""
        fitted = y * (1, 1, 0)
        yield Patch(np.array([ORIGIN, fitted, y]), role="y", opacity=0.08 * grown * raised)
        yield from faded(self.arrow("fitted", text("$ŷ$"), fitted, "fit"), grown)
        yield from faded(self.arrow("y", name, y, "y"), grown * raised)
        yield from faded(self.residual(fitted, y, -fitted), grown * raised)

    def residual(self, foot: Array, y: Array, along: Array, named: float = 1.0) -> Iterator[Mark]:
        """`along` is a line that is drawn at the foot, for the right angle to stand on."""
        if length(y - foot) > 1e-9 * self.size:
            yield RightAngle(
                foot, y - foot, along, SQUARE_SIZE * min(1, 8 * length(along) / self.size)
            )
            yield Arrow(foot, y, role="residual", key="residual")
            yield label("residual", text("$r$"), (foot + y) / 2, self.right, "residual", named)

    def route(self, corner: Array, end: Array, walked: float = 1.0) -> Iterator[Mark]:
        """The way to ŷ: so much of the first column, then so much of the second."""
        legs = (ORIGIN, corner, min(2 * walked, 1.0)), (corner, end, max(2 * walked - 1, 0.0))
        for start, stop, share in legs:
            for ends in self.on_floor(start, blend(start, stop, share)) if share else ():
                yield Segment(ends[0], ends[1], 4.0, True, key="route")
        if len(self.on_floor(corner, 1.001 * corner)):
            yield Dots(corner, 7.0, opacity=legs[0][2] ** 4, key="corner")


def label(
    key: str, name: Text, anchor: Array, away: Array, role: Role, opacity: float = 1.0
) -> Label:
    size = LARGE if len(str(name)) <= 2 else MEDIUM + 2
    return Label(name, anchor, away, size, role=role, opacity=opacity, key=key)


def round_factor(most: float) -> float:
    """For an arrow: finer than `round_below`, so that it fills the room that it has."""
    decade = 10.0 ** np.floor(np.log10(most))
    return float(decade * max(step for step in (1, 1.5, 2, 3, 5) if step <= most / decade + 1e-9))


def _between(start: Floor, end: Floor, share: float) -> Floor:
    low, high = blend(start.low, end.low, share), blend(start.high, end.high, share)
    return replace(start, low=low, high=high)


def _grid(floor: Floor, first: Array, second: Array, opacity: float) -> Iterator[Line]:
    """Along each arrow, through multiples of the other. Every other rule fades as they crowd."""
    for own, other in ((first, second), (second, first)):
        along = unit(floor.sides @ other)
        across = np.array([-along[1], along[0]])
        apart = abs(across @ floor.sides @ own)
        if apart > 1e-9 * floor.width:
            octave, crowding = divmod(np.log2(floor.width / RULES_ACROSS / apart), 1)
            spacing = apart * 2**octave
            reach = length(np.maximum(-floor.low, floor.high))
            multiples = np.arange(-(reach // spacing), reach / spacing)
            rules = spacing * multiples[:, None, None] * across + np.outer([-reach, reach], along)
            for parity, share in ((0, 1.0), (1, 1 - 3 * crowding))[: 1 + int(crowding < 1 / 3)]:
                lines = clipped(rules[multiples % 2 == parity], floor.low, floor.high)
                yield Line(lines @ floor.sides, 1.6, role="column", opacity=opacity * share)


def _clearest(y: Array, on_floor: Array) -> Camera:
    """With the arrows apart, the floor's long side across the page, and y over its far half."""
    cameras = [Camera(azimuth, ELEVATION) for azimuth in range(-180, 180, 3)]
    rights = np.array([camera.axes[0] for camera in cameras])
    widths = np.ptp(rights @ np.vstack([ORIGIN, on_floor]).T, axis=1)
    behind = np.cross(UP, rights) @ unit(on_floor[0])
    merit = clarity(cameras, [y, *on_floor[:4]]) + 0.3 * widths / widths.max()
    return cameras[int((merit + 0.5 * rights @ unit(on_floor[0]) + 0.1 * behind).argmax())]
