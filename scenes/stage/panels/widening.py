"""A column space that gains a direction. The old space is seen as a line, the new as the floor."""

from collections.abc import Iterator

import numpy as np

from scenes.stage.camera import UP, Camera
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import LARGE, MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Line, Mark, Patch, RightAngle, Segment
from scenes.stage.page import MAIN
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.space import MARGINS, SQUARE_SIZE
from scenes.stage.text import Text, text
from scenes.stage.tween import blend, early, late
from scenes.stage.views import SolidView

# First square to the old space and r, so that their right angle is seen as one.
FACE_ON, TURNED = Camera(-90, 0), Camera(-34, 20)
OLD, NEW, ORIGIN = np.array([[1.0, 0, 0], [0, 1, 0], [0, 0, 0]])


class Widening:
    """The old ŷ is at the origin, and the unit of length is that of the old residual."""

    def __init__(self, legs: tuple[float, float], column: Text, space: Text) -> None:
        """`legs` are the old residual's parts along the new `column` and off the floor."""
        self.y = np.array([0, *legs]) / np.hypot(*legs)
        self.column, self.space = column, space
        low, high = np.array([[-0.55, min(self.y[1] - 0.2, -0.35)], [0.55, 1.15]])
        self.floor = Floor(np.array([OLD, NEW]), low, high, np.array([OLD, NEW]))

    def panel(
        self, shown: float, pointed: float, swept: float, dropped: float, landed: float
    ) -> Panel:
        """The new column is `pointed` out, the floor `swept` along it, and y `dropped` onto it."""
        marks = [*self._spaces(shown, pointed, swept), *self._drop(shown, dropped, landed)]
        camera = blend(FACE_ON, TURNED, pointed)
        # From the side to which y leans, r would seem to lie along the old space.
        camera = camera._replace(azimuth=camera.azimuth * (1 if self.y[1] >= 0 else -1))
        view = SolidView(camera, np.array([self.y, *self.floor.corners]), np.ones(3), MARGINS)
        said = text("a close-up in {space}, with the old space seen as a line", space=self.space)
        return Panel("space", MAIN, view, marks, [Note(said, shown)])

    def _spaces(self, shown: float, pointed: float, swept: float) -> Iterator[Mark]:
        yield from self.floor.marks(shown * min(1.0, 5 * swept), ORIGIN, np.array([1, swept]))
        (back, left), (front, right), tip = self.floor.low, self.floor.high, pointed * NEW
        yield Segment(swept * left * NEW, swept * right * NEW, 2.0, role="column", opacity=shown)
        yield Segment(back * OLD, front * OLD, 6.0, role="column", opacity=shown)
        yield Arrow(ORIGIN, tip, 5.0, role="column", opacity=shown * min(1.0, 4 * pointed))
        for key, name, anchor, away, opacity in (
            ("old", text("column space of $X$"), front * OLD, -UP - NEW, early(swept)),
            ("former", text("old space"), front * OLD, -UP - NEW, late(swept)),
            ("column", text("new direction: ") + self.column, tip, UP, pointed**2),
            ("new", text("with ") + self.column, self.floor.corners[2] - 0.4 * NEW, -UP, swept**4),
        ):
            yield Label(name, anchor, away, MEDIUM, role="column", opacity=shown * opacity, key=key)

    def _drop(self, shown: float, dropped: float, landed: float) -> Iterator[Mark]:
        y, foot = self.y, dropped * self.y * NEW
        side = NEW if y[1] >= 0 else -NEW
        square = SQUARE_SIZE * min(1.0, 5 * y[2])
        behind = shown * min(1.0, 4 * dropped)
        yield Patch(np.array([ORIGIN, foot, y]), role="residual", opacity=0.1 * shown)
        yield Segment(ORIGIN, y, 3.5, dashed=True, role="residual", opacity=behind, key="old r")
        yield Line(np.array([ORIGIN, foot]), 7.0, role="fit", opacity=behind)
        yield RightAngle(ORIGIN, y, -OLD, SQUARE_SIZE, opacity=shown)
        yield RightAngle(y * NEW, y * UP, side, square, opacity=shown * landed)
        yield Arrow(foot, y, role="residual", opacity=shown, key="r")
        yield Dots(np.array([ORIGIN, foot]), 10.0, role="fit", opacity=shown, key="fits")
        yield Dots(y, 10.0, role="y", opacity=shown, key="y")
        yield Label(text("$y$"), y, UP + side, LARGE, opacity=shown, key="y")
        yield Label(text("$r$"), (foot + y) / 2, side, LARGE, opacity=shown * bool(y[2]), key="r")
        for key, name, anchor, away, opacity in (
            ("fit", "$ŷ$", ORIGIN, -side - UP, early(dropped)),
            ("old fit", "old $ŷ$", ORIGIN, -side - UP, late(dropped)),
            ("new fit", "new $ŷ$", foot, side - UP, late(dropped)),
        ):
            yield Label(
                text(name), anchor, away, 46.0, role="fit", opacity=shown * opacity, key=key
            )
