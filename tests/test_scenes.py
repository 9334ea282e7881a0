"""Every registered scene, through the frame harness."""

from itertools import accumulate

import numpy as np
import pytest

from olsgeo.catalogue import find_scene
from scenes import SCENES
from scenes.stage.canvas import Canvas
from scenes.stage.theme import THEMES
from tests.harness import walk
from tests.tables import TABLES


@pytest.fixture(params=SCENES)
def scene(request):
    return find_scene(request.param)


def test_every_frame_on_the_default_table(scene):
    walk(scene, fps=15)


@pytest.mark.parametrize("table", TABLES)
def test_other_tables(scene, table, request):
    walk(scene, TABLES[table](), fps=15 if request.config.getoption("full") else None)


@pytest.mark.parametrize("table", [None, "mpg", "one column"])
def test_a_scene_is_a_short_lesson(scene, table):
    story = scene.storyboard(table and TABLES[table]())
    assert 5 <= len({step.name for step in story.steps}) == len(story.steps) <= 8
    assert 30 <= story.duration <= 60
    assert all(step.caption and len(step.notes.split()) > 10 for step in story.steps)


@pytest.mark.parametrize("table", [None, "mpg"])
def test_nothing_pops_where_one_move_hands_over_to_the_next(scene, table):
    story, canvas = scene.storyboard(table), Canvas(THEMES["dark"], 640, 360)

    def pixels(step, seconds):
        canvas.paint(story.layout(step.name, max(seconds, 0) / step.duration))
        return canvas.pixels.astype(int)

    for step in story.steps:
        for seconds in accumulate((move.seconds for move in step.moves), initial=0):
            change = np.abs(pixels(step, seconds + 1e-5) - pixels(step, seconds - 1e-5))
            assert (change.max(axis=2) > 40).sum() <= 2, f"{step.name} at {seconds:.1f} s"


@pytest.mark.parametrize("table", [None, "mpg", "missions"])
def test_a_scene_ends_on_the_least_squares_fit(scene, table):
    story = scene.storyboard(table)
    frame = story.frame(story.steps[-1].name)
    data = frame.picture.line.data
    assert frame.numbers["beta"] == pytest.approx(np.linalg.lstsq(data.X, data.y)[0])
