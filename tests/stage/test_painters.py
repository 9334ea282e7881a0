"""The painters must paint the same picture."""

from dataclasses import replace

import manim
import numpy as np
import pypdfium2
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from scipy.ndimage import gaussian_filter

from olsgeo.catalogue import find_scene
from scenes import SCENES
from scenes.stage.canvas import Canvas
from scenes.stage.figure import StillFigure
from scenes.stage.painter import Board


def as_in_video(layout):
    canvas = Canvas(1920, 1080)
    canvas.paint(layout)
    return halved(canvas.pixels)


def by_matplotlib(layout):
    canvas = FigureCanvasAgg(StillFigure(layout))
    canvas.draw()
    return halved(canvas.buffer_rgba())


def by_manim(layout):
    board, camera = Board(), manim.Camera(background_color=layout.theme.background)
    board.show_layout(layout)
    camera.capture_mobjects([board])
    return halved(camera.pixel_array)


def halved(pixels):
    return np.asarray(Image.fromarray(np.asarray(pixels)).convert("RGB").reduce(2), np.float32)


def through_pdf(layout):
    [page] = pypdfium2.PdfDocument(StillFigure(layout).as_bytes("pdf"))
    return page.render(scale=4).to_pil().convert("RGB").crop((0, 0, 3840, 2160)).reduce(4)


def greatest_difference(one, other):
    """Of 255, after a blur that forgives antialiasing but not a missing digit."""
    return np.abs(gaussian_filter(np.asarray(one) - other, (1.5, 1.5, 0))).max()


@pytest.mark.parametrize("name", SCENES)
def test_both_painters_give_the_same_picture(name):
    story = find_scene(name).storyboard()
    for index, step in enumerate(story.steps):
        layout = story.layout(step.name, 0.3 if index % 2 else 1)
        assert greatest_difference(by_matplotlib(layout), as_in_video(layout)) < 24, step.name
    assert greatest_difference(by_matplotlib(layout), by_manim(layout)) < 24


@pytest.mark.parametrize("theme", ["print", "examples/department.toml"])
def test_a_pdf_is_the_same_picture_too(theme):
    layout = find_scene("loss-bowl").storyboard("mpg", theme=theme).layout("flat")
    assert greatest_difference(through_pdf(layout), as_in_video(layout)) < 32


def test_the_comparison_sees_one_missing_tick_number():
    story = find_scene("projection").storyboard()
    whole, lacking = story.layout("drop"), story.layout("drop")
    lacking.shapes.remove(next(s for s in lacking.shapes if str(getattr(s, "text", "")) == "4"))
    assert greatest_difference(by_matplotlib(lacking), as_in_video(whole)) > 32


def test_an_opacity_rounded_past_one_is_opaque():
    layout = find_scene("projection").storyboard().layout("drop", 1)
    opaque, past = (
        replace(layout, shapes=[replace(shape, opacity=opacity) for shape in layout.shapes])
        for opacity in (1.0, 1 + 4e-16)
    )
    assert np.array_equal(by_matplotlib(past), by_matplotlib(opaque))
