"""What the scenes of simulations say, beyond their frames' numbers."""

import pytest

from scenes.assumptions import Assumptions
from scenes.sampling import Sampling


@pytest.mark.parametrize("scene", [Sampling, Assumptions])
def test_every_step_is_labelled_as_simulated_and_seeded(scene):
    story = scene.storyboard()
    for step in story.steps:
        data_line = str(story.frame(step.name).data_line)
        assert data_line.startswith("simulated") and "seed" in data_line


@pytest.mark.parametrize("step", ["coverage", "curve", "fan", "dependence", "tails", "collinear"])
def test_a_caption_gives_the_measured_coverage(step):
    frame = Assumptions.storyboard().frame(step)
    assert f"{round(float(frame.numbers['slope_coverage']), 1)}%" in str(frame.caption)


def test_the_second_column_ends_at_the_correlation_that_is_written():
    (note,) = Assumptions.storyboard().frame("collinear").panels["columns"].notes
    assert str(note.text) == "correlation 0.98"


def test_the_caption_counts_the_intervals_that_hold():
    frame = Sampling.storyboard().frame("intervals")
    assert f"{frame.numbers['slope_coverage'] * 10:.0f} of the 1,000" in str(frame.caption)


def test_a_predictor_with_two_values_has_no_curve():
    story = Assumptions.storyboard("mpg", "mpg ~ origin")
    assert "curve" not in [step.name for step in story.steps]
    assert any("curve is left out" in notice for notice in story.notices)


def test_a_centred_predictor_is_not_centred_again_in_words():
    assert "· bmi + ε" in str(Assumptions.storyboard("diabetes").data_line)
