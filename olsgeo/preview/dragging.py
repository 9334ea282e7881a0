"""A movement of the pointer, read as a turn of the camera, a candidate or a change to the table."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from geometry import InputError, LineFit
from geometry.arrays import Array, length
from geometry.design import Model
from olsgeo.preview.handles import candidate_in, points_of, predictor_column, response_column
from olsgeo.preview.shot import Shot, beta_of, cameras, frame_of
from olsgeo.preview.steady import steadied
from olsgeo.preview.tables import edited, fingerprint
from olsgeo.preview.wish import Drag, Edit, Turn
from scenes.stage.frame import Frame
from scenes.stage.framing import ZOOMS
from scenes.stage.panels.plot import sample
from scenes.stage.views import Lens, SolidView

DEGREES_PER_PIXEL = 0.22
# A hand that means to drag straight up strays this many pixels to the side.
WOBBLE = 24.0
GONE = "That is no longer in the picture. Let go and take hold again."


def dragged(before: Shot, drag: Drag) -> Shot:
    """The result's wish holds what the drag has done, for the page to keep when it ends."""
    if drag.panel not in before.layout.lenses:
        raise InputError(GONE)
    return {"view": _orbit, "candidate": _guess, "point": _move_point}[drag.grip](before, drag)


def _carried(point: Array, drag: Drag, lens: Lens) -> Array:
    """How far the drag takes a point in its plot or over its floor, without leaving the panel."""
    pixel = lens(point)
    return lens.back(np.clip(pixel + drag.shift, lens.box[:2], lens.box[2:])) - lens.back(pixel)


def _orbit(before: Shot, drag: Drag) -> Shot:
    own = cameras(before.cast.story.frame(before.step, before.wish.at)).get(drag.panel)
    if own is None:
        raise InputError(GONE)
    so_far, (across, down) = before.wish.turns.get(drag.panel, Turn()), drag.shift
    # Held within the camera's limits, so that turning back has an effect at once.
    elevation = np.clip(own.elevation + so_far.elevation + DEGREES_PER_PIXEL * down, -90, 90)
    zoom = np.clip(own.zoom * so_far.zoom * drag.zoom, *ZOOMS)
    azimuth = so_far.azimuth - DEGREES_PER_PIXEL * across
    turn = Turn(azimuth, float(elevation - own.elevation), float(zoom / own.zoom))
    return before.changed(turns=before.wish.turns | {drag.panel: turn})


@lru_cache(maxsize=4)
def _grasp(before: Shot, panel: str) -> tuple[Shot, Array, Array, Array, Array]:
    """Where a drag starts: the shot, β, its mark's place, and how steps in β move that mark."""
    story, wish = before.cast.story, before.wish
    beta = np.array(wish.beta) if wish.beta else beta_of(story, before.step, wish.at)
    if beta is None:
        raise InputError(GONE)
    if not wish.beta and _is_at_best(before.frame):
        before = _where_candidate_is_free(before, panel)

    def place_of(beta: Array) -> Array:
        frame = story.frame(before.step, before.wish.at, beta=beta)
        if (place := candidate_in(frame.panels[panel])) is None:
            raise InputError(GONE)
        return place

    # On the bowl's floor or in the plane alike, the mark's place is linear in β.
    start = place_of(beta)
    steps = np.diag(np.where(beta == 0, 1.0, np.abs(beta)))
    return before, beta, start, steps, np.array([place_of(beta + step) - start for step in steps])


def _guess(before: Shot, drag: Drag) -> Shot:
    before, beta, start, steps, moves = _grasp(before, drag.panel)
    lens, view = before.layout.lenses[drag.panel], before.frame.panels[drag.panel].view
    end = start + _carried(start, drag, lens)
    if isinstance(view, SolidView):
        bounds = np.vstack([view.bounds, start])
        end = np.clip(end, bounds.min(axis=0), bounds.max(axis=0))
    sizes = np.linalg.norm(moves, axis=1).clip(min=np.finfo(float).tiny)
    amounts = (end - start) @ np.linalg.pinv(moves / sizes[:, None]) / sizes
    return before.changed(beta=tuple((beta + amounts @ steps).tolist()))


