"""The derivation on paper."""

import pytest

from scenes.normal_equations import NormalEquations
from scenes.stage.page import Page, paper_size
from tests.harness.page import words_of


@pytest.mark.parametrize("size", ["8x4.5cm", "12x7cm", "16x9cm"])
def test_type_stays_readable_on_a_small_figure(size):
    story, page = NormalEquations.storyboard(), Page.of_size(*paper_size(size), False, None)
    for step in story.steps:
        for words in words_of(story.layout(step.name, page=page)):
            assert words.size * page.unit >= 6.5 - 1e-9, f"{words.text} in {step.name}"
