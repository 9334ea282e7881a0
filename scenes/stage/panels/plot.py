"""Two numbered axes: what every flat plot is drawn in."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from geometry.arrays import Array
from scenes.stage.cropping import clipped
from scenes.stage.digits import Tick, ticks
from scenes.stage.frame import INVISIBLE, Note, Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Line, Mark, Segment
from scenes.stage.page import SMALL, Place
from scenes.stage.shapes import Shape, Words
from scenes.stage.text import Text, as_text
from scenes.stage.tween import blend, early, late
from scenes.stage.typeset import typeset, wrap
from scenes.stage.views import FlatView, Lens, Margins

MOST_POINTS = 600
TITLE_SIZE = 34.0
LEFT, RIGHT, DOWN, ABOVE = np.array([[-1.0, 0], [1, 0], [0, -1], [0, 1]])


@dataclass(frozen=True, eq=False)
class Axis:
    title: Text
    span: Array
    ticks: Sequence[Tick]

    @classmethod
    def around(
        cls, title: Text | str, values: ArrayLike, padding: float = 0.06, room: float = math.inf
    ) -> Self:
        """`room` is how many ems the numbers may fill side by side, if the axis runs across."""
        low, high = float(np.min(np.asarray(values))), float(np.max(np.asarray(values)))
        margin = padding * (high - low) or abs(high) / 4 or 1.0
        span = np.array([low - margin, high + margin])
        return cls(as_text(title), span, ticks(span, 5, room))


@dataclass(frozen=True, eq=False)
class AxisTitle(Mark):
    text: Text
    is_upright: bool

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        box = lens.box
        # On a small page, it must not run off the left edge.
        title, *cut = wrap(self.text, box.right / TITLE_SIZE - 1.5, evenly=False)
        title += "…" * bool(cut)
        left, baseline = box.right - TITLE_SIZE * typeset(title).width, box.bottom + 74
        if self.is_upright:
            left, baseline = min(box.left - 8, left), box.top - 18
        if title:
            yield Words(title, left, baseline, TITLE_SIZE, self.role, self.opacity)


@dataclass(frozen=True, eq=False)
class Plot:
    across: Axis
    upright: Axis

    @cached_property
    def ranges(self) -> Array:
        return np.array([self.across.span, self.upright.span])

    def panel(
        self,
        name: str,
        place: Place,
        marks: Iterable[Mark],
        notes: Sequence[Note] = (),
        *,
        shown: float = 1.0,
        becoming: Plot | None = None,
        share: float = 0.0,
    ) -> Panel:
        """On the way to `becoming` another plot, the ranges blend and the numbers change over."""
        other = becoming or self
        ranges = blend(self.ranges, other.ranges, share)
        (left, right), (bottom, top) = ranges
        corner = np.array([[left, top], [left, bottom], [right, bottom]])
        axes: list[Mark] = [Line(corner, 2.0, role="muted", opacity=shown)]
        pairs = (self.across, other.across), (self.upright, other.upright)
        for index, (old, new) in enumerate(pairs):
            fading = [(old, 1.0)] if old is new else [(old, early(share)), (new, late(share))]
            for axis, opacity in fading:
                axes += _numbered(axis, index, ranges, shown * opacity)
        near, far = np.array(self._margins), np.array(other._margins)
        margins: Any = tuple(blend(near, far, share).tolist())
        return Panel(name, place, FlatView(ranges, margins), [*axes, *marks], notes)

    @cached_property
    def _margins(self) -> Margins:
        widest = max((typeset(label).width for _, label in self.upright.ticks), default=0.0)
        last = max((typeset(label).width for _, label in self.across.ticks[-1:]), default=0.0)
        return max(44.0, SMALL * widest + 16), 48.0, max(0.0, SMALL * last / 2 - 50), 84.0


def straight(heights: Array, ranges: Array, width: float, **style: Any) -> list[Segment]:
    """The line with these heights at the left and right edges, as far as it is in the plot."""
    ends = np.column_stack([ranges[0], heights])
    return [Segment(start, end, width, **style) for start, end in clipped(ends[None], *ranges.T)]


def curve(points: Array, ranges: Array, width: float, **style: Any) -> Line:
    """The line through the points, as far as it is in the plot."""
    return Line(clipped(np.stack([points[:-1], points[1:]], axis=1), *ranges.T), width, **style)


def sample(count: int, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """Which rows to draw: all, or always the same ones at random."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def sample_notes(drawn: int, count: int, opacity: float) -> list[Note]:
    return [Note(as_text(f"{drawn} of {count:,} points, drawn at random"), opacity)] * (
        drawn < count
    )


def dot_radius(count: int) -> float:
    return float(np.clip(24 / count**0.35, 3.0, 10.0))


def _numbered(axis: Axis, index: int, ranges: Array, opacity: float) -> Iterator[Mark]:
    if opacity > INVISIBLE:
        yield AxisTitle(axis.title, bool(index), role="muted", opacity=opacity)
        for value, label in axis.ticks:
            if ranges[index, 0] <= value <= ranges[index, 1]:
                at = np.array([ranges[0, 0], value] if index else [value, ranges[1, 0]])
                yield Tag(label, at, (DOWN, LEFT)[index], role="muted", opacity=opacity, key="tick")
