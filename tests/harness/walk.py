from itertools import pairwise

from tests.harness.marks import check_marks
from tests.harness.page import assert_same_picture, check_at_rest, check_page
from tests.harness.truth import Truth

FIVE_MOMENTS = [0, 0.2, 0.4, 0.6, 1]


def walk(scene, data=None, fps=None):
    """Check every frame at this rate, or else five moments of each step."""
    story, layouts = scene.storyboard(data), {}
    for step in story.steps:
        for progress in step.moments(fps) if fps else FIVE_MOMENTS:
            try:
                layouts[step.name, progress] = check_frame(story, step.name, progress)
            except AssertionError as error:
                error.add_note(f"in step {step.name} at {progress:.3f}")
                raise

    for before, step in pairwise(story.steps):
        start, end = layouts[step.name, 0], layouts[before.name, 1]
        assert_same_picture(start, end, f"{step.name} does not start where {before.name} ended")

    afresh = scene.storyboard(data)
    for moment in list(layouts)[:: -max(3, len(layouts) // 40)]:
        assert_same_picture(afresh.layout(*moment), layouts[moment], "a frame depends on the order")


def check_frame(story, step, progress):
    frame, layout = story.frame(step, progress), story.layout(step, progress)
    truth = Truth(frame.picture)
    truth.check_numbers()
    check_marks(frame, layout, truth)
    check_page(layout)
    if progress == 1:
        check_at_rest(frame, layout)
    return layout
