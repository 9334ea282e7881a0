"""The familiar plot: the points, a candidate line and its residuals."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length
from scenes.stage.digits import number
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark, Segment
from scenes.stage.page import SIDE, SMALL
from scenes.stage.panels.plot import (
    ABOVE,
    RIGHT,
    Axis,
    Plot,
    dot_radius,
    sample,
    sample_notes,
    straight,
)
from scenes.stage.shapes import Fill, Shape, Stroke
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, late
from scenes.stage.views import Lens
from scenes.stage.wording import Wording

MOST_SQUARES, FEW = 16, 30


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


class Scatter:
    def __init__(self, line: LineFit, visited: Sequence[Array], detrended: bool = False) -> None:
        """The axes make room for the `visited` lines. `detrended` subtracts the best one."""
        self.line, self.words = line, Wording(line)
        self.rows = rows = sample(len(line.y))
        self.x, self.y = line.x[rows], line.y[rows]
        self.radius = dot_radius(len(rows))
        self._trend = line.fit.beta * detrended
        # A cloud would hide the line; but the line would hide points that hug it.
        is_loose = detrended or length(line.fit.residual) > 0.25 * line.spread
        self._is_cloud = len(rows) > FEW and is_loose
        self._squared = sample(len(rows), MOST_SQUARES)

        near_origin = np.abs(self.x).min() < np.ptp(self.x) and not line.has_intercept
        shown_x = np.append(self.x, [0.0] * bool(near_origin))
        across = Axis.around(self.words.predictor, shown_x, 0.12 if len(rows) < 9 else 0.05, 14)
        if not line.has_slope:
            across = replace(across, ticks=[(n, number(n)) for n, _ in across.ticks if n % 1 == 0])
        outcome = self.words.outcome + (text(" − $ŷ$") if self._trend.any() else "")
        self.plot = Plot(across, Axis.around(outcome, self._heights_to_hold(visited)))
        self.ranges = self.plot.ranges
        halfway = [blend(line.fit.beta, beta, 0.5) for beta in visited]
        misses = np.concatenate([self.y - line.heights(beta, self.x) for beta in halfway])
        self._flat = Plot(across, Axis.around(text("residual $r$"), [misses, -misses], 0.04))
        self._wide = self.plot

    def with_heights(self, y: Array) -> Self:
        """The same plot, with other heights for the rows that are drawn."""
        altered = copy(self)
        altered.y = y
        return altered

    def heights_with_residuals_times(self, factor: float) -> Array:
        return self.y + (factor - 1) * self.line.fit.residual[self.rows]

    def with_room_for(self, y: Array) -> Self:
        """The same plot, which holds these heights too once it is `widened`."""
        roomy, upright = copy(self), self.plot.upright
        if y.min() < upright.span[0] or y.max() > upright.span[1]:
            wider = Axis.around(upright.title, np.append(y, upright.span), 0.03)
            roomy._wide = Plot(self.plot.across, wider)
        return roomy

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
        observed: float = 1.0,
        widened: float = 0.0,
    ) -> Panel:
        """Each amount runs from 0 to 1. `flattened` tips the line level: a plot of residuals."""
        becoming, share = (self._flat, flattened) if flattened else (self._wide, widened)
        ranges = blend(self.ranges, becoming.ranges, share)
        removed = blend(self._trend, beta, flattened)
        points = np.column_stack([self.x, self.y - self.line.heights(removed, self.x)])
        feet = self.line.heights(beta - removed, self.x)
        stems = np.stack([np.column_stack([self.x, feet]), points], axis=1)
        is_few = len(points) <= FEW
        radius = self.radius * (1 + 0.4 * enlarged)

        marks: list[Mark] = []
        if squares:
            marks.append(Squares(stems[self._squared], squares, role="residual", opacity=squares))
        stem_width, stem_opacity = (5.0, residuals) if is_few else (1.5, 0.45 * residuals)
        stems = np.clip(stems, *ranges.T)
        marks.append(
            Line(stems, stem_width, role="residual", opacity=stem_opacity, key="residuals")
        )
        observed *= shown * (1 - late(flattened))
        dots = [
            Dots(points, radius, role="y", opacity=observed, key="points"),
            Dots(points, radius, role="residual", opacity=flattened, key="points"),
        ]
        candidate = self._line(beta - removed, ranges, "fit", fit, "line")
        casing = [replace(mark, role="background", width=10.0) for mark in candidate]
        marks += [*dots, *casing, *candidate] if self._is_cloud else [*candidate, *dots]
        notes = self._notes(shown, squares)
        panel = self.plot.panel(
            "scatter",
            SIDE,
            [*marks, *extra],
            notes,
            shown=shown,
            becoming=becoming,
            share=share,
        )
        return replace(panel, travelled=enlarged)

    def best_line(self, opacity: float) -> list[Segment]:
        """The least-squares line, dashed, to set a candidate against."""
        beta = self.line.fit.beta - self._trend
        return self._line(beta, self.ranges, "fit", opacity, "best line", dashed=True)

    def other_line(self, beta: Array, name: Text, opacity: float) -> list[Mark]:
        """A line to set the candidate against, dashed and named at its right end."""
        lines = self._line(beta - self._trend, self.ranges, "ink", opacity, "baseline", dashed=True)
        names = [
            Label(name, line.end, ABOVE, MEDIUM, opacity=opacity, key="other line")
            for line in lines
        ]
        return [*lines, *names]

    def leftover_trend(self, beta: Array, opacity: float) -> list[Segment]:
        """In the plot of residuals, the line that fits them best."""
        left = self.line.fit.beta - beta
        return self._line(left, self._flat.ranges, "ink", opacity, "trend", dashed=True)

    def predictions(self, beta: Array, opacity: float) -> list[Dots]:
        """The entries of Xβ, where there are few enough to tell apart."""
        points = np.column_stack([self.x, self.line.heights(beta - self._trend, self.x)])
        low, high = self.ranges[1]
        points = points[(low <= points[:, 1]) & (points[:, 1] <= high)]
        dots = Dots(points, self.radius, role="fit", opacity=opacity, key="predictions")
        return [dots] * (0 < len(points) <= len(self.x) <= FEW)

    def rise(self, row: int, height: float, opacity: float) -> list[Mark]:
        """From where a point was to its new height, with its number."""
        was, now = np.array([self.x[row], self.y[row]]), np.array([self.x[row], height])
        name = as_text(f"observation {row + 1}")
        return [
            Dots(was, self.radius, role="y", opacity=0.35 * opacity),
            Label(name, now, RIGHT, SMALL + 2, opacity=opacity, key="lifted"),
        ]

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
            Label(label, np.array([x, y]), RIGHT, MEDIUM, opacity=opacity, key=f"point {label}")
            for label, x, y in zip(labels, self.x, self.y, strict=True)
        ]

    def _line(
        self, beta: Array, ranges: Array, role: Role, opacity: float, key: str, dashed: bool = False
    ) -> list[Segment]:
        if opacity <= INVISIBLE:
            return []
        heights, width = self.line.heights(beta, ranges[0]), 3.5 if dashed else 6.0
        return straight(heights, ranges, width, dashed=dashed, role=role, opacity=opacity, key=key)

    def _notes(self, shown: float, squares: float | None) -> list[Note]:
        rows = len(self.line.y)
        notes = sample_notes(len(self.x), rows, shown)
        if squares is not None and len(self._squared) < rows:
            notes.append(Note(as_text(f"{MOST_SQUARES} of the squares, drawn at random"), squares))
        if self._trend.any():
            notes.append(Note(as_text("best line subtracted, to show the misses"), shown))
        return notes

    def _heights_to_hold(self, visited: Sequence[Array]) -> Array:
        line = self.line
        heights = self.y - line.heights(self._trend, self.x)
        at = np.array([line.x.mean(), self.x.min(), self.x.max()])
        middles, *ends = np.array([line.heights(beta - self._trend, at) for beta in visited]).T
        needed = np.append(heights, middles)
        # A steep line may leave the plot, rather than squash the points.
        typical = line.spread / np.sqrt(len(line.y))
        slack = (1.0 if len(heights) <= FEW else 0.15) * np.ptp(needed) or typical
        return np.append(needed, np.clip(ends, needed.min() - slack, needed.max() + slack))
