"""Text beside a point, and the search for a side where it touches nothing."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from geometry.arrays import Array
from scenes.stage.marks import Mark
from scenes.stage.page import SMALL, Page
from scenes.stage.shapes import Box, Discs, Fill, Shape, Stroke, Words
from scenes.stage.text import Text
from scenes.stage.typeset import typeset
from scenes.stage.views import Lens

MEDIUM, LARGE = 40.0, 54.0
# By opacity: a label keeps off solid lines, would rather keep off faint ones, and ignores a grid.
SOLID, FAINT = 0.5, 0.4
CLEARANCE = 7.0
ASCENT, DESCENT = 0.69, 0.22
_ANGLES, _GAPS = (
    grid.ravel()
    for grid in np.meshgrid(np.arange(32) * math.tau / 32, [17, 28, 42, 62, 92, 130, 180])
)


class Offset(NamedTuple):
    """Where a label sits: a direction on the page, and the gap from its anchor."""

    angle: float
    gap: float

    def towards(self, other: Offset, share: float) -> Offset:
        """Round the anchor, never across it."""
        turn = (other.angle - self.angle + math.pi) % math.tau - math.pi
        return Offset(self.angle + share * turn, self.gap + share * (other.gap - self.gap))


Offsets = Mapping[str, Offset]


@dataclass(frozen=True, eq=False)
class Tag(Mark):
    """Text that always sits on the `away` side of its anchor, as a tick's number does."""

    text: Text
    anchor: Array
    away: Array
    size: float = SMALL
    gap: float = 14.0
    brief: Text | None = None
    """What it says on a small page."""

    def on(self, page: Page) -> Self:
        text = self.brief if self.brief and page.roominess < 0.5 else self.text
        return replace(self, text=text, size=page.type_size(self.size))

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        yield self.words(lens, self.preferred(lens))

    def preferred(self, lens: Lens) -> Offset:
        x, y = lens.direction(self.away)
        return Offset(math.atan2(y, x), self.gap)

    def corner(self, anchor: Array, angle: Any, gap: Any) -> tuple[Any, Any]:
        """The top left of the box whose nearest edge or corner is at this offset, or at each."""
        width, height = self.extent
        cos, sin = np.cos(angle), np.sin(angle)
        edge = np.maximum(abs(cos), abs(sin))
        left = anchor[0] + gap * cos + width / 2 * (cos / edge - 1)
        return left, anchor[1] + gap * sin + height / 2 * (sin / edge - 1)

    @property
    def extent(self) -> tuple[float, float]:
        top, bottom = self.reach
        return self.size * typeset(self.text).width, self.size * (bottom - top)

    @property
    def reach(self) -> tuple[float, float]:
        """Above and below the baseline, in ems. Words in a row share a baseline."""
        _, _, top, bottom = typeset(self.text)
        is_word = self.away[0] == 0 and not isinstance(self, Label) and str(self.text)[:2].isalpha()
        return (min(top, -ASCENT), max(bottom, DESCENT)) if is_word else (top, bottom)

    def words(self, lens: Lens, offset: Offset, within: Box | None = None) -> Words:
        left, top = map(float, self.corner(lens(self.anchor), *offset))
        if within:
            left = max(within.left, min(left, within.right - self.extent[0]))
            top = max(within.top, min(top, within.bottom - self.extent[1]))
        baseline = top - self.size * self.reach[0]
        return Words(self.text, left, baseline, self.size, self.role, self.opacity)


@dataclass(frozen=True, eq=False)
class Label(Tag):
    """Text that sits on the `away` side if that is free, and elsewhere if not."""

    size: float = LARGE
    gap: float = 17.0

    @property
    def name(self) -> str:
        """By which its place is kept from frame to frame."""
        return self.key or str(self.text)


def thinned(marks: Sequence[Mark], lens: Lens) -> list[Mark]:
    """Without the ticks' numbers that would touch one before them."""
    kept: list[Mark] = []
    taken: list[Box] = []
    for mark in marks:
        if isinstance(mark, Tag) and str(mark.key).startswith("tick"):
            box = mark.words(lens, mark.preferred(lens)).box
            if any(map(box.inset(-14, -6, -14, -6).meets, taken)):
                continue
            taken.append(box)
        kept.append(mark)
    return kept


