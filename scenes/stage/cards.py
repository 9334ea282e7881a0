"""Storyboards of words alone: a card, and a question with its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from geometry import InputError
from scenes.stage.frame import Panel, Picture
from scenes.stage.marks import Mark
from scenes.stage.page import SMALL, Place
from scenes.stage.shapes import Discs, Shape, Words
from scenes.stage.steps import WORDS_READ_PER_SECOND, Step, move
from scenes.stage.storyboard import Storyboard
from scenes.stage.text import Text, as_text, maths
from scenes.stage.theme import Role
from scenes.stage.tween import ease
from scenes.stage.typeset import typeset, wrap
from scenes.stage.views import FlatView, Lens

LARGEST, LEADING, GAP, INDENT = 58.0, 1.25, 0.6, 1.0
SECONDS_TO_APPEAR, SECONDS_TO_THINK = 0.6, 4.0


class Block(NamedTuple):
    text: Text
    style: Literal["point", "centred"]
    role: Role = "ink"
    scale: float = 1.0


_SPACE = Block(as_text(" "), "centred", scale=0.1)


@dataclass(frozen=True)
class Pose:
    shown: float = 0
    """How many of the blocks have appeared."""


@dataclass(frozen=True, eq=False)
class Blocks(Mark):
    """As large as they fit, one under another."""

    blocks: Sequence[Block]
    shown: float

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        box = lens.box
        for size in np.arange(LARGEST, SMALL - 1, -4).tolist():
            widths = [box.width / size / block.scale - INDENT for block in self.blocks]
            pairs = [
                (block, wrap(block.text, width, evenly=block.style == "centred"))
                for block, width in zip(self.blocks, widths, strict=True)
            ]
            height = size * sum(GAP + b.scale * sum(map(_height, lines)) for b, lines in pairs)
            widest = size * max(
                b.scale * typeset(line).width for b, lines in pairs for line in lines
            )
            if height <= box.height and widest + size * INDENT <= box.width:
                break
        else:
            raise InputError("That is too much text for one slide. Shorten it, or use two parts.")
        top = box.top + 0.45 * (box.height - height)
        for index, (block, lines) in enumerate(pairs):
            opacity, em = ease(self.shown - index), size * block.scale
            top += size * GAP
            if block.style == "point":
                dot = np.array([[box.left + em / 5, top + 0.62 * em]])
                yield Discs(dot, "column", opacity, em / 8)
            for line in lines:
                left = box.left + em * INDENT
                if block.style == "centred":
                    left = box.centre[0] - em * typeset(line).width / 2
                baseline = top + em * max(0.9, -typeset(line).top)
                yield Words(line, left, baseline, em, block.role, opacity)
                top += em * _height(line)


def card(
    title: str, points: Sequence[str], formula: str, notes: str, lecture: str
) -> Storyboard[Pose]:
    """With no points and no formula, the title stands alone in the middle."""
    blocks = [Block(_plain(point), "point") for point in points]
    blocks += [_SPACE, Block(formula_of(formula), "centred", "fit", 1.3)] if formula else []
    if not blocks:
        blocks, title = [Block(_plain(title), "centred", scale=1.7)], ""
    steps = [_step("card", blocks, len(blocks), notes)]
    return _storyboard(title, lecture, blocks, steps)


def question(
    title: str, asked: str, answer: str, notes: Sequence[str], lecture: str
) -> Storyboard[Pose]:
    blocks = [Block(_plain(asked), "centred", scale=1.12), Block(_plain(answer), "centred", "fit")]
    blocks.insert(1, _SPACE)
    steps = [
        _step("question", blocks[:1], 1, notes[0], SECONDS_TO_THINK),
        _step("answer", blocks[1:], 3, notes[1]),
    ]
    return _storyboard(title, lecture, blocks, steps)


def _storyboard(
    title: str, lecture: str, blocks: list[Block], steps: list[Step]
) -> Storyboard[Pose]:
    data_line = _plain(lecture) if title else Text()
    return Storyboard(_plain(title), data_line, partial(_draw, blocks), Pose(), steps)


def _draw(blocks: list[Block], pose: Pose) -> Picture:
    view = FlatView(margins=(60, 0, 60, 0))
    return Picture(None, {}, [Panel("card", Place("body"), view, [Blocks(blocks, pose.shown)])])


def _step(name: str, new: list[Block], shown: int, notes: str, more: float = 0) -> Step:
    words = sum(len(str(block.text).split()) for block in new)
    seconds = 2 + words / WORDS_READ_PER_SECOND + more
    moves = (move(SECONDS_TO_APPEAR * len(new), shown=shown),)
    return Step(name, Text(), notes, moves, least_duration=seconds)


def _plain(words: str) -> Text:
    return as_text(" ".join(words.split()))


def formula_of(tex: str) -> Text:
    formula = maths(" ".join(tex.split()).strip("$") or r"\ ", tex)
    try:
        typeset(formula)
    except (ValueError, RecursionError) as error:
        cause = str(error).strip().splitlines()[-1]
        raise InputError(
            f"The formula cannot be set: {cause}. It takes matplotlib's mathtext."
        ) from error
    return formula


def _height(line: Text) -> float:
    _, _, top, bottom = typeset(line)
    return max(0.9, -top) + max(LEADING - 0.9, bottom)