def _is_at_best(frame: Frame) -> bool:
    line, excess = frame.picture.line, frame.numbers.get("excess_loss")
    return line is None or excess is None or bool(np.asarray(excess) <= (1e-9 * line.spread) ** 2)


def _where_candidate_is_free(shot: Shot, panel: str) -> Shot:
    """The nearest step that calls it Xβ: once it is ŷ, moving it would make the words false."""
    names = [step.name for step in shot.cast.story.steps]
    here = names.index(shot.step)
    for name in names[here::-1] + names[here + 1 :]:
        frame = shot.cast.story.frame(name)
        is_shown = panel in frame.panels and candidate_in(frame.panels[panel]) is not None
        if is_shown and not _is_at_best(frame):
            return Shot.of(shot.cast, shot.wish.but(step=name, at=1.0))
    raise InputError("This scene shows only the best fit. Try projection or loss-bowl.")


def _move_point(before: Shot, drag: Drag) -> Shot:
    cast, line = before.cast, before.frame.picture.line
    points = points_of(before.frame, cast.data)
    if line is None or points is None or not 0 <= drag.index < len(points):
        raise InputError(GONE)
    across, up = _carried(points[drag.index], drag, before.layout.lenses["scatter"])
    row = int(sample(len(line.y))[drag.index])
    moves = [(response_column(cast.data), cast.data.y, up)]
    if abs(drag.shift[0]) > WOBBLE:
        moves.append((predictor_column(line), line.x, across))

    assert isinstance(cast.data, Model)
    cells = {(edit.row, edit.column): edit.value for edit in cast.edits}
    for column, plotted, change in moves:
        if column and change:
            cells[row, column] = _cell_for(
                plotted[row] + change, plotted, cast.data.columns[column]
            )
    edits = tuple(Edit(*cell, value) for cell, value in cells.items())
    data = edited(cast.original, edits)
    # Left to itself, the scene might feature another term halfway through the drag.
    if line.kind == "adjusted":
        data = replace(data, focus=line.focus)
    story = cast.entry.storyboard(data, cast.theme)
    if before.step not in [step.name for step in story.steps]:
        raise InputError("With the point there, the scene has no such step.")

    wish = before.wish.but(edits=before.wish.edits | {fingerprint(cast.original): edits})
    held = wish.but(beta=wish.beta or _arbitrary_candidate(before, line))
    frame = steadied(frame_of(story, held), before.frame)
    return Shot(replace(cast, edits=edits, data=data, story=story), wish, frame)


def _arbitrary_candidate(shot: Shot, line: LineFit) -> tuple[float, ...] | None:
    """A mere guess stays where it is. One that solves a normal equation must follow the data."""
    beta = beta_of(shot.cast.story, shot.step, shot.wish.at)
    if beta is None or np.shape(beta) != line.fit.beta.shape:
        return None
    columns = line.slice.columns
    leans = np.abs(columns @ line.residual(beta)) / np.linalg.norm(columns, axis=1)
    return tuple(beta.tolist()) if leans.min() > 1e-9 * length(line.y) else None


def _cell_for(wanted: float, plotted: Array, cells: Array) -> float:
    """A round value, read off the other rows, since the plot may show the cell's logarithm."""
    known, first = np.unique(plotted, return_index=True)
    if len(known) > 1:
        right = int(np.clip(np.searchsorted(known, wanted), 1, len(known) - 1))
        (low, high), (a, b) = known[right - 1 : right + 1], cells[first[right - 1 : right + 1]]
        wanted = a + (wanted - low) * (b - a) / (high - low)
    span = np.ptp(cells) or abs(wanted) or 1.0
    return round(float(wanted), -math.floor(math.log10(span / 50))) + 0.0
