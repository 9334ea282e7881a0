"""One column, shifted and rescaled: as an arrow, on the scatter plot, and in the bowl."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geometry.arrays import Array, length, unit
from geometry.recoding import Recoding
from geometry.two_columns import Pair
from scenes.stage.camera import UP, Camera
from scenes.stage.cropping import clipped
from scenes.stage.digits import Digits, number, round_below
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Angle, Arrow, Dots, Line, Mark, RightAngle, Segment
from scenes.stage.page import SIDE
from scenes.stage.panels.basis import ALONG_FIRST_AXIS, ORIGIN, Basis, label, round_factor
from scenes.stage.panels.formula_bar import Term, three_digits
from scenes.stage.panels.plot import (
    ABOVE,
    LEFT,
    RIGHT,
    Axis,
    Plot,
    curve,
    dot_radius,
    sample,
    sample_notes,
    straight,
)
from scenes.stage.panels.slate import faded
from scenes.stage.panels.valley import Valley
from scenes.stage.panels.whole_space import WholeSpace
from scenes.stage.text import as_text, text
from scenes.stage.tween import blend, early, late
from scenes.stage.wording import COEFFICIENTS, Wording

# In standard deviations from zero. A mean farther out is too near to 1 to draw apart from it,
# and one nearer in leaves nothing to centre.
NEAREST_MEAN, FARTHEST_MEAN = 0.4, 7.0
# Nearly square to the axes, so that only a tilted valley looks tilted. A round bowl fills the
# panel best from lower down.
HIGH, LOW = Camera(-95.0, 40.0), Camera(-100.0, 25.0)


class Recoded:
    """The column starts as x − `origin`, and is divided by a round `unit` before it is centred."""

    def __init__(self, recoding: Recoding) -> None:
        self.recoding, self.line = recoding, recoding.line
        self.words = Wording(self.line)
        mean, deviation = recoding.mean, recoding.deviation
        grain = round_below(deviation)
        is_drawable = NEAREST_MEAN <= abs(mean) / deviation <= FARTHEST_MEAN
        self.origin = 0.0 if is_drawable else grain * round((mean - 3 * deviation) / grain)
        # Far enough from the standard deviation that the centred bowl is plainly not yet round.
        self.unit = round_below(4 * deviation)
        self.unit *= 1 + (self.unit == 1)
        self.rests = [
            recoding.at(*at)
            for at in ((self.origin, self.unit), (mean, self.unit), (mean, deviation))
        ]
        raw, centred, standard = self.rests
        self.intercept_digits = Digits.resolving(
            abs(raw.beta[0] - centred.beta[0]) / 100, max(abs(raw.beta[0]), abs(centred.beta[0]))
        )
        self._detail = deviation / 100
        name = self.words.predictor
        kind = "adjusted " if self.line.kind == "adjusted" else "original " * (str(name) == "x")
        self._name = as_text(kind) + name

        self.level = WholeSpace(self.line).level
        self._start = self.level * raw.columns[0]
        y, corner = raw.y - self._start, self._corner(raw)
        span = np.ptp([0, y[0], corner[0]]) + abs(y[1])
        self.factor = round_factor(0.5 * span / max(map(length, raw.columns)))
        arrows = [self.factor * column for pair in self.rests for column in pair.columns]
        self._longest = 1.5 * max(map(length, arrows))
        start = text("arrows start at {at} · $𝟏$, not 0", at=self.intercept_digits(self.level))
        times = text("$𝟏$ and $x$ drawn ×{times}", times=number(self.factor))
        self._remarks = [start] * bool(self.level) + [times] * (self.factor != 1)
        self.basis = Basis(
            [y],
            [corner, *arrows[:4], self._longest * unit(arrows[1])],
            ALONG_FIRST_AXIS,
            [*arrows, y * (1, 1, 0)],
        )

        rows = sample(len(self.line.y))
        self._points = np.column_stack([self.line.x[rows], self.line.y[rows]])
        reached = [self.origin, self.origin + self.unit, mean + self.unit, *self._points[:, 0]]
        self.plot = Plot(
            Axis.around(self._name, reached, room=14),
            Axis.around(self.words.outcome, [raw.beta[0], *self._points[:, 1]], 0.1),
        )

        radius = 1.6 * abs(standard.beta[1])
        depth = (radius * length(raw.columns[0])) ** 2
        views = (self.rests, 0.0), (self.rests[1:], 0.45), ([standard], 0.2)
        self._floors = [_floor(pairs, depth, spare) for pairs, spare in views]
        self.valley = Valley(self._floors[0], np.ones(2), depth, HIGH, 1.35 * radius)
        self._rims = [self.valley.rim(rest.columns, rest.beta) for rest in self.rests]
        self._held = [np.vstack([self._rims[max(j, at)] for j in range(3)]) for at in range(3)]

    def formula(self, shift: float, scale: float, shifted: float, divided: float) -> list[Term]:
        """`shifted` and `divided` bring in the two parts of (x − shift) / scale."""
        shift *= abs(shift) > self._detail / 10
        shifted = 1.0 if self.origin else shifted
        amount = as_text(" + " if shift < 0 else " − ") + number(abs(shift), self._detail)
        divisor = number(scale)
        if "×" in str(divisor):
            divisor = as_text("(") + divisor + ")"
        return [
            Term(text("$x$ = ")),
            Term.entering(as_text("("), shifted * divided),
            Term(self._name),
            Term.entering(amount, shifted),
            Term.entering(as_text(")"), shifted * divided),
            Term.entering(as_text(" / ") + divisor, divided),
        ]

    def columns(
        self, pair: Pair, *, shown: float, grown: float, fit: float, walked: float, aside: float
    ) -> Panel:
        """Once `aside`, only ŷ and the two columns are left, seen from above."""
        basis, stays = self.basis, early(aside)
        ones, x = self.factor * pair.columns
        drawn = x * min(1.0, self._longest / length(x))
        cut = min(1.0, 5 * (length(x) / length(drawn) - 1))
        corner, y = self._corner(pair), pair.y - self._start
        square = float(np.clip(1 - abs(pair.angle - 90) / 3, 0, 1))
        marks = [
            *faded(self._before(pair, y * (1, 1, 0)), stays),
            *faded(self._route(pair, corner, y * (1, 1, 0), walked), stays),
            Angle(ORIGIN, ones, x, 110.0 * (1 - 0.5 * aside), opacity=grown**4 * (1 - square)),
            RightAngle(ORIGIN, ones, x, opacity=square),
            *basis.fit(y, self.words.y_label, fit, stays),
            *basis.arrow("intercept", text("$𝟏$"), ones, grown=grown),
            *_cut_short(list(basis.arrow("slope", text("$x$"), drawn, grown=grown)), cut),
        ]
        notes = basis.notes(len(self.line.y), stays, *self._remarks)
        notes.append(Note(text("$x$ cut short"), cut * grown))
        rules = ones, unit(x) * max(length(drawn), length(ones) / 50)
        return basis.panel(marks, rules, notes, shown=shown, above=aside, aside=aside)

    def scatter(self, shift: float, scale: float, shown: float, ruler: float) -> Panel:
        """The points and their line never move. What moves is where x is 0, and where it is 1."""
        line, ranges = self.line, self.plot.ranges
        at = np.array([shift, shift + scale])
        zero, one = np.column_stack([at, line.heights(line.fit.beta, at)])
        elbow = np.array([one[0], zero[1]])
        run = scale / np.ptp(ranges[0])
        is_seen = float(np.clip(min(12 * run - 1, 4 - 4 * run), 0, 1))
        marked = [
            Line(np.column_stack([[shift, shift], ranges[1]]), 3.0, role="column", key="zero"),
            curve(np.array([zero, elbow, one]), ranges, 4.0, key="step"),
            Dots(zero, 10.0, key="intercept"),
            Label(
                text("$x$ = 0"), np.array([shift, ranges[1, 0]]), RIGHT + ABOVE, 34.0, key="zero"
            ),
            Label(COEFFICIENTS["intercept"], zero, LEFT + ABOVE, MEDIUM, key="height"),
            Label(
                COEFFICIENTS["slope"],
                np.clip((elbow + one) / 2, *ranges.T),
                RIGHT,
                MEDIUM,
                opacity=is_seen,
                key="rise",
            ),
        ]
        marks = [
            Dots(self._points, dot_radius(len(self._points)), role="y", key="points"),
            *straight(line.heights(line.fit.beta, ranges[0]), ranges, 6.0, role="fit", key="line"),
            *faded(marked, ruler),
        ]
        notes = sample_notes(len(self._points), len(line.y), shown)
        return self.plot.panel("scatter", SIDE, faded(marks, shown), notes, shown=shown)

    def bowl(self, pair: Pair, shown: float, traced: float, closer: float) -> Panel:
        """As `closer` runs to 2, the view closes in on the centred bowl, then on the round one.

        `traced` counts through the earlier rims, each of which shows at its own whole number.
        """
        leg = int(closer > 1)
        (far, near), share = self._floors[leg : leg + 2], closer - leg
        valley = replace(self.valley, floor=far, camera=blend(HIGH, LOW, leg * share))
        ranges, marks = blend(far.ranges, near.ranges, share), []
        for index, rim in enumerate(self._rims[:2], 1):
            pieces = clipped(np.stack([rim[:-1, :2], rim[1:, :2]], axis=1), *ranges.T)
            outline = np.pad(pieces, ((0, 0), (0, 0), (0, 1)))
            marks.append(Line(outline, 2.5, role="muted", opacity=0.38 * (1 - abs(traced - index))))
        notes = [
            Note(text("the loss above its least")),
            Note(text("$β₀$ and $β₁$ share one scale")),
            *map(Note, self._remarks),
            Note(text("grey: before"), min(traced, 1.0, 3 - traced)),
        ]
        drawn = [*marks, *valley.bowl(pair.columns, pair.beta), *valley.point(pair.beta, ranges)]
        held = blend(self._held[leg], self._held[leg + 1], share)
        return valley.panel(drawn, held, notes, shown=shown, closer=near, share=share)

    def _corner(self, pair: Pair) -> Array:
        return pair.beta[0] * pair.columns[0] - self._start

    def _before(self, pair: Pair, fitted: Array) -> Iterator[Mark]:
        """Where x and the way to ŷ were before centring, and the track of x's tip along 1."""
        raw, centred, _ = self.rests
        moved = (pair.beta[0] - raw.beta[0]) / (centred.beta[0] - raw.beta[0])
        corner, tip = self._corner(raw), self.factor * raw.columns[1]
        name = self.intercept_digits(raw.beta[0]) + text(" · $𝟏$")
        yield from faded(
            [
                Line(
                    np.array([self._corner(pair), corner, fitted]), 3.0, role="muted", opacity=0.38
                ),
                Dots(corner, 6.0, role="muted"),
                Line(np.array([ORIGIN, tip]), 5.0, role="column", opacity=0.3),
                Dots(tip, 6.0, role="column", opacity=0.6),
                Segment(tip, self.factor * pair.columns[1], 3.0, True, role="column", opacity=0.7),
            ],
            min(1.0, 8 * moved),
        )
        yield label("before", name.coloured("muted"), corner, -UP, "muted", late(moved))

    def _route(self, pair: Pair, corner: Array, fitted: Array, walked: float) -> Iterator[Mark]:
        yield from self.basis.route(corner, fitted, walked)
        intercept, slope = pair.beta
        first = self.intercept_digits(intercept).coloured("fit") + text(" · $𝟏$")
        second = three_digits(slope)(slope).coloured("fit") + text(" · $x$")
        yield label("first leg", first, corner, -UP, "ink", min(1.0, 2 * walked) ** 4)
        yield label("second leg", second, (corner + fitted) / 2, self.basis.right, "ink", walked**8)


