"""Several frames on one page."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from scenes.stage import surround
from scenes.stage.frame import Changing, Frame
from scenes.stage.layout import Layout, lay_out
from scenes.stage.page import POINTS_IN, Page
from scenes.stage.shapes import Shape, Stroke, Words
from scenes.stage.text import Text, as_text
from scenes.stage.theme import themed

A4 = 21.0 * POINTS_IN["cm"], 29.7 * POINTS_IN["cm"]
HEADER_SHARE, MARGIN_SHARE = 0.075, 0.025
BEST_ASPECT = 1.55


def sheet(
    frames: Mapping[str, Frame],
    paper: tuple[float, float] = A4,
    bare: bool = False,
    panel: str | None = None,
) -> Layout:
    """The frames in reading order under their names, on paper of so many points."""
    first, count = next(iter(frames.values())), len(frames)
    margin, header = MARGIN_SHARE * min(paper), HEADER_SHARE * math.sqrt(math.prod(paper))
    room = np.array(paper) - (2 * margin, margin + header)

    def cell_size(columns: int) -> tuple[float, float]:
        return room[0] / columns, room[1] / math.ceil(count / columns)

    def frame_width(columns: int) -> float:
        width, height = cell_size(columns)
        return min(width, BEST_ASPECT * height)

    columns = max(range(1, count + 1), key=frame_width)
    cell = Page.of_size(*cell_size(columns), bare, panel)
    size = np.array([cell.width, cell.height])
    corner = np.array([margin, header]) / cell.unit
    with themed(first.theme):
        heading = Page(paper[0] / cell.unit - 2 * corner[0], bare=True)
        shapes: list[Shape] = [
            Words(first.title, heading.margin, 0, 1.2 * surround.TITLE_SIZE),
            *surround.shapes(first, heading),
        ]
    shapes = [shape.moved(corner - (heading.margin - cell.margin, 108)) for shape in shapes]
    for index, (name, frame) in enumerate(frames.items()):
        named = replace(frame, title=as_text(f"{index + 1}. {name}"))
        if len(set(frame.data_line.by_step)) == 1:
            named = replace(named, data_line=Changing(Text(), 1.0, (Text(),)))
        edge = Stroke(size * [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]], "muted", 0.35, 1.5)
        shift = corner + size * divmod(index, columns)[::-1]
        shapes += [shape.moved(shift) for shape in (edge, *lay_out(named, cell).shapes)]
    page = replace(cell, width=paper[0] / cell.unit, height=paper[1] / cell.unit)
    description = " ".join(str(frame.caption) for frame in frames.values())
    return Layout(page, first.theme, shapes, {}, str(first.title), description)
