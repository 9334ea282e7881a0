import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from geometry import Data, InputError
from scenes.loss_bowl import LossBowl
from scenes.projection import Projection
from scenes.stage import Camera
from scenes.stage.canvas import Canvas
from scenes.stage.page import Page

TABLE = pd.DataFrame({"dose": [-1, 1, 2], "growth": [2, 0, 6]})


@pytest.mark.parametrize(
    "source",
    [
        (Data.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6], ["Intercept", "dose"], "growth"),),
        (TABLE, "growth ~ dose"),
        (smf.ols("growth ~ dose", TABLE).fit(),),
    ],
)
def test_a_scene_takes_arrays_a_table_or_a_fit(source):
    frame = Projection.storyboard(*source).frame("combination")
    assert str(frame.caption).endswith("ŷ = 2 · 1 + 1 · dose.")
    assert str(frame.data_line).startswith("growth ~ dose")


def test_an_overridden_candidate_changes_the_numbers():
    frame = Projection.storyboard().frame("candidate", beta=np.zeros(2))
    assert frame.numbers["loss"] == pytest.approx(2**2 + 0**2 + 6**2)


@pytest.mark.parametrize("camera", [Camera(10, 30), Camera(-140, 65, 1.5)])
def test_a_pixel_maps_back_to_the_floor_and_the_plot(camera):
    lenses = LossBowl.storyboard("mpg").layout("descent", camera=camera).lenses
    for name, point in (("bowl", [24.0, -0.007, 0.0]), ("scatter", [3000.0, 21.0])):
        assert lenses[name].back(lenses[name](point)) == pytest.approx(point)


def test_one_panel_can_have_the_page():
    layout = Projection.storyboard().layout("drop", page=Page(900, 900, panel="scatter"))
    assert list(layout.lenses) == ["scatter"]
    assert layout.lenses["scatter"].box.width > 600


def test_a_moment_outside_the_step_is_refused():
    with pytest.raises(InputError, match="from 0 to 1"):
        Projection.storyboard().frame("drop", 1.5)


@pytest.mark.parametrize("scene", [Projection, LossBowl])
def test_redrawing_only_what_changed_gives_the_same_pixels(scene):
    story, running = scene.storyboard("mpg"), Canvas(640, 360)
    for step in story.steps:
        for progress in step.moments(2):
            layout, fresh = story.layout(step.name, progress), Canvas(640, 360)
            running.paint(layout)
            fresh.paint(layout)
            # Cairo antialiases a clipped edge a little differently.
            assert np.abs(running.pixels.astype(int) - fresh.pixels).max() <= 16