def place(
    labels: Sequence[Label], lens: Lens, shapes: Sequence[Shape], within: Box, before: Offsets
) -> dict[str, Offset]:
    """An offset for each label, which stays as it was `before` unless another is clearly better."""
    obstacles, weights = _obstacles([shape for shape in shapes if shape.opacity >= SOLID])
    faint, _ = _obstacles([shape for shape in shapes if FAINT <= shape.opacity < SOLID])
    anchors = lens([label.anchor for label in labels]) if labels else np.zeros((0, 2))
    boxes, costs = [], []
    for label, anchor in zip(labels, anchors, strict=True):
        corners = np.column_stack(label.corner(anchor, _ANGLES, _GAPS))
        options = np.hstack([corners, corners + label.extent])
        reach = np.array([Box.around(options)])
        is_near, is_faint_near = _overlaps(reach, obstacles)[0], _overlaps(reach, faint)[0]
        cost = _unlikeness(label.preferred(lens))
        if label.name in before:
            cost += 1.5 * _unlikeness(before[label.name])
        cost += 200 * (_overlaps(options, obstacles[is_near]) @ weights[is_near])
        cost += 0.9 * _overlaps(options, faint[is_faint_near], 0).any(axis=1)
        outside = np.maximum((within - options) * (1, 1, -1, -1), 0).sum(axis=1)
        cost += np.where(outside > 0, 1000 + 10 * outside, 0)
        # A label nearer to another anchor than to its own would be misread.
        cost += 0.12 * np.maximum(_GAPS - _distances(options, anchors).min(axis=1), 0)
        boxes.append(options)
        costs.append(cost)

    chosen = [int(cost.argmin()) for cost in costs]
    for _ in range(3):
        settled = chosen.copy()
        for index in reversed(range(len(labels))):
            others = [boxes[other][at] for other, at in enumerate(chosen) if other != index]
            clashes = _overlaps(boxes[index], np.reshape(others, (-1, 4)), 2 * CLEARANCE)
            chosen[index] = int((costs[index] + 2000 * clashes.sum(axis=1)).argmin())
        if chosen == settled:
            break
    return {
        label.name: Offset(float(_ANGLES[at]), float(_GAPS[at]))
        for label, at in zip(labels, chosen, strict=True)
    }


def _unlikeness(offset: Offset) -> Array:
    return 1 - np.cos(_ANGLES - offset.angle) + np.abs(_GAPS - offset.gap) / 16


def _overlaps(boxes: Array, others: Array, margin: float = CLEARANCE) -> Array:
    left, top, right, bottom = (boxes + np.array([-1, -1, 1, 1]) * margin).T[..., None]
    lefts, tops, rights, bottoms = np.ascontiguousarray(others.T)
    return (left < rights) & (lefts < right) & (top < bottoms) & (tops < bottom)


def _distances(boxes: Array, points: Array) -> Array:
    beyond = np.maximum(boxes[:, None, :2] - points, points - boxes[:, None, 2:])
    return np.linalg.norm(np.maximum(beyond, 0), axis=-1)


def _obstacles(shapes: Sequence[Shape]) -> tuple[Array, Array]:
    """Small boxes that cover the ink, and how bad it is to touch each."""
    boxes, weights = [np.zeros((0, 4))], [np.zeros(0)]
    for shape in shapes:
        if isinstance(shape, Words):
            cover, weight = np.array([shape.box.grown(CLEARANCE / 2)]), 20.0
        else:
            points, reach = _spots(shape)
            cover, weight = np.hstack([points - reach, points + reach]), 1.0
        boxes.append(cover)
        weights.append(np.full(len(cover), weight))
    return np.concatenate(boxes), np.concatenate(weights)


def _spots(shape: Stroke | Fill | Discs) -> tuple[Array, float]:
    if isinstance(shape, Discs):
        return shape.points, shape.radius
    starts, steps = shape.points[:, :-1], np.diff(shape.points, axis=1)
    count = math.ceil(min(np.abs(steps).max(), 2000) / CLEARANCE) + 1
    points = starts + np.linspace(0, 1, count)[:, None, None, None] * steps
    return points.reshape(-1, 2), shape.width / 2 if isinstance(shape, Stroke) else 1.0
