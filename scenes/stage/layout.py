"""A frame, flattened onto a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scenes.stage import surround
from scenes.stage.cropping import cropped
from scenes.stage.depth import back_to_front
from scenes.stage.frame import INVISIBLE, Flight, Frame, Note, Panel, visible
from scenes.stage.labels import Label, Offset, Offsets, place, thinned
from scenes.stage.page import SMALL, Page, Place, Slot
from scenes.stage.shapes import Box, Discs, Shape, Stroke, Words
from scenes.stage.surround import LEADING
from scenes.stage.theme import Theme, themed
from scenes.stage.tween import blend
from scenes.stage.typeset import typeset, wrap
from scenes.stage.views import Lens, SolidView

NOTE_GAP = 1.6


@dataclass(frozen=True, eq=False)
class Layout:
    page: Page
    theme: Theme
    shapes: list[Shape]
    """From back to front."""
    lenses: dict[str, Lens]
    """For each panel, the way between its coordinates and the page."""
    title: str
    description: str
    """For those who cannot see it."""
    omitted: tuple[str, ...] = ()
    """The panels for which the page has no room."""

    @property
    def smallest_type(self) -> float:
        """In points."""
        sizes = (shape.size for shape in self.shapes if isinstance(shape, Words))
        return self.page.unit * min(sizes, default=np.inf)

    def within(self, window: Box) -> Layout:
        """On a page that is this box of the present one."""
        shift = -np.array(window[:2])
        return replace(
            self,
            page=replace(self.page, width=window.width, height=window.height),
            shapes=[shape.moved(shift) for shape in self.shapes],
            lenses={
                name: replace(lens, box=lens.box.moved(shift)) for name, lens in self.lenses.items()
            },
        )


class _Flattened(NamedTuple):
    lens: Lens
    shapes: list[Shape]
    labels: list[Label]
    room: Box


def lay_out(frame: Frame, page: Page) -> Layout:
    offsets = frame.offsets(page)
    with themed(frame.theme):
        panels = _flatten_panels(frame, page)
        shapes, lenses = _ink(frame, panels)
        for lens, _, labels, room in panels.values():
            for label in labels:
                offset = offsets.get(label.name) or label.preferred(lens)
                shapes.append(label.words(lens, offset, room))
        shapes += surround.shapes(frame, page)
    shapes = [shape for shape in shapes if shape.opacity > INVISIBLE]
    description = f"{frame.caption} Data: {frame.data_line}."
    omitted = () if page.panel else tuple(frame.panels.keys() - lenses.keys())
    return Layout(page, frame.theme, shapes, lenses, str(frame.title), description, omitted)


def choose_offsets(frame: Frame, page: Page, before: Offsets) -> dict[str, Offset]:
    """Where the labels of a frame at rest go."""
    offsets: dict[str, Offset] = {}
    with themed(frame.theme):
        panels = _flatten_panels(frame, page)
        ink, _ = _ink(frame, panels)
        for lens, _, labels, room in panels.values():
            if labels:
                near = [shape for shape in ink if shape.box.meets(room.grown(page.gutter))]
                offsets |= place(labels, lens, near, room, before)
    return offsets


def settled(frame: Frame) -> Frame:
    """With its labels placed afresh, as a frame needs once its camera or candidate is changed."""
    return replace(frame, offsets=lambda page: choose_offsets(frame, page, frame.offsets(page)))


def box_of(panel: Panel, slots: dict[Slot, Box]) -> Box:
    def located(place: Place) -> Box:
        return slots[place.slot].part(place.part)

    return blend(located(panel.place), located(panel.destination), panel.travelled)


def _ink(frame: Frame, panels: dict[str, _Flattened]) -> tuple[list[Shape], dict[str, Lens]]:
    lenses = {name: panel.lens for name, panel in panels.items()}
    shapes = [shape for panel in panels.values() for shape in panel.shapes]
    shapes += [shape for flight in frame.picture.flights for shape in _in_flight(flight, lenses)]
    return shapes, lenses


def _flatten_panels(frame: Frame, page: Page) -> dict[str, _Flattened]:
    slots = surround.slots(frame, page)
    if page.panel:
        body = slots["body"]
        return {
            name: _flatten(panel, page, body, body.width)
            for name, panel in frame.panels.items()
            if name == page.panel
        }
    return {
        name: _flatten(panel, page, box_of(panel, slots), home.part(panel.place.part).width)
        for name, panel in frame.panels.items()
        if (home := slots.get(panel.place.slot))
    }


def _flatten(panel: Panel, page: Page, box: Box, note_width: float) -> _Flattened:
    notes = list(_flow(panel.notes, note_width / SMALL))
    room = box.inset(0, 0, 0, (notes[-1][0] + 1) * LEADING * SMALL if notes else 0)
    lens, marks = panel.view.lens(room), visible(panel.marks)
    if page.roominess < 1:
        marks = thinned([mark.on(page) for mark in marks], lens)
    labels = [mark for mark in marks if isinstance(mark, Label)]
    marks = [mark for mark in marks if not isinstance(mark, Label)]
    if isinstance(panel.view, SolidView) and panel.view.veil is not None:
        marks = visible(back_to_front(marks, panel.view))
    shapes = [shape for mark in marks for shape in mark.shapes(lens)]
    if isinstance(panel.view, SolidView) and panel.view.camera.zoom > 1:
        shapes = [part for shape in shapes for part in cropped(shape, room)]
        labels = [label for label in labels if room.holds(lens(label.anchor))]
    for row, indent, note in notes:
        left, baseline = box.left + indent * SMALL, room.bottom + (1 + row * LEADING) * SMALL
        shapes.append(Words(note.text, left, baseline, SMALL, "muted", note.opacity))
    return _Flattened(lens, shapes, labels, room.inset(-page.gutter, 0, -page.gutter / 2, 0))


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
