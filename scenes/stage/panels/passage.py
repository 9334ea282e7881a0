"""The same dots, on their way from one plot to another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from geometry.arrays import Array
from scenes.stage.frame import Note, Panel
from scenes.stage.marks import Mark
from scenes.stage.page import Place
from scenes.stage.panels.plot import Axis, Plot
from scenes.stage.tween import blend


@dataclass(frozen=True, eq=False)
class Passage:
    """An axis that both plots share stays. Any other fades into the next without sliding.

    The coordinates are those of the old plot for the first half, and then of the new one.
    """

    old: Plot
    new: Plot
    share: float
    index: int = 0
    """Of the old plot, if it is one of several."""

    @classmethod
    def through(cls, plots: Sequence[Plot], position: float) -> Self:
        """At position 1.5, halfway from the second plot to the third."""
        index = int(position)
        return cls(plots[index], plots[min(index + 1, len(plots) - 1)], position - index, index)

    @property
    def ranges(self) -> Array:
        return (self.new if self.share >= 0.5 else self.old).ranges

    def presence(self, index: int) -> float:
        """The opacity of what belongs to one plot alone."""
        return max(0.0, 1 - 2 * abs(self.index + self.share - index))

    def carried(self, *points: Array) -> Array:
        """Given points for each of the plots, in its own coordinates."""
        start = points[self.index]
        if not self.share:
            return start
        end = points[self.index + 1]
        return blend(self._from(self.old, start), self._from(self.new, end), self.share)

    def panel(
        self,
        name: str,
        place: Place,
        marks: Iterable[Mark],
        notes: Sequence[Note] = (),
        shown: float = 1.0,
    ) -> Panel:
        old, new = self.old, self.new
        if self.share >= 0.5:
            old = _spanning(old, new)
        else:
            new = _spanning(new, old)
        return old.panel(name, place, marks, notes, shown=shown, becoming=new, share=self.share)

    def _from(self, plot: Plot, points: Array) -> Array:
        (low, high), (to_low, to_high) = plot.ranges.T, self.ranges.T
        return to_low + (points - low) / (high - low) * (to_high - to_low)


def _spanning(hidden: Plot, seen: Plot) -> Plot:
    def stretched(axis: Axis, like: Axis) -> Axis:
        return axis if axis is like else replace(axis, span=like.span)

    return Plot(stretched(hidden.across, seen.across), stretched(hidden.upright, seen.upright))
