"""The page, in a real browser."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from geometry.design import load
from scenes import SCENES
from scenes.projection import Projection
from scenes.stage.canvas import Canvas
from tests.preview.driving import PATIENCE, preview

expect.set_options(timeout=1000 * PATIENCE)

TOY = load("toy")


def best(X, y):
    return pytest.approx(np.linalg.lstsq(X, y)[0], rel=1e-5, abs=1e-9)


def test_stepping_with_a_clicker(open_tab):
    tab = open_tab(step="drop")
    tab.press("PageDown")
    assert tab.place == ("projection", "residual", 1)
    assert "vertical misses" in tab.page.inner_text("#spoken")
    tab.press("PageUp", "ArrowLeft")
    assert tab.place == ("projection", "candidate", 1)

    # With the page's clock stopped, only a second press can end the move.
    tab.page.evaluate("performance.now = () => 0")
    tab.press(" ", "ArrowRight")
    assert tab.place == ("projection", "drop", 1)
    assert tab.number("beta") == best(TOY.X, TOY.y)

    tab.press("End", "ArrowRight", "ArrowRight")
    assert tab.place == ("loss-bowl", "squares", 1)
    tab.press("ArrowLeft", "ArrowLeft")
    assert tab.place == ("projection", "combination", 1)
    tab.press("Home", ".", ".", ",")
    assert tab.ask("player.seconds") == pytest.approx(1 / 60, abs=2e-3)


def test_playing_keeps_to_the_clock(open_tab):
    tab = open_tab(t=0)
    tab.page.evaluate("window.now = 0; performance.now = () => now")
    tab.page.keyboard.press("p")
    tab.page.evaluate("now = 20_500")
    expect(tab.page.locator("#clock")).to_contain_text("0:20")
    tab.press("p")
    assert tab.ask("player.seconds") == pytest.approx(20.5, abs=2e-3)


def test_scrubbing_shows_the_videos_frame_and_a_reload_returns_to_it(open_tab):
    tab = open_tab(device={"device_scale_factor": 2})
    box = tab.page.locator("#scrubber").bounding_box()
    tab.drag(np.array([box["x"] + 5, box["y"] + 9]), (0.55 * box["width"] - 5, 0))

    story, (_, step, at) = Projection.storyboard(), tab.place
    assert tab.ask("player.seconds") == pytest.approx(0.55 * story.duration, abs=0.2)
    assert tab.number("loss") == pytest.approx(story.frame(step, at).numbers["loss"], rel=1e-5)
    shown = tab.pixels()
    painted = Image.open(io.BytesIO(base64.b64decode(shown.partition(",")[2])))
    assert painted.width == round(2 * tab.page.locator("#picture").bounding_box()["width"])
    video = Canvas(*(side + side % 2 for side in painted.size))
    video.paint(story.layout(step, at))
    small = [
        np.asarray(each.convert("RGB").resize((320, 180)), int)
        for each in (painted, Image.fromarray(video.pixels))
    ]
    assert np.abs(small[0] - small[1]).max() < 24

    tab.page.reload()
    tab.settle()
    assert tab.pixels() == shown


def test_orbiting_zooming_and_saving(open_tab):
    tab = open_tab(step="residual")
    at_first, own = (
        tab.pixels(),
        Projection.storyboard().frame("residual").panels["space"].view.camera,
    )
    tab.drag(tab.handle("view") - (0, 90), (60, 20))
    tab.page.mouse.wheel(0, -200)
    tab.settle()
    tab.press("s")

    expect(tab.page.locator("#save-dialog")).to_be_visible()
    words = tab.page.inner_text("#command").split()
    azimuth, elevation, zoom = map(float, words[words.index("--view") + 1].split(","))
    assert azimuth < own.azimuth
    assert elevation > own.elevation
    assert zoom > 1
    with tab.page.expect_download() as saved:
        tab.page.click("#download")
    assert saved.value.suggested_filename == "projection-residual.svg"
    assert "<svg" in saved.value.path().read_text()
    assert tab.pixels() != at_first
    tab.press("Escape", "r")
    assert tab.pixels() == at_first


def test_dragging_a_point_refits_in_this_tab_alone(open_tab):
    tab, other = open_tab(step="residual"), open_tab(step="residual")
    tab.hold(tab.handle("point", 1), (0, -40))
    y = tab.number("y")
    assert y[1] > 1
    assert y[[0, 2]].tolist() == [2, 6]
    assert tab.number("beta") == best(TOY.X, y)
    tab.let_go()
    assert tab.number("beta") == best(TOY.X, y)
    assert tab.page.is_visible("#changed")

    other.press("End")
    assert other.number("y") == pytest.approx(TOY.y)
    assert not other.page.is_visible("#changed")
    tab.page.click("#reset-table")
    tab.settle()
    assert tab.number("beta") == best(TOY.X, TOY.y)


def test_the_keys_alone_move_the_candidate_and_a_point(open_tab):
    tab = open_tab(step="residual")
    tab.press("g", *["Shift+ArrowLeft"] * 5, "Escape")
    r = TOY.y - TOY.X @ tab.number("beta")
    assert tab.number("loss") == pytest.approx(r @ r, rel=1e-4)
    assert r @ r > 14
    assert "least squares 14" in tab.page.inner_text("#contest")

    tab.press("End", "g", "g", *["Shift+ArrowUp"] * 5, "Escape")
    assert tab.number("y")[0] > 2
    assert tab.number("beta") == best(TOY.X, tab.number("y"))


def test_fingers_drag_pinch_and_tap(open_tab):
    tab = open_tab(device={"has_touch": True}, step="residual")
    screen = tab.page.context.new_cdp_session(tab.page)

    def touch(*moments):
        for kind, places in zip(
            ("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True
        ):
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(places)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            tab.settle()

    point, middle, apart = tab.handle("point", 2), tab.handle("view"), np.array([[-30, 0], [30, 0]])
    touch([point], [point + (0, 30)])
    assert tab.number("y")[2] < 6
    touch(middle + apart, middle + 2 * apart)
    assert tab.ask("viewer.wish.turns.space[2]") == pytest.approx(2, rel=0.05)

    tab.page.tap("#full")
    expect(tab.page.locator("#stage:fullscreen")).to_be_visible()
    tab.page.locator("#picture").tap(position={"x": 30, "y": 200})
    tab.settle()
    assert tab.place == ("projection", "drop", 1)


def test_choosing_data_and_mending_a_formula(open_tab):
    tab = open_tab(step="residual")
    page, before = tab.page, tab.pixels()
    page.fill("#formula", "y ~ z")
    tab.press("Enter")
    assert "no column" in page.inner_text("#choice-error")
    assert tab.pixels() == before

    name = "<img src=x onerror=alert(1)>"
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<b>mine.csv"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        f"a,{name},c\n1,2,0\n2,3,1\n4,4,0\n5,9,7\n",
    )
    expect(page.locator("#choice-error")).to_contain_text(name)
    page.fill("#formula", f"`{name}` ~ a")
    tab.press("Enter")
    assert tab.number("beta") == best(np.vander([1, 2, 4, 5], 2, True), [2, 3, 4, 9])
    assert page.locator("img, b").count() == 1
    assert not page.is_visible("#choice-error")

    page.select_option("#table", "anscombe")
    page.select_option("#theme", "light")
    expect(page.locator("#stage")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert tab.number("beta") == best(load("anscombe").X, load("anscombe").y)
    assert page.input_value("#formula") == "y1 ~ x1"


def test_saved_files_are_reloaded_at_the_same_step(open_tab, tmp_path):
    table, scene = tmp_path / "points.csv", tmp_path / "mine.py"
    table.write_text("x,y\n-1,2\n1,0\n2,6\n")
    scene.write_text(
        "from scenes.projection import Projection\nclass Mine(Projection):\n    theme = 'dark'\n"
    )
    with preview("mine.py:Mine", "--data", "points.csv", cwd=tmp_path) as server:
        tab = open_tab(server.address, step="residual")
        error, working = tab.page.locator("#error"), scene.read_text()
        assert tab.page.locator("#contents > li").count() == len(SCENES) + 1

        # As an editor saves: another file takes its place.
        (draft := tmp_path / "draft").write_text("x,y\n-1,2\n1,5\n2,6\n")
        draft.replace(table)
        expect(tab.page.locator("#numbers")).to_contain_text("2, 5, 6")
        assert tab.number("beta") == best(TOY.X, [2, 5, 6])

        last_good = tab.pixels()
        scene.write_text(working + "1 / 0\n")
        expect(error).to_contain_text("mine.py, line 4: ZeroDivisionError")
        assert tab.pixels() == last_good
        scene.write_text(working.replace("dark", "light"))
        expect(tab.page.locator("#stage")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(error).to_be_hidden()
        assert tab.place == ("Mine", "residual", 1)

        tab.drag(tab.handle("point"), (0, -30))
        assert tab.page.is_visible("#changed")
        assert table.read_text() == "x,y\n-1,2\n1,5\n2,6\n"
