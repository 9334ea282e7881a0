"""Scenes under Manim's own renderer."""

import subprocess
import sys
from pathlib import Path

import av
import manim
import numpy as np
import pytest

import scenes.projection
from scenes.projection import Projection
from scenes.stage import PlayStep
from scenes.stage.canvas import Canvas
from scenes.stage.theme import THEMES


def painted(step, width, height):
    canvas = Canvas(width, height)
    canvas.paint(Projection.storyboard().layout(step))
    return canvas.pixels[..., :3].astype(int)


def test_plain_manim_renders_the_same_film(tmp_path):
    command = [sys.executable, "-m", "manim", "-ql", scenes.projection.__file__, "Projection"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with av.open(next(tmp_path.rglob("Projection.mp4"))) as video:
        frames = list(video.decode(video=0))
    assert len(frames) / 15 == pytest.approx(Projection.storyboard().duration, abs=0.5)
    difference = np.abs(frames[-1].to_ndarray(format="rgb24") - painted("combination", 854, 480))
    assert (difference.max(axis=2) > 80).mean() < 0.002


def test_a_step_plays_beside_other_mobjects(tmp_path):
    class Mixed(manim.Scene):
        def construct(self):
            self.camera.background_color = manim.ManimColor(THEMES["dark"].background)
            self.add(manim.Square(1, fill_opacity=1).shift(5 * manim.RIGHT))
            step = PlayStep(Projection.storyboard(), "residual")
            step.board.scale(0.5).to_corner(manim.UL, buff=0)
            self.play(step)
            self.wait(0.2)

    size = {"pixel_width": 960, "pixel_height": 540, "frame_rate": 5}
    with manim.tempconfig({"media_dir": str(tmp_path), "verbosity": "ERROR"} | size):
        scene = Mixed()
        scene.render()
    picture = scene.renderer.get_frame()[..., :3].astype(int)
    assert np.abs(picture[:270, :480] - painted("residual", 480, 270)).mean() < 0.2
    assert picture[270, 817, 0] > 200


def test_asking_for_a_frame_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    painted("drop", 64, 36)
    assert not list(Path().iterdir())
