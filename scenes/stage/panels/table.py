"""Columns of cells under their names, as a table or a matrix shows them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from scenes.stage.panels.matrix import DOWN
from scenes.stage.panels.slate import CENTRE, RIGHT, Writing
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text
from scenes.stage.theme import Role, current_theme
from scenes.stage.typeset import typeset

TOP, PITCH, DOTS_HEIGHT = 128.0, 54.0, 46.0
MOST_ROWS = 6
# After a space or an underscore, but "vs" and "×" stay with what follows them.
_BREAK = re.compile(r"(?<=[ _])(?<! vs )(?<!× )(?=[^ _])")


class Style(NamedTuple):
    """The size of a column's name, and the most lines that it may take."""

    em: float
    lines: int

    @property
    def cell_em(self) -> float:
        return min(1.25 * self.em, 46.0)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[Text]
    role: Role
    is_cut: bool
    """Whether there are more rows than these."""
    key: str | None = None
    index: tuple[int, ...] = ()
    """Which column of the number named by its key it shows."""
    align: float = RIGHT

    def cells_width(self, style: Style) -> float:
        return style.cell_em * max(typeset(cell).width for cell in self.cells)

    def width(self, style: Style) -> float:
        names = [style.em * typeset(line).width for line in wrapped(self.name, style.lines)]
        return max([self.cells_width(style), *names])

    def at(self, middle: float, style: Style) -> Written:
        lines = wrapped(self.name, style.lines)
        name = [
            Writing(line, middle, TOP - 28 - 1.14 * style.em * up, style.em, role=self.role)
            for up, line in enumerate(reversed(lines))
        ]
        x, em = middle + (self.align - CENTRE) * self.cells_width(style), style.cell_em
        cells = [
            Writing(
                cell,
                x,
                row_middle(i),
                em,
                self.align,
                (i, *self.index),
                role=self.role,
                key=self.key,
            )
            for i, cell in enumerate(self.cells)
        ]
        bottom = TOP + len(cells) * PITCH + DOTS_HEIGHT * self.is_cut
        dots = [Writing(DOWN, middle, bottom - DOTS_HEIGHT / 2, em, role="muted")] * self.is_cut
        half = self.width(style) / 2
        return Written(name, cells, dots, Box(middle - half, TOP, middle + half, bottom))


class Written(NamedTuple):
    """A column in its place. The box is that of its cells, and as wide as its name."""

    name: list[Writing]
    cells: list[Writing]
    dots: list[Writing]
    box: Box

    @property
    def middle(self) -> float:
        return (self.box.left + self.box.right) / 2

    @property
    def writings(self) -> list[Writing]:
        return [*self.name, *self.cells, *self.dots]

    @property
    def with_name(self) -> Box:
        top = min((line.y - 0.7 * line.em for line in self.name), default=TOP)
        return self.box._replace(top=top).inset(-9, 0, -9, 0)


def row_middle(row: int) -> float:
    return TOP + (row + 0.5) * PITCH


def middles(widths: Sequence[float], left: float, gap: float) -> list[float]:
    return [left + sum(widths[:k]) + k * gap + width / 2 for k, width in enumerate(widths)]


def wrapped(name: str, lines: int) -> list[Text]:
    """As narrow as so many lines allow."""
    return _wrapped(name, lines, current_theme().font)


@lru_cache(maxsize=1024)
def _wrapped(name: str, lines: int, _font: str | None) -> list[Text]:
    breaks = [match.start() for match in _BREAK.finditer(name)]
    ways = [
        [as_text(name[start:end].strip()) for start, end in pairwise([0, *cuts, len(name)])]
        for count in range(lines)
        for cuts in combinations(breaks, count)
    ]
    return min(ways, key=lambda way: max(typeset(line).width for line in way)) if name else []
