"""One moment of a scene, in the coordinates of the mathematics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from geometry import LineFit
from geometry.arrays import Array
from scenes.stage.camera import Camera
from scenes.stage.labels import Offsets
from scenes.stage.marks import Mark
from scenes.stage.page import MAIN, VIDEO_PAGE, Page, Place
from scenes.stage.text import Text
from scenes.stage.theme import Theme
from scenes.stage.views import SolidView, View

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
    place: Place
    view: View
    marks: Sequence[Mark]
    notes: Sequence[Note] = ()
    destination: Place = MAIN
    travelled: float = 0.0
    """How far the panel has moved from its place to its destination."""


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

    line: LineFit | None
    """The fit whose candidate line is on screen, if one is."""
    numbers: Numbers
    panels: Sequence[Panel]
    flights: Sequence[Flight] = ()
    subject: Any = None
    """Whatever else it is drawn from, so that tests can work the numbers out again."""


class Changing(NamedTuple):
    """Words that may fade into others from step to step."""

    now: Text
    opacity: float
    by_step: tuple[Text, ...]

    def __str__(self) -> str:
        return str(self.now)


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture with the words around it."""

    picture: Picture
    title: Text
    data_line: Changing
    caption: Changing
    position: float
    """The number of the step, from 0; between two numbers as one step hands over to the next."""
    theme: Theme
    offsets: Callable[[Page], Offsets]
    """Where the labels sit on a page."""

    @property
    def numbers(self) -> Numbers:
        return self.picture.numbers

    @property
    def panels(self) -> dict[str, Panel]:
        return {panel.name: panel for panel in self.picture.panels}

    def with_views(self, views: Mapping[str, View]) -> Frame:
        """With these panels' cameras or axis ranges replaced."""
        panels = [
            replace(each, view=views.get(each.name, each.view)) for each in self.picture.panels
        ]
        return replace(self, picture=replace(self.picture, panels=panels))

    def seen_from(self, camera: Camera, panel: str | None = None) -> Frame:
        """With this camera in the named panel, or else in the first that is three-dimensional."""
        for name, each in self.panels.items():
            if panel in (None, name) and isinstance(each.view, SolidView):
                return self.with_views({name: replace(each.view, camera=camera)})
        return self

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str | bytes]:
        """In a notebook, a frame shows itself."""
        from scenes.stage.figure import StillFigure
        from scenes.stage.layout import lay_out

        return StillFigure(lay_out(self, VIDEO_PAGE))._repr_mimebundle_()


def visible(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.opacity > INVISIBLE]
