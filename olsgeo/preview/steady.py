"""Holding the scenery still while the data moves.

A scene chooses its cameras, axes, floor and scale factors to suit its data. While a point is
dragged, each new frame is drawn among those of the frame in which the drag began. They are only
coordinates, so the numbers stay true; a panel whose axes have changed their meaning is left alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from olsgeo.preview.steady_space import in_held_space
from scenes.stage.frame import Frame, Note, Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Dots, Line, Mark, Segment
from scenes.stage.panels.plot import AxisTitle, straight
from scenes.stage.views import FlatView, SolidView, View

SCENERY_KEY = re.compile(r"tick|floor|axis \d")
SCALE_NOTE = re.compile(r"heights ×|each axis has its own scale")


def steadied(frame: Frame, held: Frame) -> Frame:
    picture = in_held_space(frame.picture, held.picture)
    panels = [_among(panel, held.panels.get(panel.name)) for panel in picture.panels]
    return kept_inside(
        replace(frame, picture=replace(picture, panels=panels), offsets=held.offsets)
    )


def kept_inside(frame: Frame) -> Frame:
    """Nothing spills out of a 3-D panel that is zoomed in, however little."""
    for name, panel in frame.panels.items():
        if isinstance(panel.view, SolidView) and panel.view.camera.zoom == 1:
            frame = frame.seen_from(panel.view.camera._replace(zoom=1 + 1e-12), name)
    return frame


def _among(panel: Panel, held: Panel | None) -> Panel:
    """The panel's own marks in the held panel's view and scenery."""
    if held is None or _axis_titles(panel) != _axis_titles(held):
        return panel
    scenery, own = _scenery(held.marks), _scenery(panel.marks)
    marks = panel.marks[len(own) :]
    if not (scenery and own):
        return replace(panel, view=_with_camera_of(held.view, panel.view))
    if isinstance(panel.view, FlatView) and isinstance(held.view, FlatView):
        ranges = panel.view.ranges, held.view.ranges
        marks = [part for mark in marks for part in _refitted(mark, *ranges)]
    notes = [note for note in panel.notes if not _tells_scale(note)]
    notes += filter(_tells_scale, held.notes)
    return replace(panel, view=held.view, marks=[*scenery, *marks], notes=notes)


def _scenery(marks: Sequence[Mark]) -> Sequence[Mark]:
    """A panel draws its axes or its floor first, and ends them with their last label."""

    def may_be_scenery(mark: Mark) -> bool:
        return (
            bool(SCENERY_KEY.fullmatch(mark.key)) if mark.key else mark.role in ("muted", "column")
        )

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


def _axis_titles(panel: Panel) -> list[str]:
    return [str(mark.text) for mark in panel.marks if isinstance(mark, AxisTitle)]


def _tells_scale(note: Note) -> bool:
    return bool(SCALE_NOTE.match(str(note.text)))


def _with_camera_of(held: View, view: View) -> View:
    if isinstance(held, SolidView) and isinstance(view, SolidView):
        return replace(view, camera=held.camera)
    return view
