"""Exact depth against a floor: what is behind it, what lies on it, what is in front."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from scenes.stage.marks import Mark, Segment
from scenes.stage.views import SolidView

HIDDEN_OPACITY = 0.55


def back_to_front(marks: Iterable[Mark], view: SolidView) -> list[Mark]:
    """Marks on the same side of the floor keep the order in which they were given."""
    facing = 1 if view.camera.axes[2, 2] >= 0 else -1
    sides: dict[int, list[Mark]] = {-1: [], 0: [], 1: []}
    for mark in marks:
        for part in _split_at_floor(mark):
            side = 1 if part.height == np.inf else int(np.sign(facing * part.height))
            sides[side] += _veiled(part, view.veil or 0.0) if side < 0 else [part]
    return sides[-1] + sides[0] + sides[1]


def _split_at_floor(mark: Mark) -> Iterator[Mark]:
    if not isinstance(mark, Segment) or mark.start[2] * mark.end[2] >= 0:
        yield mark
        return
    start, end = mark.start, mark.end
    crossing = start + (end - start) * start[2] / (start[2] - end[2])
    crossing[2] = 0
    yield Segment(crossing, start, mark.width, mark.dashed, role=mark.role, opacity=mark.opacity)
    yield replace(mark, start=crossing)


def _veiled(mark: Mark, veil: float) -> list[Mark]:
    dimmed = mark.opacity * HIDDEN_OPACITY
    if isinstance(mark, Segment) and not mark.dashed:
        dashed = replace(mark, dashed=True, opacity=dimmed * veil)
        return [dashed, replace(mark, opacity=mark.opacity * (1 - veil))]
    return [replace(mark, opacity=mark.opacity + veil * (dimmed - mark.opacity))]
