"""Holding the scenery still while the data moves.

A scene chooses its cameras, axes, floor and scale factors to suit its data. While a point is
dragged, each new frame is drawn among those of the frame in which the drag began. They are only
coordinates, so the numbers stay true; a panel whose axes have changed their meaning is left alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from geometry import LineFit
from geometry.arrays import Array, length
from scenes.stage.frame import Frame, Note, Panel
from scenes.stage.labels import Label, Tag
from scenes.stage.marks import Arrow, Dots, Line, Mark, Segment
from scenes.stage.panels.plot import AxisTitle, straight
from scenes.stage.views import FlatView, SolidView, View

Kind = TypeVar("Kind", bound=Mark)

SCENERY_KEY = re.compile(r"tick|floor|axis \d")
OBSERVATION_KEY = re.compile(rf"{SCENERY_KEY.pattern}|observation \d")
SCALE_NOTE = re.compile(r"heights ×|each axis has its own scale")


def steadied(frame: Frame, held: Frame) -> Frame:
    keys = SCENERY_KEY
    line, old_line = frame.picture.line, held.picture.line
    if line and old_line and _is_slice(frame, line) and _is_slice(held, old_line):
        frame = _with_old_factors(_facing_as_before(frame, line, old_line), held, line, old_line)
        # The observations' axes turn with x, and start wherever the arrows do.
        origins = [_keyed(each.panels["space"], "origin", Dots) for each in (frame, held)]
        places = [[dot.points.tolist() for dot in dots] for dots in origins]
        if np.array_equal(line.x, old_line.x) and places[0] == places[1]:
            keys = OBSERVATION_KEY
    panels = [_among(panel, held.panels.get(name), keys) for name, panel in frame.panels.items()]
    return kept_inside(replace(_with_panels(frame, panels), offsets=held.offsets))


def kept_inside(frame: Frame) -> Frame:
    """Nothing spills out of a 3-D panel that is zoomed in, however little."""
    for name, panel in frame.panels.items():
        if isinstance(panel.view, SolidView) and panel.view.camera.zoom == 1:
            frame = frame.seen_from(panel.view.camera._replace(zoom=1 + 1e-12), name)
    return frame


def _among(panel: Panel, held: Panel | None, keys: re.Pattern[str]) -> Panel:
    """The panel's own marks in the held panel's view and scenery."""
    if held is None or _axis_titles(panel) != _axis_titles(held):
        return panel
    scenery, own = _scenery(held.marks, keys), _scenery(panel.marks, keys)
    marks = panel.marks[len(own) :]
    if not (scenery and own):
        return replace(panel, view=_with_camera_of(held.view, panel.view))
    if isinstance(panel.view, FlatView) and isinstance(held.view, FlatView):
        ranges = panel.view.ranges, held.view.ranges
        marks = [part for mark in marks for part in _refitted(mark, *ranges)]
    notes = [note for note in panel.notes if not _tells_scale(note)]
    notes += filter(_tells_scale, held.notes)
    return replace(panel, view=held.view, marks=[*scenery, *marks], notes=notes)


def _scenery(marks: Sequence[Mark], keys: re.Pattern[str]) -> Sequence[Mark]:
    """A panel draws its axes or its floor first, and ends them with their last label."""

    def may_be_scenery(mark: Mark) -> bool:
        return bool(keys.fullmatch(mark.key)) if mark.key else mark.role in ("muted", "column")

    leading = list(takewhile(may_be_scenery, marks))
    return leading[: max((end for end, mark in enumerate(leading, 1) if mark.key), default=0)]


def _refitted(mark: Mark, own: Array, held: Array) -> Iterator[Mark]:
    """A mark that was cut to its own plot's ranges, cut to the held ones instead."""
    if type(mark) is Segment and mark.start[0] != mark.end[0] and _crosses(mark, own):
        slope = (mark.end[1] - mark.start[1]) / (mark.end[0] - mark.start[0])
        for whole in straight(mark.start[1] + slope * (held[0] - mark.start[0]), held, mark.width):
            yield replace(mark, start=whole.start, end=whole.end)
    elif isinstance(mark, Line):
        yield replace(mark, points=np.clip(mark.points, *held.T))
    elif isinstance(mark, Dots):
        if len(points := mark.points.reshape(-1, 2)[_inside(mark.points, held).ravel()]):
            yield replace(mark, points=points)
    elif not isinstance(mark, Tag) or _inside(mark.anchor, held):
        yield mark


