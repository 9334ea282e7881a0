"""The words around the panels: title, data line, step dots and caption."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from scenes.stage.frame import Frame
from scenes.stage.page import Page, Slot
from scenes.stage.shapes import Box, Discs, Shape, Words
from scenes.stage.text import Text
from scenes.stage.theme import Theme
from scenes.stage.typeset import typeset, wrap

TITLE_SIZE, DATA_LINE_SIZE, CAPTION_SIZE = 62.0, 32.0, 44.0
LEADING = 1.2


def slots(frame: Frame, page: Page) -> dict[Slot, Box]:
    """What the words leave for the panels. It is the same in every step, so that steps line up."""
    return _slots(frame.data_line.by_step, frame.caption.by_step, page, frame.theme)


def shapes(frame: Frame, page: Page) -> Iterator[Shape]:
    if page.panel:
        return
    if not page.bare:
        yield from _title(frame, page)
        yield from _caption(frame, page)
    size = page.type_size(DATA_LINE_SIZE)
    for row, line in enumerate(_lines(frame.data_line.now, DATA_LINE_SIZE, page)):
        baseline = _under_title(page) + (row + 1) * LEADING * size
        yield Words(line, page.margin, baseline, size, "muted", frame.data_line.opacity)


@lru_cache(maxsize=32)
def _slots(
    data_lines: tuple[Text, ...], captions: tuple[Text, ...], page: Page, _: Theme
) -> dict[Slot, Box]:
    if page.panel:
        return page.slots(page.gutter / 2, page.gutter / 2)
    rows = max(len(_lines(line, DATA_LINE_SIZE, page)) for line in data_lines)
    header = _under_title(page) + rows * LEADING * page.type_size(DATA_LINE_SIZE)
    rows = max(len(_lines(caption, CAPTION_SIZE, page)) for caption in captions)
    footer = 0 if page.bare else rows * LEADING * page.type_size(CAPTION_SIZE)
    least = 0 if page.bare else page.spacing(0, 130)
    return page.slots(header + page.spacing(14, 30), max(footer + 22, least))


def _lines(words: Text, size: float, page: Page) -> tuple[Text, ...]:
    return wrap(words, (page.width - 2 * page.margin) / page.type_size(size)) if words else ()


def _under_title(page: Page) -> float:
    return page.spacing(4, 20) if page.bare else page.spacing(46, 103.6)


def _title(frame: Frame, page: Page) -> Iterator[Shape]:
    baseline, radius = page.spacing(44, 88), page.spacing(5, 8)
    steps = np.arange(len(frame.caption.by_step))
    across = page.width - page.margin - radius * (1 + 3.75 * steps[::-1])
    dots = np.column_stack([across, np.full(len(steps), baseline - 2.5 * radius)])
    if len(steps) > 1:
        yield Discs(dots, "muted", 0.25, radius)
        for step in steps[np.abs(steps - frame.position) < 1]:
            yield Discs(dots[[step]], "ink", 1 - abs(step - frame.position), radius)

    room = (across[0] - page.gutter - page.margin) / (typeset(frame.title).width or 1)
    if frame.title:
        yield Words(frame.title, page.margin, baseline, min(page.type_size(TITLE_SIZE), room))


def _caption(frame: Frame, page: Page) -> Iterator[Shape]:
    lines, size = _lines(frame.caption.now, CAPTION_SIZE, page), page.type_size(CAPTION_SIZE)
    middle = (slots(frame, page)["body"].bottom + page.height) / 2
    for row, line in enumerate(lines):
        left = (page.width - size * typeset(line).width) / 2
        baseline = middle + (0.22 + (row - (len(lines) - 1) / 2) * LEADING) * size
        yield Words(line, left, baseline, size, "ink", frame.caption.opacity)
