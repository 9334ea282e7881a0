"""Real videos, decoded again."""

import os
import signal
import subprocess
import time
from pathlib import Path

import av
import numpy as np
import pytest
import srt

from scenes.projection import Projection
from scenes.stage.canvas import Canvas
from scenes.stage.theme import THEMES
from tests.command import OLSGEO, output_of

STORY = Projection.storyboard()


def render(folder, *arguments):
    return Path(output_of("render", "projection", "--out", folder, *arguments).strip())


def decoded(path):
    with av.open(path) as video:
        yield from video.decode(video=0)


def last_picture(path):
    for frame in decoded(path):  # noqa: B007
        pass
    return frame.to_ndarray(format="rgb24", interpolation="BICUBIC").astype(float)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return render(tmp_path_factory.mktemp("whole"), "--quality", "low", "--jobs", 2)


def test_a_video_is_as_long_as_its_steps_at_a_constant_rate(whole):
    times = [frame.time for frame in decoded(whole)]
    assert times == pytest.approx(np.arange(round(15 * STORY.duration)) / 15)
    assert sorted(path.name for path in whole.parent.iterdir()) == [
        "projection.mp4",
        "projection.srt",
    ]


def test_a_video_is_tagged_and_starts_with_its_index(whole):
    with av.open(whole) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        # 1 is BT.709 in each of H.273's tables.
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)
    contents = whole.read_bytes()
    assert contents.index(b"moov") < contents.index(b"mdat")


def test_captions_follow_the_steps(whole):
    captions = list(srt.parse(whole.with_suffix(".srt").read_text(encoding="utf-8")))
    assert len(captions) == len(STORY.steps)
    assert captions[-1].content.endswith("ŷ = 2 · 1 + 1 · x.")
    assert captions[-1].end.total_seconds() == pytest.approx(STORY.duration)


def test_the_video_is_the_same_for_any_number_of_jobs(whole, tmp_path):
    assert (
        render(tmp_path, "--quality", "low", "--jobs", 1, "--no-cache").read_bytes()
        == whole.read_bytes()
    )


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_arrows_are_where_the_layout_put_them_in_the_themes_colours(theme, tmp_path):
    path = render(tmp_path, "--step", "residual", "--theme", theme)
    assert path.name == "projection-residual.mp4"
    themed = Projection.storyboard(theme=theme)
    picture, layout = last_picture(path), themed.layout("residual")
    marks = {mark.key: mark for mark in STORY.frame("residual").panels["space"].marks[::-1]}

    def colour_error(pixel, role):
        column, row = np.floor(pixel).astype(int)
        return np.abs(picture[row, column] - 255 * np.array(THEMES[theme].rgb(role))).max()

    assert colour_error((20, 20), "background") <= 3
    for key in ("y", "candidate", "residual"):
        arrow = marks[key]
        tail, tip = layout.lenses["space"]([arrow.start, arrow.end])
        along = (tip - tail) / np.linalg.norm(tip - tail)
        assert colour_error(tip - 22 * along, arrow.role) <= 3
        assert colour_error((tail + tip) / 2, arrow.role) < 30
        assert colour_error((tail + tip) / 2 + 12 * along[::-1] * (1, -1), arrow.role) > 60

    canvas = Canvas(1920, 1080)
    canvas.paint(layout)
    assert 10 * np.log10(255**2 / np.mean((picture - canvas.pixels[..., :3]) ** 2)) >= 40


@pytest.mark.parametrize(("format", "codec"), [("webm", "vp9"), ("gif", "gif")])
def test_other_formats(format, codec, tmp_path):
    path = render(tmp_path, "--step", "drop", "--quality", "low", "--format", format)
    with av.open(path) as video:
        assert video.streams.video[0].codec_context.codec.canonical_name == codec
    assert len(list(decoded(path))) == round(15 * STORY.step("drop").duration)
    canvas = Canvas(854, 480)
    canvas.paint(STORY.layout("drop"))
    assert np.abs(last_picture(path) - canvas.pixels[..., :3]).mean() < 2


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds workers through /proc")
@pytest.mark.parametrize("victim", ["everyone", "command", "worker"])
def test_stopping_keeps_the_earlier_video_and_leaves_nothing_behind(victim, tmp_path):
    earlier = tmp_path / "projection.mp4"
    earlier.write_text("last week's")
    command = [*OLSGEO, "render", "projection", "--quality", "4k", "--no-cache", "--out", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as it:
        while it.poll() is None and not list(tmp_path.glob("*/*.clip")):
            time.sleep(0.05)
        workers = Path(f"/proc/{it.pid}/task/{it.pid}/children").read_text().split()
        if victim == "everyone":
            os.killpg(it.pid, signal.SIGINT)
        elif victim == "command":
            it.terminate()
        else:
            os.kill(int(workers[-1]), signal.SIGKILL)
        message = it.communicate()[1]
    assert it.returncode == (2 if victim == "worker" else 130)
    assert "Traceback" not in message
    assert ("was killed" in message) == (victim == "worker")
    assert list(tmp_path.iterdir()) == [earlier]
    assert earlier.read_text() == "last week's"
    assert not any(Path("/proc", worker).exists() for worker in workers)