def _cut_short(marks: list[Mark], cut: float) -> Iterator[Mark]:
    """An arrow that is longer than it is drawn ends in dashes."""
    arrow, name = marks
    assert isinstance(arrow, Arrow)
    joint, opacity = 0.72 * arrow.end, arrow.opacity
    yield Segment(ORIGIN, joint, role="column", width=arrow.width, opacity=opacity * (cut > 0))
    yield replace(arrow, start=joint, dashed=True, opacity=opacity * cut, key=None)
    yield replace(arrow, opacity=opacity * (1 - cut), key=None if cut else arrow.key)
    yield name


def _floor(pairs: list[Pair], depth: float, spare: float) -> Plot:
    """The floor that holds the rim of each pair's bowl, with a `spare` share to either side."""
    rims = []
    for pair in pairs:
        halves = np.sqrt(depth) * np.linalg.norm(np.linalg.inv(pair.columns[:, :2]), axis=0)
        rims += [pair.beta - halves, pair.beta + halves]
    intercepts, slopes = np.transpose(rims)
    padding = 0.04 + spare * np.ptp(slopes) / np.ptp(intercepts)
    return Plot(
        Axis.around(COEFFICIENTS["intercept"], intercepts, padding, 16),
        Axis.around(COEFFICIENTS["slope"], slopes, 0.04, 16),
    )
