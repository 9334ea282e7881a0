"""Writing that is laid out once, in pixels of a 1080p page, and then scaled to fit its box."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.shapes import Box, Shape, Words
from scenes.stage.text import Text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, early, late
from scenes.stage.typeset import typeset
from scenes.stage.views import FlatView, Lens

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
# From the middle of a digit to its baseline, in ems.
BASELINE = 0.33
LOOSEST = 1.35


class Slate(FlatView):
    """Hangs from the top of its box, with y pointing down. Spare height goes between the lines."""

    @classmethod
    def of(cls, box: Box) -> Self:
        return cls(np.reshape(box, (2, 2)).T)

    def lens(self, box: Box) -> Lens:
        width, height = np.diff(self.ranges)[:, 0].tolist()
        across = min(box.width / width, box.height / height)
        down = min(box.height / height, LOOSEST * across)
        used = box._replace(bottom=box.top + down * height)
        return Lens(used, np.diag([across, down]), self.ranges.mean(axis=1))


@dataclass(frozen=True, eq=False)
class Writing(Mark):
    """Text whose line has its middle at `y`. Unlike a label, it scales with its panel."""

    text: Text
    x: float
    y: float
    em: float
    align: float = CENTRE
    """The share of its width that is to the left of `x`."""
    entry: tuple[int, ...] = ()
    """Which entry of the number named by its key it shows."""

    @property
    def length(self) -> float:
        return self.em * typeset(self.text).width

    @property
    def middle(self) -> float:
        return self.x + (CENTRE - self.align) * self.length

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        (across, down), (x, y) = lens.matrix.diagonal().tolist(), lens.centre.tolist()
        box, size = lens.box, across * self.em
        left = (box.left + box.right) / 2 + across * (self.x - self.align * self.length - x)
        baseline = (box.top + box.bottom) / 2 + down * (self.y - y) + BASELINE * size
        yield Words(self.text, left, baseline, size, self.role, self.opacity)

    def moved(self, right: float, down: float = 0.0) -> Self:
        return replace(self, x=self.x + right, y=self.y + down)

    def scaled(self, factor: float) -> Self:
        return replace(self, x=factor * self.x, y=factor * self.y, em=factor * self.em)

    def towards(self, other: Writing, share: float) -> Self:
        """On its way to the other's place and size."""
        x, y = blend(self.middle, other.middle, share), blend(self.y, other.y, share)
        return replace(self, x=x, y=y, em=blend(self.em, other.em, share), align=CENTRE)


def turning(
    sources: Iterable[Writing], target: Writing, travelled: float, turned: float
) -> list[Writing]:
    """The sources travel to the target's place and turn into it. With none, it fades in there."""
    if turned == 1:
        return [target]
    sources = list(sources)
    if len(sources) == 1 and (sources[0].text, sources[0].role) == (target.text, target.role):
        return [sources[0].towards(target, travelled)]
    moving = [source.towards(target, travelled) for source in sources]
    arriving = replace(target.towards(moving[0], 1), em=target.em) if len(moving) == 1 else target
    return faded(moving, early(turned)) + faded([arriving], late(turned))


def faded[AnyMark: Mark](marks: Iterable[AnyMark], opacity: float) -> list[AnyMark]:
    if opacity in (0, 1):
        return list(marks) if opacity else []
    return [replace(mark, opacity=opacity * mark.opacity) for mark in marks]


def staggered(progress: float, index: float, count: int, overlap: float = 1.0) -> float:
    """The progress of one of `count` things that go in turn, `overlap` of them at a time."""
    return clipped((progress * (count - 1 + overlap) - index) / overlap)


def clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def brackets(box: Box, opacity: float = 1.0, role: Role = "ink") -> Line:
    left, top, right, bottom = box
    sides = [
        [(x + serif, top), (x, top), (x, bottom), (x + serif, bottom)]
        for x, serif in ((left, 10), (right, -10))
    ]
    return Line(np.array(sides), 2.6, role=role, opacity=opacity)


def band(box: Box, role: Role, opacity: float) -> Patch:
    left, top, right, bottom = box
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return Patch(np.array(corners), role=role, opacity=opacity)
