"""Every registered scene, through the frame harness."""

from itertools import accumulate, product

import numpy as np
import pytest

from geometry import InputError
from olsgeo.catalogue import find_scene
from scenes import CORE, SCENES
from scenes.stage.canvas import Canvas
from tests.harness import own_checks, walk
from tests.tables import QUICK, TABLES


@pytest.fixture(params=SCENES)
def scene(request):
    return find_scene(request.param)


def test_every_frame_on_the_default_table(scene):
    walk(scene, fps=15)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", SCENES)
def test_other_tables(name, table, request):
    scene, is_full = find_scene(name), request.config.getoption("full")
    if table in own_checks(scene).get("REFUSES", ()):
        with pytest.raises(InputError):
            scene.storyboard(TABLES[table]())
    elif is_full or name in CORE or table in QUICK or request.config.getoption("all_tables"):
        walk(scene, TABLES[table](), fps=15 if is_full else None)
    else:
        pytest.skip("left to make test-full")


def test_a_scene_is_a_short_lesson(scene):
    story = scene.storyboard()
    assert 5 <= len({step.name for step in story.steps}) == len(story.steps) <= 8
    assert 30 <= story.duration <= (60 if scene in map(find_scene, CORE) else 90)
    assert all(step.caption and len(step.notes.split()) > 10 for step in story.steps)


@pytest.mark.parametrize(("name", "table"), [*product(SCENES, [None]), *product(CORE, ["mpg"])])
def test_nothing_pops_where_one_move_hands_over_to_the_next(name, table):
    story, canvas = find_scene(name).storyboard(table), Canvas(640, 360)

    def pixels(step, seconds):
        canvas.paint(story.layout(step.name, max(seconds, 0) / step.duration))
        return canvas.pixels.astype(int)

    for step in story.steps:
        for seconds in accumulate((move.seconds for move in step.moves), initial=0):
            change = np.abs(pixels(step, seconds + 1e-5) - pixels(step, seconds - 1e-5))
            assert (change.max(axis=2) > 40).sum() <= 2, f"{step.name} at {seconds:.1f} s"


@pytest.mark.parametrize("table", [None, "mpg", "missions"])
@pytest.mark.parametrize("name", CORE)
def test_a_core_scene_ends_on_the_least_squares_fit(name, table):
    story = find_scene(name).storyboard(table)
    frame = story.frame(story.steps[-1].name)
    data = frame.picture.line.data
    assert frame.numbers["beta"] == pytest.approx(np.linalg.lstsq(data.X, data.y)[0])
