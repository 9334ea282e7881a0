"""Training rows beside held-out rows, and the error of each as columns enter."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from geometry.held_out import HeldOut
from scenes.stage.digits import ticks
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch
from scenes.stage.page import MAIN, SIDE, Place
from scenes.stage.panels.climb import counting, traced
from scenes.stage.panels.markers import Markers
from scenes.stage.panels.plot import ABOVE, DOWN, TITLE_SIZE, Axis, Plot, sample
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, late
from scenes.stage.wording import narrowed

NAMES = "training", "held out"
ROLES: tuple[Role, Role] = "muted", "residual"
MOST_DRAWN = 44, 22
AISLE = 0.08


def misses(x: Array, y: Array, fitted: Array, width: float, opacity: float, key: str) -> Line:
    """A stem from each prediction to its point."""
    stems = np.stack([np.column_stack([x, fitted]), np.column_stack([x, y])], axis=1)
    return Line(stems, width, role="residual", opacity=opacity, key=key)


class Split:
    """Each row's y and ŷ. The rows leave the table's order for two blocks, each sorted by y."""

    def __init__(self, held_out: HeldOut) -> None:
        self._misses, y = (held_out.training, held_out.held), held_out.data.y
        members = [np.flatnonzero(held_out.is_training == wanted) for wanted in (True, False)]
        self._counts = list(map(len, members))
        self._drawn = [sample(n, most) for n, most in zip(self._counts, MOST_DRAWN, strict=True)]
        rows = [each[drawn] for each, drawn in zip(members, self._drawn, strict=True)]
        self._y, first, count = [y[each] for each in rows], len(rows[0]), sum(map(len, rows))
        self._mixed = np.split(_ranks(np.concatenate(rows)) / (count - 1), [first])
        # However few its rows, a block has room for its name.
        edge = float(np.clip(first / count, 0.45, 0.6))
        self._blocks = np.array([[0, edge - AISLE / 2], [edge + AISLE / 2, 1]])
        self._sorted = [
            low + (high - low) * _ranks(heights) / (len(heights) - 1)
            for (low, high), heights in zip(self._blocks, self._y, strict=True)
        ]
        fitted = [
            y - m.by_stage[:, d] for y, m, d in zip(self._y, self._misses, self._drawn, strict=True)
        ]
        heights = np.concatenate([*self._y, *fitted], axis=None)
        (response,) = narrowed([held_out.data.response], 12)
        self.plot = Plot(Axis(Text(), np.array([-0.03, 1.03]), []), Axis.around(response, heights))
        self._notes = [Note(as_text(f"{count} of the {len(y):,} rows are drawn"))] * (
            count < len(y)
        )

    def panel(self, place: Place, stage: float, parted: float, fitted: Array) -> Panel:
        """`fitted` is the opacity of the predictions in each block."""
        size = 1.0 if place == MAIN else 0.5
        marks = [
            mark for part in (0, 1) for mark in self._block(part, stage, parted, fitted[part], size)
        ]
        return self.plot.panel(
            "rows", place, marks, [*self._notes, Note(text("sorted by $y$"), parted)]
        )

    def _block(
        self, part: int, stage: float, parted: float, fitted: float, size: float
    ) -> Iterator[Mark]:
        x, y = blend(self._mixed[part], self._sorted[part], parted), self._y[part]
        heights = y - self._misses[part].entries(stage, self._drawn[part])
        (left, right), (bottom, top) = self._blocks[part], self.plot.ranges[1]
        points, named = np.column_stack([x, y]), late(parted)
        yield band(left - 0.03, right + 0.03, bottom, top, 0.1 * part * named)
        yield misses(x, y, heights, 6.0 * size, fitted, f"misses {part}")
        yield Dots(np.column_stack([x, heights]), 6.0 * size, role="fit", opacity=fitted)
        marked = part * min(1.0, 4 * parted)
        yield Markers(points, 8.0 * size, role="y", opacity=1 - marked, key=f"points {part}")
        yield Markers(points, 8.0 * size, 1, role="y", opacity=marked, key=f"points {part}")
        name = NAMES[part] + f": {self._counts[part]:,} rows" * (size == 1)
        under = np.array([(left + right) / 2, bottom])
        yield Tag(as_text(name), under, DOWN, 30 + 20 * (size - 0.5), 20.0, opacity=named)
        if size == 1 and part:
            at = np.argsort(y)[len(y) // 4]
            for name, own, other in ("$y$", y[at], heights[at]), ("$ŷ$", heights[at], y[at]):
                anchor, away = np.array([x[at], own]), ABOVE if own > other else DOWN
                yield Label(text(name), anchor, away, 44.0, opacity=fitted, key=name)


class Errors:
    """RMSE against the number of columns."""

    def __init__(self, held_out: HeldOut) -> None:
        self._misses, self._own = (held_out.training, held_out.held), held_out.model_stage
        stages = range(held_out.held.last + 1)
        self._errors = np.array([[each.rmse(stage) for stage in stages] for each in self._misses])
        span = np.array([0, 1.15 * self._errors.max()])
        upright = Axis(as_text("RMSE"), span, ticks(span, 5))
        across = counting("columns", 1, len(stages), 14)
        # Past the last column there is room for the curves' names.
        self.plot = Plot(replace(across, span=across.span * (1, 1.1)), upright)

    def panel(self, stage: float, shown: Array, noisy: float, enlarged: float) -> Panel:
        (_, right), (bottom, top) = self.plot.ranges
        edge, size = self._own + 1, blend(32.0, 42.0, enlarged)
        over = np.array([(edge + right) / 2, 0.93 * top])
        marks: list[Mark] = [
            band(edge, right, bottom, top, 0.1 * noisy),
            Label(
                as_text("noise"), over, DOWN, TITLE_SIZE, role="muted", opacity=noisy, key="noise"
            ),
        ]
        for part, role in enumerate(ROLES):
            points = traced(self._errors[part], stage, self._misses[part].rmse(stage), 1)
            opacity, name, away = shown[part], NAMES[part], (DOWN, ABOVE)[part]
            marks += [
                Line(points, 3.5 + 3 * part, role=role, opacity=opacity, key=f"error {part}"),
                Dots(points[-1], 8.0, role=role, opacity=opacity),
                Label(as_text(name), points[-1], away, size, role=role, opacity=opacity, key=name),
            ]
        own, named = np.array([edge, self._errors[1, self._own]]), late(enlarged)
        marks += [
            Dots(own, 11.0, opacity=named, key="model"),
            Label(as_text("the model"), own, ABOVE, 42.0, opacity=named, key="model"),
        ]
        return replace(self.plot.panel("errors", SIDE, marks), travelled=enlarged)


def band(left: float, right: float, bottom: float, top: float, opacity: float) -> Patch:
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    return Patch(corners, role="muted", opacity=opacity)


def _ranks(values: NDArray[Any]) -> Array:
    return np.argsort(np.argsort(values, kind="stable")).astype(float)
