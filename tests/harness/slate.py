"""That the entries written on a slate are the frame's numbers."""

import numpy as np

from scenes.stage.panels.slate import Writing
from tests.harness.truth import read_number


def writings(marks):
    return [mark for mark in marks if isinstance(mark, Writing)]


def check_entry(mark, value):
    shown, half_digit = read_number(mark.text)
    assert abs(shown - value) <= half_digit + 1e-14 * abs(value), (
        f"{mark.text} is not entry {mark.entry} of {mark.key}"
    )


def check_entries(marks, lens, truth):
    for mark in writings(marks):
        if mark.key:
            values = np.asarray(truth.numbers[mark.key])
            check_entry(mark, values[mark.entry[: values.ndim]])
        for words in mark.shapes(lens):
            assert lens.box.grown(12).holds(np.reshape(words.box, (2, 2))).all(), (
                f"{mark.text} leaves its panel"
            )
