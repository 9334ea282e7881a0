"""A frame, flattened onto a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scenes.stage.depth import back_to_front
from scenes.stage.frame import INVISIBLE, Flight, Frame, Note, Panel, visible
from scenes.stage.labels import SMALL, Label, Offset, Offsets, place
from scenes.stage.page import FOOTER, GUTTER, MARGIN, Page
from scenes.stage.shapes import Box, Discs, Shape, Stroke, Words
from scenes.stage.text import Text
from scenes.stage.tween import blend
from scenes.stage.typeset import typeset, wrap
from scenes.stage.views import Lens, SolidView

TITLE_SIZE, DATA_LINE_SIZE, CAPTION_SIZE = 62.0, 32.0, 44.0
LEADING, NOTE_GAP = 1.2, 1.6
STEP_DOT_SPACING = 30.0


@dataclass(frozen=True, eq=False)
class Layout:
    page: Page
    shapes: list[Shape]
    """From back to front."""
    lenses: dict[str, Lens]
    """For each panel, the way between its coordinates and the page."""


class _Flattened(NamedTuple):
    lens: Lens
    shapes: list[Shape]
    labels: list[Label]
    room: Box


def lay_out(frame: Frame, page: Page, offsets: Offsets) -> Layout:
    panels = _flatten_panels(frame, page)
    shapes = [shape for panel in panels.values() for shape in panel.shapes]
    lenses = {name: panel.lens for name, panel in panels.items()}
    for flight in frame.picture.flights:
        shapes += _in_flight(flight, lenses)
    for lens, _, labels, room in panels.values():
        for label in labels:
            shapes.append(
                label.words(lens, offsets.get(str(label.key), label.preferred(lens)), room)
            )
    shapes += [*_heading(frame, page), *_caption(frame, page)]
    return Layout(page, [shape for shape in shapes if shape.opacity > INVISIBLE], lenses)


def choose_offsets(frame: Frame, page: Page, before: Offsets) -> dict[str, Offset]:
    """Where the labels of a frame at rest go."""
    panels = _flatten_panels(frame, page)
    lenses = {name: panel.lens for name, panel in panels.items()}
    ink = [shape for panel in panels.values() for shape in panel.shapes]
    ink += [shape for flight in frame.picture.flights for shape in _in_flight(flight, lenses)]
    offsets: dict[str, Offset] = {}
    for lens, _, labels, room in panels.values():
        if labels:
            near = [shape for shape in ink if shape.box.meets(room.grown(GUTTER))]
            offsets |= place(labels, lens, near, room, before)
    return offsets


def _flatten_panels(frame: Frame, page: Page) -> dict[str, _Flattened]:
    extra_lines = len(_data_lines(frame, page)) - 1
    page = replace(page, header=page.header + extra_lines * LEADING * DATA_LINE_SIZE)
    return {
        name: _flatten(panel, page)
        for name, panel in frame.panels.items()
        if page.panel in (None, name)
    }


def _flatten(panel: Panel, page: Page) -> _Flattened:
    home = page.place_of(panel.slot)
    box = blend(home, page.place_of("main"), panel.enlarged)
    notes = list(_flow(panel.notes, home.width / SMALL))
    room = box.inset(0, 0, 0, (notes[-1][0] + 1) * LEADING * SMALL if notes else 0)
    lens = panel.view.lens(room)

    marks = visible(panel.marks)
    labels = [mark for mark in marks if isinstance(mark, Label)]
    marks = [mark for mark in marks if not isinstance(mark, Label)]
    if isinstance(panel.view, SolidView) and panel.view.veil is not None:
        marks = visible(back_to_front(marks, panel.view))
    shapes = [shape for mark in marks for shape in mark.shapes(lens)]
    for row, indent, note in notes:
        left, baseline = box.left + indent * SMALL, room.bottom + (1 + row * LEADING) * SMALL
        shapes.append(Words(note.text, left, baseline, SMALL, "muted", note.opacity))
    return _Flattened(lens, shapes, labels, room.inset(-GUTTER, 0, -GUTTER / 2, 0))


def _flow(notes: Sequence[Note], width: float) -> Iterator[tuple[int, float, Note]]:
    """Notes side by side as far as they fit: the row and the indent of each, in ems."""
    row, indent = 0, 0.0
    for note in notes:
        for line in wrap(note.text.coloured("muted"), width):
            needed = max(typeset(line).width, note.reserved)
            if indent and indent + needed > width:
                row, indent = row + 1, 0.0
            yield row, indent, note._replace(text=line)
            indent += needed + NOTE_GAP


def _in_flight(flight: Flight, lenses: dict[str, Lens]) -> Iterator[Shape]:
    if flight.opacity > INVISIBLE and {flight.source, flight.target} <= lenses.keys():
        start, end = lenses[flight.source](flight.start), lenses[flight.target](flight.end)
        stems = blend(start, end, flight.progress)
        if np.ptp(stems, axis=1).any():
            yield Stroke(stems, "y", flight.opacity, 5.0)
        yield Discs(stems[:, 1], "y", flight.opacity, flight.radius)


def _heading(frame: Frame, page: Page) -> Iterator[Shape]:
    steps = np.arange(frame.step_count)
    across = page.width - MARGIN - 8 - STEP_DOT_SPACING * steps[::-1]
    dots = np.column_stack([across, np.full(len(steps), 68.0)])
    yield Discs(dots, "muted", 0.25, 8.0)
    for step in steps[np.abs(steps - frame.position) < 1]:
        yield Discs(dots[[step]], "ink", 1 - abs(step - frame.position), 8.0)

    size = min(TITLE_SIZE, (across[0] - GUTTER - MARGIN) / (typeset(frame.title).width or 1))
    yield Words(frame.title, MARGIN, 88.0, size)
    for row, line in enumerate(_data_lines(frame, page)):
        yield Words(line, MARGIN, 142 + row * LEADING * DATA_LINE_SIZE, DATA_LINE_SIZE, "muted")


def _data_lines(frame: Frame, page: Page) -> tuple[Text, ...]:
    return wrap(frame.data_line, page.body.width / DATA_LINE_SIZE)


def _caption(frame: Frame, page: Page) -> Iterator[Shape]:
    lines = wrap(frame.caption, page.body.width / CAPTION_SIZE)
    first = page.height - FOOTER / 2 + (0.22 - (len(lines) - 1) * LEADING / 2) * CAPTION_SIZE
    for row, line in enumerate(lines):
        left = (page.width - CAPTION_SIZE * typeset(line).width) / 2
        baseline = first + row * LEADING * CAPTION_SIZE
        yield Words(line, left, baseline, CAPTION_SIZE, "ink", frame.caption_opacity)
