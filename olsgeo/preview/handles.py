"""What can be taken hold of in a picture, and where it is."""

from typing import NamedTuple

import numpy as np

from geometry import Data, LineFit
from geometry.arrays import Array
from geometry.design import Model
from olsgeo.preview.shot import Shot, beta_of, cameras
from scenes.stage.frame import Frame, Panel, visible
from scenes.stage.marks import Arrow, Dots
from scenes.stage.panels.plot import sample

# Fainter than this, a mark is still on its way in or out.
SOLID = 0.5


class Handles(NamedTuple):
    grip: str
    panel: str
    pixels: Array
    """m×2 places on the page. For a view, two corners of its panel."""


def handles(shot: Shot) -> list[Handles]:
    """The most particular first."""
    frame, lenses = shot.frame, shot.layout.lenses
    found = []
    if frame.picture.line and beta_of(shot.cast.story, shot.step, shot.wish.at) is not None:
        for name, lens in lenses.items():
            if name in cameras(frame) and (place := candidate_in(frame.panels[name])) is not None:
                found.append(Handles("candidate", name, lens(place[None])))
    if (points := points_of(frame, shot.cast.data)) is not None:
        found.append(Handles("point", "scatter", lenses["scatter"](points)))
    for name in cameras(frame):
        if name in lenses and visible(frame.panels[name].marks):
            found.append(Handles("view", name, np.reshape(lenses[name].box, (2, 2))))
    return found


def candidate_in(panel: Panel) -> Array | None:
    for mark in panel.marks:
        if mark.key == "candidate" and mark.opacity > SOLID:
            if isinstance(mark, Arrow):
                return mark.end
            if isinstance(mark, Dots) and mark.points.size == 3:
                return mark.points.ravel()
    return None


def points_of(frame: Frame, data: Data) -> Array | None:
    """The scatter plot's points, if they stand for rows of this very table."""
    line, panel = frame.picture.line, frame.panels.get("scatter")
    if not (line and panel and line.data.fit is data.fit and response_column(data)):
        return None
    across = line.x[sample(len(line.x))]
    dots = [mark for mark in panel.marks if isinstance(mark, Dots) and mark.key == "points"]
    shown = (mark.points for mark in dots if mark.opacity > SOLID)
    return next((points for points in shown if np.array_equal(points[..., 0], across)), None)


def response_column(data: Data) -> str | None:
    """The one column of the table that y is made from, if X does not use it too."""
    if not isinstance(data, Model):
        return None
    names = [name for name in data.columns if name not in data.recipe.is_text]
    return names[0] if len(names) == 1 and _is_measured(data, names[0]) else None


def predictor_column(line: LineFit) -> str | None:
    """The one column of the table that X is made from, if the plot shows it unadjusted."""
    data = line.data
    if not isinstance(data, Model) or line.kind != "plain" or data.categories:
        return None
    names = list(data.recipe.is_text)
    return names[0] if len(names) == 1 and _is_measured(data, names[0]) else None


def _is_measured(model: Model, column: str) -> bool:
    return bool(model.columns[column].dtype.kind == "f")
