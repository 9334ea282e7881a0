"""The page, and the fixed places on it."""

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from geometry import InputError
from scenes.stage.shapes import Box
from scenes.stage.tween import blend

Slot = Literal["main", "side", "readouts", "column", "body"]

SMALL = 30.0
SMALLEST_POINTS = 6.5
POINTS_IN = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
SLIDES = {"16:9": (960.0, 540.0), "4:3": (720.0, 540.0)}
LONGEST_SIDE = 200 * POINTS_IN["cm"]
# A plot shorter than this is all axis labels.
SHORTEST_SIDE_PANEL = 290.0
_SIZE = re.compile(r"(\d*\.?\d+) *(in|cm|mm)? *[x×,] *(\d*\.?\d+) *(in|cm|mm)")


class Place(NamedTuple):
    """A slot, or a part of one. `column` is `side` and `readouts` together."""

    slot: Slot
    part: Box = Box(0, 0, 1, 1)


MAIN, SIDE, READOUTS = Place("main"), Place("side"), Place("readouts")


@dataclass(frozen=True)
class Page:
    """Sizes are in the unit of type and line widths: pixels of a 1080p video."""

    width: float = 1920.0
    height: float = 1080.0
    bare: bool = False
    """Leave off the title and the caption."""
    panel: str | None = None
    """Draw this panel alone, over the whole page."""
    unit: float = 0.5
    """In points, on paper."""
    roominess: float = 1.0
    """Towards 0, margins and large type shrink so that small type need not."""

    @classmethod
    def of_size(cls, width: float, height: float, bare: bool, panel: str | None) -> Self:
        """For paper of so many points."""
        side, usual = math.sqrt(width * height), 1000 if panel else 1440
        unit = max(min(side / usual, min(width, height) / 560), SMALLEST_POINTS / SMALL)
        least = (4.0, 3.0) if panel else (7.0, 4.0)
        if min(width / least[0], height / least[1]) < POINTS_IN["cm"] - 1e-9:
            raise InputError(
                "That leaves no room for readable type: a frame needs 7 × 4 cm, and one panel "
                "4 × 3 cm. Give a larger size."
            )
        roominess = min(max((side / unit / usual - 0.6) / 0.4, 0), 1)
        return cls(width / unit, height / unit, bare, panel, unit, roominess)

    def spacing(self, tight: float, roomy: float) -> float:
        return blend(tight, roomy, self.roominess)

    def type_size(self, size: float) -> float:
        return self.spacing(SMALL + (size - SMALL) / 4, size)

    @property
    def margin(self) -> float:
        return self.gutter + 4 if self.panel else self.spacing(24, 72)

    @property
    def gutter(self) -> float:
        return self.spacing(20, 36)

    def slots(self, header: float, footer: float) -> dict[Slot, Box]:
        """Side by side on a wide page, and one above the other two on a tall one."""
        body = Box(self.margin, header, self.width - self.margin, self.height - footer)
        rows = self.spacing(190, 280)
        if body.width < 1.3 * body.height:
            column = body._replace(top=body.bottom - max(0.36 * body.height, 330))
            main = body._replace(bottom=column.top - self.gutter)
            side = column.inset(0, 0, 0.53 * body.width, 0)
            readouts = column._replace(
                left=side.right + self.gutter, top=column.centre[1] - rows / 2
            )
        else:
            column = body._replace(left=body.right - min(570, max(400, 0.34 * body.width)))
            main = body._replace(right=column.left - self.gutter)
            side = column._replace(bottom=column.bottom - rows - self.gutter / 2)
            side = side._replace(bottom=min(side.bottom, side.top + side.width))
            readouts = column._replace(top=side.bottom + self.gutter / 2)
        readouts = readouts._replace(bottom=readouts.top + rows)
        if side.height < SHORTEST_SIDE_PANEL:
            return {"body": body, "main": main, "column": column, "side": column}
        return {"body": body, "main": main, "column": column, "side": side, "readouts": readouts}


VIDEO_PAGE = Page()


def paper_size(size: str) -> tuple[float, float]:
    """In points.

    >>> paper_size("6x4in")
    (432.0, 288.0)
    """
    if size.strip() in SLIDES:
        return SLIDES[size.strip()]
    if not (match := _SIZE.fullmatch(size.strip().lower())):
        raise InputError(f"{size!r} is not a size. Write 16:9, 4:3, or as in 12x8cm or 6x4in.")
    width = float(match[1]) * POINTS_IN[match[2] or match[4]]
    height = float(match[3]) * POINTS_IN[match[4]]
    if max(width, height) > LONGEST_SIDE or not min(width, height):
        raise InputError(f"{size!r} is out of range: a side may be up to 200 cm.")
    return width, height
