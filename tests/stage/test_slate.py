"""The scenes that are mostly writing, on pages other than the video's."""

import pytest

from olsgeo.catalogue import find_scene
from scenes.stage.layout import lay_out
from scenes.stage.page import Page, paper_size
from scenes.stage.panels.matrix import digits_for, matrix
from scenes.stage.panels.slate import Writing
from scenes.stage.panels.table import wrapped
from scenes.stage.text import as_text
from tests.harness.page import check_at_rest


@pytest.mark.parametrize("size", ["4:3", "12x8cm"])
@pytest.mark.parametrize("name", ["normal-equations", "table-to-matrix"])
def test_writing_stays_in_its_panel_and_touches_nothing(name, size):
    story, page = find_scene(name).storyboard(), Page.of_size(*paper_size(size), False, None)
    for step in story.steps:
        frame = story.frame(step.name)
        layout = lay_out(frame, page)
        check_at_rest(frame, layout)
        for panel, lens in layout.lenses.items():
            for mark in frame.panels[panel].marks:
                if isinstance(mark, Writing):
                    (words,) = mark.shapes(lens)
                    assert lens.box.left - 8 <= words.box.left < words.box.right <= lens.box.right


def test_the_derivation_line_by_line():
    story, lines = find_scene("normal-equations").storyboard(), []
    for row, step in enumerate(step.name for step in story.steps if step.name != "numbers"):
        terms = [m for m in story.frame(step).panels["derivation"].marks if m.key == f"line {row}"]
        lines.append("".join(str(term.text) for term in sorted(terms, key=lambda term: term.x)))
    assert lines == [
        "L=‖y−Xβ‖²",
        "∇L=−2Xᵀ(y−Xβ)",
        "Xᵀr=0",
        "XᵀXβ̂=Xᵀy",
        "β̂=(XᵀX)⁻¹Xᵀy",
        "ŷ=X(XᵀX)⁻¹Xᵀy=Hy",
        "HH=X(XᵀX)⁻¹Xᵀ=H",
    ]


def test_the_weights_end_on_the_fit():
    frame = find_scene("table-to-matrix").storyboard("toy").frame("one-row")
    assert frame.numbers["beta"] == pytest.approx([2, 1])
    assert frame.numbers["products"] == pytest.approx([2, -1])


def test_dots_stand_for_the_rest_of_a_matrix():
    block = matrix([[as_text("7")]], (5, 2))
    assert [str(each.text) for each in block.writings] == ["7", "⋮", "⋯", "⋱"]


@pytest.mark.parametrize(
    ("values", "first"),
    [([1, 0], "1"), ([29.963], "30.0"), ([1.75, -3.25], "1.75"), ([1000.25, 1000.5], "1000.25")],
)
def test_a_column_keeps_the_digits_that_tell_its_values_apart(values, first):
    assert str(digits_for(values)(values[0])) == first


def test_a_name_breaks_before_its_joining_word():
    assert list(map(str, wrapped("rescue vs survey", 3))) == ["rescue", "vs survey"]