def _crosses(segment: Segment, ranges: Array) -> bool:
    ends = np.array([segment.start, segment.end])[..., None]
    return bool((np.abs(ends - ranges) <= 1e-9 * np.diff(ranges)).any(axis=(1, 2)).all())


def _inside(points: Array, ranges: Array) -> NDArray[np.bool_]:
    # A dragged point's value is rounded, which may take it just past the edge.
    return (np.abs(points - ranges.mean(axis=1)) <= 0.52 * np.ptp(ranges, axis=1)).all(axis=-1)


def _is_slice(frame: Frame, line: LineFit) -> bool:
    """Whether the space panel is drawn in the coordinates of this line's slice."""
    if "space" not in frame.panels:
        return False
    space = frame.panels["space"]
    places = [dot.points for dot in _keyed(space, "y", Dots)]
    places += [arrow.end for arrow in _keyed(space, "y", Arrow)]
    return any(np.allclose(place, line.slice.y, atol=0) for place in places)


def _facing_as_before(frame: Frame, line: LineFit, old: LineFit) -> Frame:
    """A slice turns over to keep y above the floor, or ŷ in front. Let them cross instead."""
    signs = np.where(np.sum(line.slice.basis * old.slice.basis, axis=0) < 0, -1.0, 1.0)
    signs[0], signs[2] = 1, signs[2] if len(line.y) == 3 else 1

    def mirrored(mark: Mark) -> Mark:
        places = {name: each for name, each in vars(mark).items() if isinstance(each, np.ndarray)}
        changes: dict[str, Any] = {name: place * signs for name, place in places.items()}
        return replace(mark, **changes)

    flights = [
        replace(flight, end=flight.end * signs) if flight.target == "space" else flight
        for flight in frame.picture.flights
    ]
    frame = replace(frame, picture=replace(frame.picture, flights=flights))
    return _with_space_marks(frame, [mirrored(mark) for mark in frame.panels["space"].marks])


def _with_old_factors(frame: Frame, held: Frame, line: LineFit, old: LineFit) -> Frame:
    """Each column's arrow as the same multiple of it as before, under the same name."""
    if bool(line.centre) != bool(old.centre) or line.terms != old.terms:
        return frame
    space, old_space = frame.panels["space"], held.panels["space"]
    swaps: dict[Mark, Mark] = {}
    for term, column, was in zip(line.terms, line.slice.columns, old.slice.columns, strict=True):
        arrows = [*_keyed(space, term, Arrow), *_keyed(old_space, term, Arrow)]
        labels = [*_keyed(space, term, Label), *_keyed(old_space, term, Label)]
        if len(arrows) == len(labels) == 2:
            drawn, old_drawn = (arrow.end - arrow.start for arrow in arrows)
            wanted = length(old_drawn) / length(was) * length(column)
            end = arrows[0].start + drawn * wanted / length(drawn)
            swaps[arrows[0]] = replace(arrows[0], end=end)
            swaps[labels[0]] = replace(labels[1], anchor=end)
    return _with_space_marks(frame, [swaps.get(mark, mark) for mark in space.marks])


def _keyed(panel: Panel, key: str, kind: type[Kind]) -> list[Kind]:
    return [mark for mark in panel.marks if mark.key == key and isinstance(mark, kind)]


def _axis_titles(panel: Panel) -> list[str]:
    return [str(mark.text) for mark in panel.marks if isinstance(mark, AxisTitle)]


def _tells_scale(note: Note) -> bool:
    return bool(SCALE_NOTE.match(str(note.text)))


def _with_camera_of(held: View, view: View) -> View:
    if isinstance(held, SolidView) and isinstance(view, SolidView):
        return replace(view, camera=held.camera)
    return view


def _with_space_marks(frame: Frame, marks: list[Mark]) -> Frame:
    panels = frame.panels | {"space": replace(frame.panels["space"], marks=marks)}
    return _with_panels(frame, list(panels.values()))


def _with_panels(frame: Frame, panels: list[Panel]) -> Frame:
    return replace(frame, picture=replace(frame.picture, panels=panels))
