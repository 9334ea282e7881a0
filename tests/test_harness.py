"""The harness can fail: each of these scenes is wrong in one way."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from scenes.projection import Projection
from scenes.stage.labels import Tag
from scenes.stage.marks import Arrow, RightAngle
from scenes.stage.text import as_text
from tests.harness import walk


def with_marks(picture, name, change):
    panels = [
        replace(panel, marks=change(panel.marks)) if panel.name == name else panel
        for panel in picture.panels
    ]
    return replace(picture, panels=panels)


def wrong_loss(picture):
    return replace(picture, numbers=picture.numbers | {"loss": picture.numbers["loss"] * 1.001})


def short_arrow(picture):
    def shorten(mark):
        is_y = isinstance(mark, Arrow) and mark.key == "y"
        return replace(mark, end=0.99 * mark.end) if is_y else mark

    return with_marks(picture, "space", lambda marks: list(map(shorten, marks)))


def stale_readout(picture):
    def freeze(mark):
        return replace(mark, entries=(as_text("14.00"),)) if mark.key == "loss" else mark

    return with_marks(picture, "readouts", lambda marks: list(map(freeze, marks)))


class AlwaysSquare(RightAngle):
    is_right = True


def false_right_angle(picture):
    mark = AlwaysSquare(np.zeros(3), *picture.line.slice.columns)
    return with_marks(picture, "space", lambda marks: [*marks, mark])


def tagged(picture, *xs):
    tags = [Tag(as_text("note"), np.array([x, 0.0]), np.array([0.0, 1.0])) for x in xs]
    return with_marks(picture, "scatter", lambda marks: [*marks, *tags])


CALLS = count()
FAULTS = {
    "loss is wrong": wrong_loss,
    "the tip of y": short_arrow,
    "readout of loss": stale_readout,
    "right-angle mark on another angle": false_right_angle,
    "note leaves the frame": lambda picture: tagged(picture, 9.0),
    "note touches note": lambda picture: tagged(picture, 0.0, 0.1),
    "does not start where": lambda picture: tagged(picture, 1e-9 * next(CALLS)),
}


@pytest.mark.parametrize("complaint", FAULTS)
def test_a_wrong_scene_is_caught(complaint):
    class Wrong(Projection):
        @staticmethod
        def script(data):
            story = Projection.script(data)
            draw = story.draw
            story.draw = lambda pose: FAULTS[complaint](draw(pose))
            return story

    with pytest.raises(AssertionError, match=complaint):
        walk(Wrong)
