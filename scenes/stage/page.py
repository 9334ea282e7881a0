"""The page, and the fixed places on it."""

from dataclasses import dataclass
from typing import Literal

from scenes.stage.shapes import Box

Slot = Literal["main", "side", "readouts"]

MARGIN = 72.0
HEADER, FOOTER = 172.0, 130.0
SIDE_WIDTH, GUTTER = 570.0, 36.0
READOUTS_HEIGHT = 280.0


@dataclass(frozen=True)
class Page:
    """Sizes are in the unit of type and line widths: pixels of a 1080p video."""

    width: float = 1920.0
    height: float = 1080.0
    header: float = HEADER
    panel: str | None = None
    """Draw this panel alone, over the whole body."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def body(self) -> Box:
        return self.box.inset(MARGIN, self.header, MARGIN, FOOTER)

    def place_of(self, slot: Slot) -> Box:
        body = self.body
        if self.panel:
            return body
        if slot == "main":
            return body.inset(0, 0, SIDE_WIDTH + GUTTER, 0)
        column = body._replace(left=body.right - SIDE_WIDTH)
        if slot == "side":
            return column.inset(0, 0, 0, READOUTS_HEIGHT + GUTTER / 2)
        return column._replace(top=column.bottom - READOUTS_HEIGHT)
