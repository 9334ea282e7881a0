"""Matrices in brackets, set side by side and one above another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from scenes.stage.digits import Digits, largest
from scenes.stage.marks import Mark
from scenes.stage.panels.slate import CENTRE, RIGHT, Writing, brackets, faded, staggered
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import Role
from scenes.stage.typeset import typeset

# In ems.
PITCH, GAP, PADDING, NAME_HEIGHT = 1.2, 0.75, 0.4, 1.35
ACROSS, DOWN, DIAGONAL = as_text("⋯"), as_text("⋮"), as_text("⋱")


@dataclass(frozen=True, eq=False)
class Block:
    """Writing and the boxes of its brackets. It is built in ems, about the line y = 0."""

    box: Box
    writings: Sequence[Writing]
    bracketed: Sequence[Box] = ()

    @classmethod
    def of(cls, words: Text | str, key: str | None = None, room: float = 0.0) -> Self:
        """One line of text, flush right in at least so much room."""
        words = text(words) if isinstance(words, str) else words
        width = max(typeset(words).width, room)
        box = Box(0, -PITCH / 2, width, PITCH / 2)
        return cls(box, [Writing(words, width, 0, 1, RIGHT, key=key)])

    def placed(self, x: float, y: float, em: float = 1.0) -> Block:
        def located(box: Box) -> Box:
            return Box(*(em * side for side in box)).moved(np.array([x, y]))

        writings = [each.scaled(em).moved(x, y) for each in self.writings]
        return Block(located(self.box), writings, [located(box) for box in self.bracketed])

    def em_within(self, room: Box) -> float:
        return min(room.width / self.box.width, room.height / self.box.height)

    def centred_in(self, room: Box, em: float) -> Block:
        x, y = (room.centre - em * self.box.centre).tolist()
        return self.placed(x, y, em)

    def marks(self, opacity: float, **filled: float) -> Iterator[Mark]:
        """The matrix with a given key has so much of it `filled`, entry by entry."""
        if not opacity:
            return
        yield from (brackets(box, opacity) for box in self.bracketed)
        yield from faded([each for each in self.writings if each.key not in filled], opacity)
        for key, progress in filled.items():
            entries = [each for each in self.writings if each.key == key]
            for index, entry in enumerate(entries):
                yield from faded([entry], opacity * staggered(progress, index, len(entries), 2))


def matrix(
    cells: Sequence[Sequence[Text]],
    shape: tuple[int, int],
    key: str | None = None,
    role: Role = "ink",
    name: str = "",
    room: float = 0.0,
) -> Block:
    """`cells` are the top left corner of a matrix of this shape; dots stand for the rest."""
    rows, columns = len(cells), len(cells[0])
    grid = [[*row, *[ACROSS] * (shape[1] > columns)] for row in cells]
    grid += [[DOWN] * columns + [DIAGONAL] * (shape[1] > columns)] * (shape[0] > rows)
    half, pen, writings = PITCH * len(grid) / 2, PADDING, []
    for j, column in enumerate(zip(*grid, strict=True)):
        width = max(room, *(typeset(cell).width for cell in column))
        for i, cell in enumerate(column):
            y = (i + 0.5) * PITCH - half
            if i < rows and j < columns:
                entry = Writing(cell, pen + width, y, 1, RIGHT, (i, j), role=role, key=key)
            else:
                entry = Writing(cell, pen + width / 2, y, 1, CENTRE, role="muted")
            writings.append(entry)
        pen += width + GAP
    inside = Box(0, -half, pen - GAP + PADDING, half)
    if not name:
        return Block(inside, writings, [inside])
    writings.append(Writing(text(name), inside.right / 2, half + 0.6 * NAME_HEIGHT, 1))
    overhang = max(writings[-1].length - inside.width, 0) / 2
    return Block(inside.inset(-overhang, 0, -overhang, -NAME_HEIGHT), writings, [inside])


def beside(*parts: Block | str, gap: float = 0.35) -> Block:
    placed, pen = [], 0.0
    for part in parts:
        block = Block.of(part) if isinstance(part, str) else part
        placed.append(block.placed(pen - block.box.left, 0))
        pen += block.box.width + gap
    return _together(placed)


def stacked(*blocks: Block, gap: float = 0.6) -> list[Block]:
    """Centred one above another. They share one box, so they stay in line wherever it is put."""
    placed, pen = [], 0.0
    for block in blocks:
        placed.append(block.placed(-block.box.centre[0], pen - block.box.top))
        pen += block.box.height + gap
    return [replace(block, box=_together(placed).box) for block in placed]


def digits_for(values: ArrayLike, figures: int = 3) -> Digits:
    """One format for a column: so many figures of its size and its spread, less idle zeros."""
    values = np.ravel(np.asarray(values, dtype=float))
    size = largest(values)
    spread = float(np.ptp(values))
    detail = min(size, 10 * spread if spread > 1e-13 * size else size) / 10 ** (figures - 1)
    digits = Digits.resolving(detail, size)
    scaled = values / 10.0**digits.exponent
    slack = 1e-4 * 10.0**-digits.decimals
    for decimals in range(digits.decimals):
        if np.allclose(scaled, scaled.round(decimals), rtol=0, atol=slack):
            return replace(digits, decimals=decimals)
    return digits


def _together(blocks: Sequence[Block]) -> Block:
    return Block(
        Box.around(np.array([block.box for block in blocks])),
        [writing for block in blocks for writing in block.writings],
        [box for block in blocks for box in block.bracketed],
    )
