"""One moment of a scene, in the coordinates of the mathematics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from numpy.typing import ArrayLike

from geometry import LineFit
from geometry.arrays import Array
from scenes.stage.marks import Mark
from scenes.stage.page import Slot
from scenes.stage.text import Text
from scenes.stage.views import View

Numbers = Mapping[str, ArrayLike | None]
# Less than one level of 255.
INVISIBLE = 0.003


class Note(NamedTuple):
    """A remark under a panel that says how it was rescaled or sampled."""

    text: Text
    opacity: float = 1.0
    reserved: float = 0.0
    """Room to keep for a text that changes, in ems."""


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    slot: Slot
    view: View
    marks: Sequence[Mark]
    notes: Sequence[Note] = ()
    enlarged: float = 0.0
    """How far the panel has moved from its slot to the main one."""


@dataclass(frozen=True, eq=False)
class Flight:
    """Dots on stems, travelling from one panel into another."""

    source: str
    start: Array
    """m×2×d: the foot and the head of each stem."""
    target: str
    end: Array
    progress: float
    opacity: float
    radius: float


@dataclass(frozen=True, eq=False)
class Picture:
    """What a scene draws."""

    line: LineFit
    """The fit that it is drawn from."""
    numbers: Numbers
    panels: Sequence[Panel]
    flights: Sequence[Flight] = ()


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture with the words around it."""

    picture: Picture
    title: Text
    data_line: Text
    caption: Text
    caption_opacity: float
    position: float
    """The number of the step, from 0; between two numbers as one step hands over to the next."""
    step_count: int

    @property
    def numbers(self) -> Numbers:
        return self.picture.numbers

    @property
    def panels(self) -> dict[str, Panel]:
        return {panel.name: panel for panel in self.picture.panels}


def visible(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.opacity > INVISIBLE]
