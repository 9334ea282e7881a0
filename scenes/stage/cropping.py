"""The part of a line, a polygon or a shape that is inside a box."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from geometry.arrays import Array
from scenes.stage.shapes import Box, Discs, Fill, Shape, Stroke


def clipped(segments: Array, low: Array, high: Array) -> Array:
    """The parts of m×2×d segments that are in the box with these corners."""
    starts, steps = segments[:, 0], segments[:, 1] - segments[:, 0]
    moving = steps != 0
    crossings = (np.array([low, high])[:, None] - starts) / np.where(moving, steps, 1)
    enter = np.where(moving, crossings.min(axis=0), 0).max(axis=1, initial=0)
    leave = np.where(moving, crossings.max(axis=0), 1).min(axis=1, initial=1)
    inside = (enter < leave) & (moving | (low <= starts) & (starts <= high)).all(axis=1)
    return (starts[:, None] + np.stack([enter, leave], axis=1)[..., None] * steps[:, None])[inside]


def clipped_polygon(corners: Array, box: Box) -> Array:
    path = Path(np.vstack([corners, corners[:1]]), closed=True)
    return np.asarray(path.clip_to_bbox(Bbox.from_extents(*box)).vertices)[:-1]


def cropped(shape: Shape, box: Box) -> Iterator[Shape]:
    if box.holds(np.reshape(shape.box, (2, 2))).all():
        yield shape
    elif isinstance(shape, Stroke):
        segments = np.stack([shape.points[:, :-1], shape.points[:, 1:]], axis=2).reshape(-1, 2, 2)
        if len(points := clipped(segments, *np.reshape(box, (2, 2)))):
            yield replace(shape, points=points)
    elif isinstance(shape, Fill):
        polygons = (clipped_polygon(corners, box) for corners in shape.points)
        yield from (replace(shape, points=each[None]) for each in polygons if len(each))
    elif isinstance(shape, Discs) and (inside := box.holds(shape.points)).any():
        yield replace(shape, points=shape.points[inside])
