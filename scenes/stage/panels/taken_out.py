"""x and y as the other columns are taken out of them: as arrows, and as the added-variable plot."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from geometry.added_variable import AddedVariable
from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera, clarity
from scenes.stage.digits import Digits
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Arrow, Dots, Line, Mark, RightAngle, Segment
from scenes.stage.page import MAIN, SIDE, Place
from scenes.stage.panels.basis import ORIGIN, Basis, label
from scenes.stage.panels.plot import (
    ABOVE,
    DOWN,
    RIGHT,
    Axis,
    AxisTitle,
    Plot,
    dot_radius,
    sample,
    sample_notes,
    straight,
)
from scenes.stage.panels.slate import faded
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text, maths, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early, late
from scenes.stage.views import FlatView
from scenes.stage.wording import data_line, narrowed, shortened

LEFT_HALF, RIGHT_HALF = Place("body", Box(0, 0, 0.48, 1)), Place("body", Box(0.52, 0, 1, 1))
X_LEFT, Y_LEFT = maths(r"x_\perp", "x⊥", "column"), maths(r"y_\perp", "y⊥", "y")
ELEVATION = 25.0
# How much of the plain plot gives way to the rows that are picked out.
DIMMING: dict[type[Mark], float] = {Dots: 0.75, Segment: 0.5, Label: 1.0}


class TakenOut:
    def __init__(self, added: AddedVariable) -> None:
        self.added, data = added, added.data
        short = shortened([data.response, *data.names], 22)
        self.x_name = as_text(short[data.names[added.focus]])
        self.y_name = as_text(short[data.response])
        self.has_several = len(added.others) > 1
        self.others = as_text(
            "the other columns" if self.has_several else short[data.names[added.others[0]]]
        )
        self.data_line = data_line(data)
        self.slopes = added.slope(0, 0), added.slope(1, 1)
        natural = length(added.pair.y) / length(added.pair.columns[1])
        sizes = [abs(slope) for slope in self.slopes if abs(slope) > 1e-4 * natural] or [natural]
        self.digits = Digits.resolving(min(min(sizes) / 10, max(sizes) / 100), max(sizes))

        (z, x), y = added.pair.columns, added.pair.y
        self._factor, self._z = 1.1 * natural, 0.75 * length(y) * unit(z)
        ends = [self._factor * x, self._z, self._factor * x * (0, 1, 0), y * (0, 1, 0)]
        feet = [added.slope(share, 0) * added.arrows(share, 0)[0] for share in (0, 0.5, 0.8)]
        self.basis = Basis(
            [y, y * (0, 1, 1)], [*ends, *feet, self.slopes[1] * x], _clearest(z, x, y)
        )
        self.along_z = Camera(180 * round(self.basis.camera.azimuth / 180), 0.0)

        self._rows = rows = sample(len(data.y))
        likeness = added.rest_of_fit if self.has_several else data.X[:, added.others[0]]
        order, fifth = rows[np.argsort(likeness[rows], kind="stable")], max(1, len(rows) // 5)
        self._bands = {"low": order[:fifth], "high": order[-fifth:]}
        clouds = np.array([added.points(share, share, rows) for share in (0, 1)])
        self._plot = _untitled(clouds.reshape(-1, 2))
        # Beside the plain plot it keeps the same axes, unless that would leave it a speck.
        is_speck = np.ptp(clouds[1, :, 0]) < 0.55 * np.ptp(clouds[0, :, 0])
        self._paired = _untitled(clouds[1]) if is_speck else self._plot

    def signed(self, slope: float) -> Text:
        written = self.digits(slope)
        return as_text("+" * (slope > 0 and written != self.digits(0))) + written

    def arrows(
        self,
        out_of_x: float,
        out_of_y: float,
        camera: Camera,
        *,
        shown: float,
        other: float,
        whole: float,
    ) -> Panel:
        """`other` brings in z, and `whole` the fit of y on both columns."""
        basis, added = self.basis, self.added
        (x, y), (first_x, first_y) = added.arrows(out_of_x, out_of_y), added.arrows(0, 0)
        foot, tip = added.slope(out_of_x, out_of_y) * x, self._factor * x
        span = basis.on_floor(-2 * basis.size * unit(x), 2 * basis.size * unit(x))
        apart, missed = told_apart(camera), early(out_of_y) * (length(y - foot) > 1e-9 * basis.size)
        z_arrow, z_label = basis.arrow("z", text("$z$"), self._z, grown=other)
        marks = [
            Segment(span[0, 0], span[0, 1], 2.0, role="column", opacity=0.6, key="line of x"),
            Line(
                np.array([first_y, first_y * (1, 1, 0), ORIGIN]),
                2.5,
                role="muted",
                opacity=0.38 * apart,
            ),
            *faded(self._whole_fit(), whole * apart),
            *self._moved(
                "x", text("$x$"), X_LEFT, self._factor * first_x, tip, "column", out_of_x, apart
            ),
            z_arrow,
            *faded([z_label, RightAngle(ORIGIN, tip, self._z, opacity=out_of_x**30)], apart),
            *self._moved("y", text("$y$"), Y_LEFT, first_y, y, "y", out_of_y, apart),
            Arrow(ORIGIN, foot, role="fit", key="shadow"),
            label(
                "shadow",
                self.digits(added.slope(out_of_x, out_of_y)).coloured("fit")
                + " · "
                + (X_LEFT if out_of_x > 0.5 else text("$x$")),
                foot,
                -UP,
                "ink",
                (2 * out_of_x - 1) ** 2 * early(whole * apart),
            ),
            *basis.residual(foot, y, -foot, late(out_of_y)),
            label("misses", text("misses"), (foot + y) / 2, foot, "residual", missed),
        ]
        parts = [text("$𝟏$ projected out")] * added.data.fit.has_intercept
        parts.append(text("$x$ and $z$ rescaled"))
        parts += [
            text("$z$ is their combination nearest to $x$; the rest is projected out")
        ] * self.has_several
        notes = basis.notes(len(added.data.y), 1.0, *parts)
        return basis.panel(marks, (self._z, tip), notes, shown=shown, camera=camera)

    def plot(
        self, out_of_x: float, out_of_y: float, *, shown: float, enlarged: float, paired: float
    ) -> Panel:
        """What becomes the added-variable plot. It grows to the main place, or to a half."""
        out, ranges = (out_of_x, out_of_y), blend(self._plot.ranges, self._paired.ranges, paired)
        marks = [*self._scatter("added", out, ranges, max(enlarged, paired)), *self._titles(*out)]
        notes = sample_notes(len(self._rows), len(self.added.whole), shown)
        if self.added.data.fit.has_intercept:
            notes.append(Note(text("means added back"), shown * out_of_x))
        panel = self._plot.panel(
            "added",
            SIDE,
            faded(marks, shown),
            notes,
            shown=shown,
            becoming=self._paired,
            share=paired,
        )
        return replace(
            panel, destination=RIGHT_HALF if paired else MAIN, travelled=paired or enlarged
        )

    def alone(self, shown: float, banded: float) -> Panel:
        """The plain plot. As `banded` runs to 2, it picks out two sets of like rows in turn."""
        added, dimmed = self.added, min(banded, 1)
        marks = [
            replace(mark, opacity=1 - dimmed * DIMMING[type(mark)])
            for mark in self._scatter("alone", (0, 0), self._plot.ranges, 1)
        ]
        marks += self._titles(0, 0)
        for index, (name, rows) in enumerate(self._bands.items()):
            marks += faded(self._band(name, rows), float(np.clip(banded - index, 0, 1)))
        measure = text("what the other columns add to $ŷ$") if self.has_several else self.others
        fifths = text("the lowest and highest fifths by {measure}", measure=measure)
        notes = [
            *sample_notes(len(self._rows), len(added.whole), shown),
            Note(fifths, shown * dimmed),
        ]
        return self._plot.panel("alone", LEFT_HALF, faded(marks, shown), notes, shown=shown)

    def causes(self, shown: float, unseen: float) -> Panel:
        """What the model holds fixed, and what it cannot."""
        x, y, fixed, hidden = np.array([[0.57, 0.9], [0.57, 0.1], [0.35, 0.5], [0.79, 0.5]])

        def node(name: Text, at: Array, away: Array, role: Role) -> list[Mark]:
            named = Label(name, at, away, MEDIUM, 28.0, role=role, key=f"node {at}")
            return [Dots(at, 14.0, role=role), named]

        def links(source: Array, role: Role, dashed: bool) -> list[Mark]:
            ends = [(blend(source, end, 0.12), blend(source, end, 0.88)) for end in (x, y)]
            return [Arrow(*each, 4.5, dashed, role=role) for each in ends]

        slope = self.signed(self.slopes[1])
        name = as_text("the others" if self.has_several else narrowed([str(self.others)], 6)[0])
        marks = [
            *node(self.x_name, x, ABOVE, "column"),
            *node(self.y_name, y, DOWN, "y"),
            *node(name, fixed, -RIGHT, "column"),
            Label(
                text("held fixed"),
                fixed - (0, 0.07),
                -RIGHT,
                MEDIUM,
                28.0,
                role="muted",
                key="fixed",
            ),
            *links(fixed, "muted", False),
            Segment(blend(x, y, 0.08), blend(x, y, 0.42), 6.0, role="fit"),
            Segment(blend(x, y, 0.58), blend(x, y, 0.92), 6.0, role="fit"),
            Tag(slope, blend(x, y, 0.53), ABOVE, MEDIUM + 6, 0.0, role="fit", key="link"),
            *faded(
                [*node(text("left out?"), hidden, RIGHT, "ink"), *links(hidden, "ink", True)],
                unseen,
            ),
        ]
        return Panel("causes", RIGHT_HALF, FlatView(), faded(marks, shown))

    def _scatter(
        self, name: str, out: tuple[float, float], ranges: Array, large: float
    ) -> list[Mark]:
        added = self.added
        points, slope = added.points(*out, self._rows), added.slope(*out)
        heights = added.pivot[1] + slope * (ranges[0] - added.pivot[0])
        radius = dot_radius(len(points)) * (1 + 0.4 * large)
        marks: list[Mark] = [Dots(points, radius, role="y", key="points")]
        for line in straight(heights, ranges, 6.0, role="fit", key="line"):
            words, at = as_text("slope ") + self.signed(slope), blend(line.start, line.end, 0.9)
            named = Label(words, at, ABOVE, MEDIUM + 6, role="fit", opacity=late(large), key=name)
            marks += [line, named]
        return marks

    def _titles(self, out_of_x: float, out_of_y: float) -> Iterator[Mark]:
        for name, share, is_upright in (
            (self.x_name, out_of_x, False),
            (self.y_name, out_of_y, True),
        ):
            yield AxisTitle(name, is_upright, role="muted", opacity=early(share))
            yield AxisTitle(name + ", adjusted", is_upright, role="muted", opacity=late(share))

    def _band(self, name: str, rows: NDArray[np.intp]) -> Iterator[Mark]:
        """Some rows, hollow if they are the high ones, and the model's line at their middle."""
        points, ranges = self.added.whole[rows], self._plot.ranges
        radius = 1.7 * dot_radius(len(self._rows))
        yield Dots(points, radius, role="y", key="band")
        yield Dots(points, 0.6 * radius, role="background", opacity=float(name == "high"))
        slack = 0.06 * np.ptp(ranges[0])
        across = np.clip([points[:, 0].min() - slack, points[:, 0].max() + slack], *ranges[0])
        height = self.added.rest_of_fit[rows].mean()
        heights = height + self.slopes[1] * across
        words = as_text(name) + f" {self.others}" * (len(str(self.others)) <= 12)
        away = ABOVE if height > self.added.rest_of_fit.mean() else DOWN
        within = np.array([across, ranges[1]])
        for line in straight(heights, within, 7.0, role="fit", key="band line"):
            yield from (line, Label(words, line.end, RIGHT + away, 36.0, role="fit", key=name))

    def _moved(
        self,
        key: str,
        old: Text,
        new: Text,
        start: Array,
        tip: Array,
        role: Role,
        share: float,
        apart: float,
    ) -> Iterator[Mark]:
        """An arrow whose tip slides along z, and where it was."""
        trace = min(1.0, 6 * share) * apart
        yield Line(np.array([ORIGIN, start]), 5.0, role=role, opacity=0.36 * trace)
        yield Segment(start, tip, 3.0, True, role=role, opacity=0.8 * trace)
        yield Dots(start, 6.0, role=role, opacity=trace)
        yield Arrow(ORIGIN, tip, role=role, key=key)
        yield label(key, old, start, start, role, apart)
        yield label(f"{key} left", new, tip, tip, role, late(share))

    def _whole_fit(self) -> Iterator[Mark]:
        pair = self.added.pair
        corner = self.slopes[1] * pair.columns[1]
        yield from self.basis.route(corner, pair.fitted)
        yield Arrow(pair.fitted, pair.y, role="residual", key="whole residual")
        middle = (pair.fitted + pair.y) / 2
        yield label("whole r", text("$r$"), middle, -self.basis.right, "residual", middle[2] > 0)
        yield Dots(pair.fitted, 10.0, role="fit", key="fitted")
        yield label("fitted", text("$ŷ$"), pair.fitted, -UP, "fit")
        name = self.digits(self.slopes[1]).coloured("fit") + text(" · $x$")
        yield label("corner", name, corner, corner - pair.fitted, "ink")


def told_apart(camera: Camera) -> float:
    """0 when z is seen end on, and the two fits are one."""
    return min(1.0, 3 * length(camera.axes[:2, 0]))


def _clearest(z: Array, x: Array, y: Array) -> Camera:
    """Askew to z and to what is left of x, with x across the page and y over the far floor."""
    cameras = [Camera(turn + side, ELEVATION) for turn in (0, 180) for side in (-50, -40, 40, 50)]
    rights, _, eyes = np.array([camera.axes for camera in cameras]).transpose(1, 0, 2)
    merit = clarity(cameras, [z, x, y, x * (0, 1, 0)]) + 0.5 * np.abs(rights @ unit(x))
    return cameras[int((merit - eyes @ unit(y * (1, 1, 0))).argmax())]


def _untitled(points: Array) -> Plot:
    return Plot(Axis.around("", points[:, 0], room=14), Axis.around("", points[:, 1], 0.1))
