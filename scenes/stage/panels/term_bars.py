"""A bar for each stage of a model: the share of y that is explained, and the share that is left."""

from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array
from geometry.nested import Nested
from scenes.stage.digits import SHARE
from scenes.stage.frame import Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Mark, Patch
from scenes.stage.page import MAIN
from scenes.stage.panels.plot import LEFT, RIGHT, TITLE_SIZE
from scenes.stage.text import as_text, text
from scenes.stage.views import FlatView
from scenes.stage.wording import narrowed

THICKNESS, NAME_HEIGHT, FEWEST_ROWS = 0.28, 0.46, 4


def bar(left: float, right: float, middle: float, half: float = THICKNESS) -> Array:
    low, high = middle - half, middle + half
    return np.array([[left, low], [right, low], [right, high], [left, high]])


class TermBars:
    def __init__(self, nested: Nested) -> None:
        self.nested = nested
        first, *rest = narrowed([stage.name for stage in nested.stages], 17)
        self._names = [as_text(first), *(as_text(f"+ {name}") for name in rest)]
        spare = max(FEWEST_ROWS - len(self._names), 0) / 2
        self._foot = 0.45 - len(self._names)
        ranges = np.array([[0, 1], [self._foot - 0.25 - spare, 0.75 + spare]])
        self._view = FlatView(ranges, (10.0, 0.0, 130.0, 0.0))

    def panel(self, stage: float) -> Panel:
        """Each bar starts as a copy of the one above."""
        left, right, top = np.array([[0, self._foot], [1, self._foot], [1, NAME_HEIGHT]])
        marks: list[Mark] = [
            Tag(text("explained"), left, RIGHT, TITLE_SIZE, 0.0, role="fit"),
            Tag(text("unexplained"), right, LEFT, TITLE_SIZE, 0.0, role="residual"),
            Tag(text("$R²$"), top, RIGHT, TITLE_SIZE, 44.0),
        ]
        for row in range(len(self._names)):
            marks += self._row(row, min(stage, row), float(np.clip(4 * (stage - row + 1), 0, 1)))
        return Panel("terms", MAIN, self._view, marks)

    def _row(self, row: int, stage: float, opacity: float) -> Iterator[Mark]:
        share = self.nested.r_squared(stage)
        over, end = np.array([[0, NAME_HEIGHT - row], [1, -row]])
        yield Patch(bar(0, share, -row, 0.2), role="fit", opacity=0.85 * opacity, key=f"bar {row}")
        yield Patch(bar(share, 1, -row, 0.1), role="residual", opacity=opacity)
        yield Tag(self._names[row], over, RIGHT, TITLE_SIZE, 0.0, role="column", opacity=opacity)
        yield Tag(SHARE(share), end, RIGHT, 38.0, 20.0, opacity=opacity, key=f"share {row}")
