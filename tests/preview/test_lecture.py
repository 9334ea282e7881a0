"""A whole lecture in the preview."""

import numpy as np
import pytest
from playwright.sync_api import expect

from geometry import InputError
from tests.command import output_of
from tests.lecture.conftest import lecture_in
from tests.preview.driving import PATIENCE, preview


def test_a_clicker_walks_a_lecture_and_saving_it_reloads(open_tab, tmp_path):
    file = lecture_in(tmp_path)
    with preview(file) as server:
        tab = open_tab(server.address)
        places = [tab.place[:2]]
        while places[-1] != ("part-3", "answer"):
            tab.press("PageDown")
            if tab.place[2] == 1:
                places.append(tab.place[:2])
        assert [step for _, step in places] == ["card", "columns", "residual", "question", "answer"]
        assert tab.page.evaluate("window.broken") is None

        tab.press("[", "End")
        assert tab.number("beta") == pytest.approx(
            np.polyfit([4, 7, 9, 12], [2, 22, 10, 28], 1)[::-1], rel=1e-5
        )
        file.write_text(file.read_text().replace('Say \\"this\\"', "Say that"))
        expect(tab.page.locator("#spoken")).to_have_text("Say that.", timeout=1000 * PATIENCE)
        assert tab.place == ("part-2", "residual", 1)


@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [("mine.py:Mine", [], "--trust"), ("projection", ["--data", "mpg"], "its own data")],
)
def test_a_lecture_is_checked_before_anything_listens(scene, options, message, tmp_path):
    file = lecture_in(tmp_path)
    file.write_text(file.read_text().replace('"projection"', f'"{scene}"'))
    with pytest.raises(InputError, match=message):
        output_of("preview", file, "--no-open", *options)
