"""The familiar plot: the points, a candidate line and its residuals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from geometry import LineFit
from geometry.arrays import Array, length
from scenes.stage.digits import number, ticks
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import MEDIUM, SMALL, Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Segment, clipped
from scenes.stage.shapes import Fill, Shape, Stroke, Words
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early, late
from scenes.stage.typeset import typeset
from scenes.stage.views import FlatView, Lens
from scenes.stage.wording import Wording

MOST_POINTS, MOST_SQUARES, FEW = 600, 16, 30
AXIS_TITLE_SIZE = 34.0
LEFT, DOWN, ABOVE = np.array([[-1.0, 0], [0, -1], [0, 1]])


@dataclass(frozen=True, eq=False)
class Squares(Mark):
    """A true square on each upright stem, opening towards the middle of the plot."""

    stems: Array
    grown: float

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        near = lens(self.stems)
        inward = np.where(near[:, 0, 0] < lens.box.centre[0], 1, -1)
        widths = self.grown * inward * np.ptp(near[..., 1], axis=1)
        far = near[:, ::-1] + widths[:, None, None] * (1, 0)
        corners = np.concatenate([near, far, near[:, :1]], axis=1)
        corners = np.clip(corners, lens.box[:2], lens.box[2:])
        for square in corners:
            yield Fill(square[None, :4], self.role, 0.24 * self.opacity)
        yield Stroke(corners, self.role, 0.45 * self.opacity, 2.0)


@dataclass(frozen=True, eq=False)
class AxisTitles(Mark):
    across: Text
    upright: Text

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        box, size = lens.box, AXIS_TITLE_SIZE
        if self.across:
            left = box.right - size * typeset(self.across).width
            yield Words(self.across, left, box.bottom + 74, size, self.role, self.opacity)
        if self.upright:
            left = min(box.left - 8, box.right - size * typeset(self.upright).width)
            yield Words(self.upright, left, box.top - 18, size, self.role, self.opacity)


class Scatter:
    def __init__(self, line: LineFit, visited: Sequence[Array], detrended: bool = False) -> None:
        """The axes make room for the `visited` lines. `detrended` subtracts the best one."""
        self.line, self.words = line, Wording(line)
        rows = _sample(len(line.y), MOST_POINTS)
        self.x, self.y = line.x[rows], line.y[rows]
        self.radius = float(np.clip(24 / len(rows) ** 0.35, 3.0, 10.0))
        self._trend = line.fit.beta * detrended
        # A cloud would hide the line; but the line would hide points that hug it.
        is_loose = detrended or length(line.fit.residual) > 0.25 * line.spread
        self._is_cloud = len(rows) > FEW and is_loose
        self._squared = _sample(len(rows), MOST_SQUARES)

        near_origin = np.abs(self.x).min() < np.ptp(self.x) and not line.has_intercept
        across = _padded(
            np.append(self.x, [0.0] * bool(near_origin)), 0.12 if len(rows) < 9 else 0.05
        )
        self.ranges = np.array([across, self._upright_range(visited)])
        halfway = [blend(line.fit.beta, beta, 0.5) for beta in visited]
        misses = np.concatenate([self.y - line.heights(beta, self.x) for beta in halfway])
        self._residual_ranges = np.array([across, _padded(np.append(misses, -misses), 0.04)])

        self._x_ticks = ticks(across, 5, room=14)
        if not line.has_slope:
            self._x_ticks = [(row, number(row)) for row, _ in self._x_ticks if row % 1 == 0]
        self._y_ticks = ticks(self.ranges[1], 5)
        self._r_ticks = ticks(self._residual_ranges[1], 5)
        widest = max(typeset(label).width for _, label in self._y_ticks + self._r_ticks)
        last = max((typeset(label).width for _, label in self._x_ticks[-1:]), default=0.0)
        overhang = max(0.0, SMALL * last / 2 - 50)
        self._margins = (max(44.0, SMALL * widest + 16), 48.0, overhang, 84.0)

    def panel(
        self,
        beta: Array,
        *extra: Mark,
        shown: float = 1.0,
        fit: float = 1.0,
        residuals: float = 1.0,
        squares: float | None = None,
        flattened: float = 0.0,
        enlarged: float = 0.0,
    ) -> Panel:
        """Each amount runs from 0 to 1. `flattened` tips the line level: a plot of residuals."""
        ranges = blend(self.ranges, self._residual_ranges, flattened)
        removed = blend(self._trend, beta, flattened)
        points = np.column_stack([self.x, self.y - self.line.heights(removed, self.x)])
        feet = self.line.heights(beta - removed, self.x)
        stems = np.stack([np.column_stack([self.x, feet]), points], axis=1)
        is_few = len(points) <= FEW
        radius = self.radius * (1 + 0.4 * enlarged)

        marks = list(self._axes(ranges, shown, flattened))
        if squares:
            marks.append(Squares(stems[self._squared], squares, role="residual", opacity=squares))
        stem_width, stem_opacity = (5.0, residuals) if is_few else (1.5, 0.45 * residuals)
        stems = np.clip(stems, *ranges.T)
        marks.append(
            Line(stems, stem_width, role="residual", opacity=stem_opacity, key="residuals")
        )
        dots = [
            Dots(points, radius, role="y", opacity=shown * (1 - late(flattened)), key="points"),
            Dots(points, radius, role="residual", opacity=flattened, key="points"),
        ]
        candidate = self._line(beta - removed, ranges, "fit", fit, "line")
        casing = [replace(mark, role="background", width=10.0) for mark in candidate]
        marks += [*dots, *casing, *candidate] if self._is_cloud else [*candidate, *dots]
        view = FlatView(ranges, self._margins)
        return Panel(
            "scatter", "side", view, [*marks, *extra], self._notes(shown, squares), enlarged
        )

    def best_line(self, opacity: float) -> list[Segment]:
        """The least-squares line, dashed, to set a candidate against."""
        beta = self.line.fit.beta - self._trend
        return self._line(beta, self.ranges, "fit", opacity, "best line", dashed=True)

    def leftover_trend(self, beta: Array, opacity: float) -> list[Segment]:
        """In the plot of residuals, the line that fits them best."""
        left = self.line.fit.beta - beta
        return self._line(left, self._residual_ranges, "ink", opacity, "trend", dashed=True)

    def mean_point(self, opacity: float) -> list[Mark]:
        x = np.array([self.line.x.mean()])
        point = np.append(x, self.line.y.mean() - self.line.heights(self._trend, x))
        return [
            Dots(point, 13.0, role="background", opacity=opacity),
            Dots(point, 9.0, opacity=opacity, key="mean"),
            Label(text("$(x̄, ȳ)$"), point, ABOVE, 34.0, opacity=opacity, key="mean"),
        ]

    def point_labels(self, labels: Iterable[Text], opacity: float) -> list[Mark]:
        return [
            Label(label, np.array([x, y]), -LEFT, MEDIUM, opacity=opacity, key=f"point {label}")
            for label, x, y in zip(labels, self.x, self.y, strict=True)
        ]

    def _line(
        self, beta: Array, ranges: Array, role: Role, opacity: float, key: str, dashed: bool = False
    ) -> list[Segment]:
        if opacity <= INVISIBLE:
            return []
        ends = np.column_stack([ranges[0], self.line.heights(beta, ranges[0])])
        width = 3.5 if dashed else 6.0
        return [
            Segment(start, end, width, dashed, role=role, opacity=opacity, key=key)
            for start, end in clipped(ends[None], *ranges.T)
        ]

    def _axes(self, ranges: Array, shown: float, flattened: float) -> Iterator[Mark]:
        (left, right), (bottom, top) = ranges
        corner = np.array([[left, top], [left, bottom], [right, bottom]])
        yield Line(corner, 2.0, role="muted", opacity=shown)
        for x, label in self._x_ticks:
            yield Tag(label, np.array([x, bottom]), DOWN, role="muted", opacity=shown, key="tick")
        yield AxisTitles(self.words.predictor, Text(), role="muted", opacity=shown)

        outcome = self.words.outcome + (text(" − $ŷ$") if self._trend.any() else "")
        for marked, title, opacity in (
            (self._y_ticks, outcome, shown * early(flattened)),
            (self._r_ticks, text("residual $r$"), late(flattened)),
        ):
            yield AxisTitles(Text(), title, role="muted", opacity=opacity)
            for y, label in marked:
                if bottom <= y <= top:
                    yield Tag(
                        label, np.array([left, y]), LEFT, role="muted", opacity=opacity, key="tick"
                    )

    def _notes(self, shown: float, squares: float | None) -> list[Note]:
        notes, rows = [], len(self.line.y)
        if len(self.x) < rows:
            notes.append(Note(as_text(f"{len(self.x)} of {rows:,} points, drawn at random"), shown))
        if squares is not None and len(self._squared) < rows:
            notes.append(Note(as_text(f"{MOST_SQUARES} of the squares, drawn at random"), squares))
        if self._trend.any():
            notes.append(Note(as_text("best line subtracted, to show the misses"), shown))
        return notes

    def _upright_range(self, visited: Sequence[Array]) -> Array:
        line = self.line
        heights = self.y - line.heights(self._trend, self.x)
        at = np.array([line.x.mean(), self.x.min(), self.x.max()])
        middles, *ends = np.array([line.heights(beta - self._trend, at) for beta in visited]).T
        needed = np.append(heights, middles)
        # A steep line may leave the plot, rather than squash the points.
        slack = (1.0 if len(heights) <= FEW else 0.15) * np.ptp(needed) or line.spread / length(
            np.ones(len(line.y))
        )
        wanted = np.clip(ends, needed.min() - slack, needed.max() + slack)
        return _padded(np.append(needed, wanted), 0.06)


def _sample(count: int, most: int) -> NDArray[np.intp]:
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def _padded(values: Array, share: float) -> Array:
    low, high = values.min(), values.max()
    margin = share * (high - low) or abs(high) / 4 or 1.0
    return np.array([low - margin, high + margin])
