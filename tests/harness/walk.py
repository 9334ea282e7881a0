from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise

from scenes.stage.layout import lay_out
from scenes.stage.page import VIDEO_PAGE
from tests.harness.marks import check_marks
from tests.harness.page import assert_same_picture, check_at_rest, check_page
from tests.harness.truth import Truth

FIVE_MOMENTS = [0, 0.2, 0.4, 0.6, 1]


def own_checks(scene):
    name = "tests.harness.scenes." + scene.__module__.rpartition(".")[2]
    return vars(import_module(name)) if find_spec(name) else {}


def walk(scene, data=None, fps=None):
    """Check every frame at this rate, or else five moments of each step."""
    story, own, layouts = scene.storyboard(data), own_checks(scene), {}
    for step in story.steps:
        for progress in step.moments(fps) if fps else FIVE_MOMENTS:
            try:
                layouts[step.name, progress] = check_frame(story, step.name, progress, own)
            except AssertionError as error:
                error.add_note(f"in step {step.name} at {progress:.3f}")
                raise

    for before, step in pairwise(story.steps):
        start, end = layouts[step.name, 0], layouts[before.name, 1]
        assert_same_picture(start, end, f"{step.name} does not start where {before.name} ended")

    afresh = scene.storyboard(data) if fps else story
    for moment in list(layouts)[:: -max(3, len(layouts) // 40)]:
        assert_same_picture(afresh.layout(*moment), layouts[moment], "a frame depends on the order")


def check_frame(story, step, progress, own):
    frame = story.frame(step, progress)
    layout, truth = lay_out(frame, VIDEO_PAGE), Truth(frame.picture)
    truth.check_numbers(own["expected"](truth) if "expected" in own else ())
    check_marks(frame, layout, truth, own.get("PANELS", {}))
    check_page(layout)
    if progress == 1:
        check_at_rest(frame, layout)
    return layout
