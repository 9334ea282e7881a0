"""Two columns that swing into line: as arrows, as a cloud, and by what they do to β̂."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from geometry import InputError
from geometry.arrays import Array, length, unit
from geometry.two_columns import Collinear, Pair
from scenes.stage.camera import UP, Camera
from scenes.stage.digits import Digits, number
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Angle, Dots, Line, Mark, Patch, RightAngle, Segment
from scenes.stage.page import SIDE
from scenes.stage.panels.basis import ALONG_FIRST_AXIS, ORIGIN, Basis, label
from scenes.stage.panels.plot import ABOVE, RIGHT, Axis, Plot, dot_radius, sample, sample_notes
from scenes.stage.panels.slate import faded
from scenes.stage.panels.valley import Valley
from scenes.stage.text import Text, as_text, maths, power, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early
from scenes.stage.wording import data_line, narrowed

NARROW, WIDE = 2.0, 45.0
# As a share of y's length, for each degree between the columns.
NUDGE = 0.01
COEFFICIENTS = maths(r"\beta_1", "β₁", "fit"), maths(r"\beta_2", "β₂", "fit")
Curve = tuple[Text, Role, Callable[[Array], Array]]


class Swing:
    def __init__(self, columns: Collinear) -> None:
        self.columns, data = columns, columns.data
        if not columns.real.y.any():
            raise InputError(
                f"Nothing of {data.response} is left for two columns to fit. Give a formula such "
                "as mpg ~ weight + displacement."
            )
        self.data_line = data_line(data)
        self.names = list(map(as_text, narrowed([data.names[j] for j in columns.chosen], 8)))
        self.narrow = min(NARROW, float(f"{columns.gap / 3:.1g}"))
        self.size = length(columns.at(self.narrow).y) or length(columns.real.y)
        self.nudge = NUDGE * self.narrow * self.size
        thrown = np.array([columns.coefficients(self.narrow, way * self.nudge) for way in (-1, 1)])
        self.throw = float(np.ptp(thrown[:, 0]) / 2 * columns.lengths[0])
        self.digits = [
            Digits.resolving(np.ptp(each) / 500, np.abs(each).max()) for each in thrown.T
        ]
        self.degrees = Digits(Digits.resolving(self.narrow / 10, 90).decimals, unit="°")

        real, narrow = columns.at(columns.gap), columns.at(self.narrow)
        self._reach = 0.6 * self.size
        corners = [
            *np.outer(thrown[:, 0], narrow.columns[0]),
            columns.real.beta[0] * real.columns[0],
        ]
        self.wide = max(columns.gap, WIDE)
        opened, closed = (self.arrows(columns.at(gap)) for gap in (self.wide, 0))
        rhombus = [self.arrows(real).sum(axis=0), closed.sum(axis=0)]
        close = [*opened, *closed, *rhombus, columns.sign * opened[1]]
        held = [*self.arrows(real), *self.arrows(narrow), *corners, real.fitted]
        square = list(self.arrows(columns.at(90)))
        self.basis = Basis([narrow.y, real.y], held, ALONG_FIRST_AXIS, close, square)

        units, best = 1 / columns.lengths, columns.real.beta
        spans = best + 1.35 * self.throw * np.outer([-1, 1], units)
        floor = Plot(
            *(Axis.around(*each, 0, 15) for each in zip(COEFFICIENTS, spans.T, strict=True))
        )
        camera = Camera(-118.0 if columns.sign > 0 else -62.0, 33.0)
        depth = (0.4 * self.throw) ** 2
        self.valley = Valley(floor, units, depth, camera, 0.8 * self.throw, 1.65 * self.throw)
        sights = (self.valley.rim(columns.at(gap).columns, best) for gap in (90, 0))
        self._rims = np.vstack(list(sights))

        self._rows = sample(len(data.y))
        clouds = np.vstack([columns.rows(gap, self._rows) for gap in (columns.gap, self.narrow)])
        kind = ", adjusted" if self.has_others else ", centred" * data.fit.has_intercept
        self._cloud = Plot(
            *(
                Axis.around(name + kind, each, room=14)
                for name, each in zip(self.names, clouds.T, strict=True)
            )
        )

    @property
    def has_others(self) -> bool:
        fit = self.columns.data.fit
        return fit.space.rank - fit.has_intercept > 2

    def angle(self, gap: float) -> Text:
        """For a sentence."""
        degrees = gap if self.columns.sign > 0 else 180 - gap
        return number(round(degrees) if gap > 5 else degrees, within=gap / 2) + "°"

    def arrows(self, pair: Pair) -> Array:
        return self._reach * pair.columns / self.columns.lengths[:, None]

    def plane(
        self,
        gap: float,
        pair: Pair,
        extra: Iterable[Mark],
        *,
        shown: float,
        above: float,
        aside: float,
        fallen: float,
    ) -> Panel:
        first, second = self.arrows(pair)
        marks = [
            *extra,
            Angle(ORIGIN, first, second, 90.0, opacity=min(1.0, gap / self.narrow)),
            *self.basis.arrow("first", self.names[0], first),
            *self.basis.arrow("second", self.names[1], second),
        ]
        data = self.columns.data
        removed = "other columns" if self.has_others else "$𝟏$" * data.fit.has_intercept
        parts = text(removed and f"{removed} projected out"), text("columns drawn equally long")
        notes = self.basis.notes(len(data.y), early(aside), *parts)
        rules = self.arrows(self.columns.at(max(gap, self.narrow)))
        return self.basis.panel(
            marks, rules, notes, shown=shown, above=above, aside=aside, narrowed=fallen
        )

    def fit(self, pair: Pair, beta: Array, walked: float, nudged: float) -> Iterator[Mark]:
        """y, ŷ, the way there along the columns, and the track of the nudge."""
        corner = beta[0] * pair.columns[0]
        track = self.columns.at(self.narrow).y + np.outer([-1, 1], [0, self.nudge, 0])
        yield Line(track, 6.0, opacity=nudged)
        yield from self.basis.fit(pair.y, text("$y$"))
        yield from self.basis.route(corner, pair.fitted, walked)
        name = COEFFICIENTS[0] + " · " + self.names[0].coloured("column")
        yield label("corner", name, corner, -UP, "ink", min(1.0, 2 * walked) ** 4)

    def own_part(self, pair: Pair) -> Iterator[Mark]:
        """The part of the first column that the second cannot make."""
        first, second = self.arrows(pair)
        foot = (first @ unit(second)) * unit(second)
        yield Patch(np.array([ORIGIN, foot, first]), opacity=0.1)
        yield Segment(-second * (self.columns.sign < 0), second, 2.0, role="column")
        yield RightAngle(
            foot,
            first - foot,
            -self.columns.sign * second,
            min(26.0, 200 * length(first - foot) / self._reach),
        )
        yield Segment(foot, first, 7.0, key="own part")
        yield label("own part", text("its own part"), (foot + first) / 2, foot, "ink")

    def diagonals(self, pair: Pair) -> Iterator[Mark]:
        first, second = self.arrows(pair)
        yield Patch(np.array([ORIGIN, first, first + second, second]), role="column", opacity=0.2)
        ends = [(ORIGIN, first + second), (first, second)][:: self.columns.sign]
        for name, (start, end), share in zip(("long", "short"), ends, (1.0, 0.7), strict=True):
            yield Segment(start, end, 4.5, name == "long", key=name)
            yield label(name, as_text(name), blend(start, end, share), first + second, "ink")

    def cloud(self, gap: float, shown: float) -> Panel:
        points = self.columns.rows(gap, self._rows)
        dots = Dots(points, dot_radius(len(points)), role="column", opacity=shown, key="points")
        notes = sample_notes(len(points), len(self.columns.data.y), shown)
        return self._cloud.panel("predictors", SIDE, [dots], notes, shown=shown)

    def tracks(self, beta: Array, shown: float) -> Panel:
        """Where the nudge takes β̂ at the narrow angle, and where it would at the real one."""
        marks: list[Mark] = []
        styles: dict[Role, tuple[float, float]] = {
            "fit": (self.narrow, 4.0),
            "ink": (self.columns.gap, 12.0),
        }
        for role, (gap, width) in styles.items():
            ends = np.array([self.columns.coefficients(gap, way * self.nudge) for way in (-1, 1)])
            name = text("at {angle}", angle=self.angle(gap))
            marks.append(Line(ends, width, role=role, key=f"track {role}"))
            marks.append(Label(name, ends[0], RIGHT + ABOVE, 34.0, role=role, key=f"track {role}"))
        marks.append(Dots(beta, 11.0, role="fit", key="best"))
        marks.append(Label(text("$β̂$"), beta, RIGHT + ABOVE, MEDIUM, key="thrown"))
        return self.valley.floor.panel("coefficients", SIDE, faded(marks, shown), shown=shown)

    def bowl(self, pair: Pair, beta: Array, *, shown: float, aside: float, level: float) -> Panel:
        """`level` draws the line of β that are all equally good."""
        valley, columns = self.valley, self.columns
        ends = [columns.coefficients(0, traded=way * 1.15 * self.throw) for way in (-1, 1)]
        marks = [
            *valley.bowl(pair.columns, beta),
            Line(np.pad(ends, ((0, 0), (0, 1))), 5.0, role="fit", opacity=level, key="level"),
            *valley.point(beta),
        ]
        notes = [
            Note(text("the loss above its least")),
            Note(text("axes scaled for equally long columns")),
        ]
        return valley.panel(marks, self._rims, notes, shown=shown, aside=aside)


class Growth:
    """How some measures grow as the angle closes, in powers of ten."""

    def __init__(self, name: str, title: str, narrow: float, *curves: Curve) -> None:
        self.name, self.curves, self._gaps = name, curves, np.geomspace(narrow, 90, 60)
        top = max(float(np.log10(measure(self._gaps[:1]))[0]) for *_, measure in curves)
        exponents = range(0, int(top) + 1, int(top) // 5 + 1)
        decades = [
            (float(e), number(10.0**e) if top < 5 else power("10", "10", e)) for e in exponents
        ]
        angles = [(float(angle), as_text(f"{angle}°")) for angle in (0, 30, 60, 90)]
        self.plot = Plot(
            Axis(text("angle between their lines"), np.array([-4.0, 95]), angles),
            Axis(text(title), np.array([-0.06, 1.06]) * top, decades),
        )

    def panel(self, gap: float, shown: float) -> Panel:
        marks: list[Mark] = []
        for index, (name, role, measure) in enumerate(self.curves):
            gaps = np.append(self._gaps, np.clip(gap, self._gaps[0], 90))
            *points, now = np.column_stack([gaps, np.log10(measure(gaps))])
            key = f"{self.name} {index}"
            marks += [
                Line(np.array(points), 4.0, role=role, key=key),
                Dots(now, 10.0, role=role, key=key),
                Label(name, now, RIGHT + ABOVE, 34.0, role=role, key=key),
            ]
        return self.plot.panel(self.name, SIDE, faded(marks, shown), shown=shown)
