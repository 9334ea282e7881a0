"""Two nested fits as a right triangle, and the squares on its legs shared out by freedom.

The axes are a direction in the smaller space, then ŷ₁ − ŷ₀, then r₁. The unit is the length of r₀.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from geometry.arrays import Array
from geometry.nested import Nested
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import Digits, digits_for, number, round_below
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Line, Mark, Patch, RightAngle, Segment
from scenes.stage.page import MAIN
from scenes.stage.text import Text, as_text, maths, power, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early, ease, late
from scenes.stage.views import SolidView
from scenes.stage.wording import counted

FIT_0, FIT_1 = (maths(rf"\hat{{y}}_{k}", f"ŷ{low}", "fit") for k, low in enumerate("₀₁"))
R_0, R_1 = (maths(f"r_{k}", f"r{low}", "residual") for k, low in enumerate("₀₁"))
LEG = FIT_1 + " − " + FIT_0

OBLIQUE, FACE_ON = Camera(-24, 22), Camera(0, 0)
ALONG, ACROSS, ORIGIN = np.array([[1.0, 0, 0], [0, 1, 0], [0, 0, 0]])
MARGINS = (40.0, 60.0, 40.0, 60.0)
ROLES: tuple[Role, Role] = "fit", "residual"
MOST_CUTS, SHORTEST_LEG = 60, 0.2


def squared(vector: Text) -> Text:
    return text("‖{vector}‖$²$", vector=vector)


def upright(left: float, bottom: float, width: float, height: float) -> Array:
    """A rectangle in the plane of the triangle."""
    corners = np.array([[0, 0, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1]])
    return np.array([0, left, bottom]) + corners * (0, width, height)


class Legs:
    def __init__(self, nested: Nested) -> None:
        self.nested, self.unit = nested, float(np.sqrt(nested.gain + nested.left))
        self.a, self.b = a, b = np.sqrt([nested.gain, nested.left]) / self.unit
        self.fitted, self.y = a * ACROSS, a * ACROSS + b * UP
        total = self.unit**2
        detail = min(nested.left / 100, nested.gain / 10 or np.inf)
        self.digits = Digits.resolving(max(detail, total / 1e7), total)
        # A leg too short to see is stretched, until the squares need true lengths.
        self._stretch = np.array([1, *(_magnified(leg) for leg in (a, b))])
        self._depth = 0.6 if nested.stages[-2].rank else 0.0
        self._squares = upright(0, -a, a, a), upright(a, 0, b, b)
        self._areas = np.array([a, b]) ** 2 / nested.freedoms
        self._heights = _piece_heights(self._areas)
        # Where the two pieces are laid out, one over the other, with F under them.
        left, (first, second) = a + b + 0.2, self._heights
        top = min(b, (b - a + first + second + 0.4) / 2)
        self._homes = np.array([[left, top - first], [left, top - first - second - 0.1]])
        self._verdict = np.array([0, left, self._homes[1, 1] - 0.35])

    def panel(self, marks: Iterable[Mark], faced: float, cut: float, shared: float) -> Panel:
        """The camera turns until it has `faced` the triangle, and then follows the squares."""
        a, b, scales = self.a, self.b, self._stretch ** (1 - faced)
        above = np.vstack([self._floor(1), self.y]) * self._stretch
        whole = upright(-b, -a, a + 2 * b, 2 * a + b)
        parted = upright(-0.15, -a, a + b + 0.15, a + b)
        widest = max(0.8, *self._areas / np.maximum(self._heights, 1e-9))
        bottom = min(-a, self._verdict[2] - 0.05)
        beside = upright(-0.15, bottom, a + b + 0.35 + widest, b - bottom)
        ahead = blend(blend(whole, parted, ease(late(cut))), beside, ease(2 * shared))
        bounds = blend(above, np.vstack([ahead, self.y * scales]), faced) / scales
        view = SolidView(blend(OBLIQUE, FACE_ON, faced), bounds, scales, MARGINS)
        return Panel("triangle", MAIN, view, list(marks), self._notes(faced, cut))

    def spaces(self, swept: float, opacity: float) -> Iterator[Mark]:
        """The smaller space as a line, and the larger as the plane that it sweeps out."""
        floor, ends = self._floor(swept), np.outer([1, -1], self._depth * ALONG)
        shown = opacity * min(1.0, 8 * swept)
        rules = [blend(floor[[0, 3]], floor[[1, 2]], share) for share in np.linspace(0, 1, 9)]
        yield Patch(floor, role="column", opacity=0.12 * shown)
        yield Line(np.array(rules), 1.6, role="column", opacity=0.24 * shown)
        yield Line(floor[[0, 1, 2, 3, 0]], 2.0, role="column", opacity=0.45 * shown)
        yield Segment(ends[0], ends[1], 6.0, role="column", opacity=opacity)
        small, large = (counted(stage.rank, "dimension") for stage in self.nested.stages[-2:])
        yield self._label(
            f"smaller: {small}", ends[0], ACROSS / 2 - UP, "column", opacity, "smaller"
        )
        corner, named = floor[2], opacity * late(swept)
        yield self._label(f"larger: {large}", corner, UP - ACROSS / 4, "column", named, "larger")

    def triangle(
        self, dropped: float, slid: float, arrived: float, faced: float, named: float
    ) -> Iterator[Mark]:
        """y has `dropped` to ŷ₀, and the fit has `slid` on to ŷ₁. r₀ fades with the names."""
        foot, y, moved, landed = slid * self.fitted, self.y, min(1.0, 4 * slid), late(dropped)
        yield Patch(np.array([ORIGIN, foot, y]), role="residual", opacity=0.07 * moved)
        yield Arrow(ORIGIN, foot, role="fit", opacity=moved, key="leg")
        tail = blend(y, ORIGIN, dropped)
        yield Arrow(tail, y, role="residual", opacity=named * (1 - 0.3 * moved), key="hypotenuse")
        yield Arrow(foot, y, role="residual", opacity=moved, key="residual")
        size = 40.0 * min(1.0, 4 * self.a, 4 * self.b) ** faced
        yield RightAngle(ORIGIN, y, self._depth * ALONG, 40.0, opacity=landed * (1 - moved))
        yield RightAngle(self.fitted, UP, -self.fitted, size, opacity=arrived)
        yield Dots(np.array([ORIGIN, foot]), 9.0, role="fit", opacity=landed)
        yield Dots(y, 11.0, role="y")
        yield self._label(text("$y$"), y, UP + ACROSS / 2, "y", named, "y", LARGE)
        yield self._label(FIT_0, ORIGIN, -ACROSS - UP / 2, "fit", landed * named, "fit 0", LARGE)
        yield self._label(FIT_1, foot, ACROSS - UP / 2, "fit", arrived * named, "fit 1", LARGE)
        yield self._label(R_0, y / 2, UP - ACROSS, "residual", landed * named, "r 0", LARGE)
        yield self._label(R_1, (foot + y) / 2, ACROSS, "residual", arrived * named, "r 1", LARGE)

    def squares(self, grown: float, cut: float, shared: float) -> Iterator[Mark]:
        """On all three sides. Those on the legs are then `cut`, and one piece of each `shared`."""
        nested, out = self.nested, np.array([0, -self.b, self.a])
        third = np.array([ORIGIN, self.y, self.y + grown * out, grown * out])
        shown, told = min(1.0, 4 * grown), late(grown) * early(cut)
        keys = [f"square {side}" if grown == 1 else None for side in range(3)]
        yield from _square(third, "residual", 0.6 * shown * early(cut), keys[2])
        yield self._area(nested.gain + nested.left, third, told, "area 2")
        sides = zip(self._squares, ROLES, (nested.gain, nested.left), strict=True)
        for leg, (square, role, area) in enumerate(sides):
            base = square[[3, 2, 2, 3]] if leg == 0 else square[[0, 0, 3, 3]]
            yield from _square(blend(base, square, grown), role, shown, keys[leg])
            yield self._area(area, square, told, f"area {leg}")
            yield from self._pieces(leg, role, area, late(cut), shared)
        ratio = text("$F$ = ") + _briefly(nested.f_ratio)
        yield self._label(ratio, self._verdict, ACROSS, "ink", late(late(shared)), "ratio", 64.0)

    def _pieces(
        self, leg: int, role: Role, area: float, cut: float, shared: float
    ) -> Iterator[Mark]:
        square, count = self._squares[leg], self.nested.freedoms[leg]
        side, corner = (self.a, self.b)[leg], square[0, 1:]
        if 1 < count <= MOST_CUTS:
            heights = side * np.arange(1, count)[:, None, None] / count
            yield Line(square[:2] + heights * UP, 1.6, role=role, opacity=0.7 * cut)
        anchor, away = (square[:2].mean(axis=0), -UP) if leg == 0 else (square[2:].mean(axis=0), UP)
        freedom = counted(count, "degree") + " of freedom"
        yield self._label(freedom, anchor, away, role, cut, f"freedom {leg}")

        # The piece keeps its area all the way.
        height = blend(side / count, self._heights[leg], shared)
        width = self._areas[leg] / (height or 1.0)
        start = corner + leg * np.array([0, side - side / count])
        left, bottom = blend(start, self._homes[leg], shared)
        piece = upright(left, bottom, width, height)
        yield Patch(piece, role=role, opacity=0.75 * cut, key=f"piece {leg}")
        yield Line(piece[[0, 1, 2, 3, 0]], 2.5, role=role, opacity=cut)
        other = self._areas[1 - leg] / (self._heights[1 - leg] or 1.0)
        if self._heights[0] == self._heights[1] and 1 < (times := width / other) < MOST_CUTS:
            rules = piece[[0, 3]] + other * np.arange(1, times)[:, None, None] * ACROSS
            yield Line(rules, 3.0, role="background", opacity=late(late(late(shared))))
        share = _briefly(area) + f" ÷ {count:,} = " + _briefly(area / count)
        anchor, away = (piece[3], UP + ACROSS) if leg == 0 else (piece[0], ACROSS - UP)
        yield self._label(share, anchor, away, role, late(late(shared)), f"share {leg}")

    def _area(self, area: float, square: Array, opacity: float, key: str) -> Label:
        return Label(
            self.digits(area), square.mean(axis=0), -UP, 44.0, 0.0, opacity=opacity, key=key
        )

    def _label(
        self,
        name: Text | str,
        anchor: Array,
        away: Array,
        role: Role,
        opacity: float,
        key: str,
        size: float = MEDIUM,
    ) -> Label:
        return Label(as_text(name), anchor, away, size, role=role, opacity=opacity, key=key)

    def _floor(self, swept: float) -> Array:
        """Near left, near right, far right and far left."""
        left, right = swept * np.array([-0.45, self.a * self._stretch[1] + 0.6]) / self._stretch[1]
        near, far = self._depth, -self._depth
        return np.array([[near, left, 0], [near, right, 0], [far, right, 0], [far, left, 0]])

    def _notes(self, faced: float, cut: float) -> list[Note]:
        space = power(r"\mathbb{R}", "ℝ", len(self.nested.data.y))
        notes = [Note(text("an exact slice of {space}", space=space))]
        for name, factor in zip((LEG, text("heights")), self._stretch[1:], strict=True):
            if factor > 1:
                notes.append(Note(name + " stretched ×" + number(factor), 1 - late(late(faced))))
        if max(self.nested.freedoms) > MOST_CUTS:
            notes.append(Note(as_text("too many cuts to draw"), late(cut)))
        return notes


def _piece_heights(areas: Array) -> Array:
    """One height for both, so that their lengths compare; but a square each if they differ much."""
    common = max(np.sqrt(areas.min()), areas.max() / 1.1)
    are_alike = areas.max() < 20 * areas.min() and common < 0.3
    return np.full(2, common) if are_alike else np.sqrt(areas)


def _magnified(leg: float) -> float:
    return round_below(2.5 * SHORTEST_LEG / leg) if 0 < leg < SHORTEST_LEG else 1.0


def _briefly(value: float) -> Text:
    return digits_for(value)(value)


def _square(corners: Array, role: Role, opacity: float, key: str | None) -> Iterator[Mark]:
    yield Patch(corners, role=role, opacity=0.2 * opacity, key=key)
    yield Line(corners[[0, 1, 2, 3, 0]], 2.5, role=role, opacity=opacity)
