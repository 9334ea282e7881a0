"""Which moment, view and part of a scene a still picture shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from geometry import InputError
from scenes.stage import surround
from scenes.stage.camera import Camera
from scenes.stage.frame import Frame, visible
from scenes.stage.layout import Layout, lay_out, settled
from scenes.stage.page import VIDEO_PAGE, Page, paper_size
from scenes.stage.shapes import Box
from scenes.stage.sheet import A4, sheet
from scenes.stage.storyboard import Storyboard
from scenes.stage.theme import themed

CROP_MARGIN = 14.0
ZOOMS = 0.1, 20.0


@dataclass(frozen=True)
class Framing:
    at: float = 1.0
    view: Camera | None = None
    panel: str | None = None
    bare: bool = False
    paper: tuple[float, float] | None = None
    """In points. Without it, the page is the video's, or is cropped to the panel."""

    def layouts(self, story: Storyboard[Any], steps: Sequence[str]) -> dict[str, Layout]:
        """Those of the steps that have something to show."""
        frames = self._frames(story, steps)
        page = self._page(next(iter(frames.values())))
        layouts = {step: lay_out(frame, page) for step, frame in frames.items()}
        if self.paper or not self.panel:
            return layouts
        # Cropped alike, whichever steps are asked for, so that they line up.
        ends = replace(self, at=1.0)._shown(story, [step.name for step in story.steps])
        every = [*layouts.values(), *(lay_out(frame, page) for frame in ends.values())]
        ink = Box.around(np.array([shape.box for layout in every for shape in layout.shapes]))
        window = Box(*np.round(ink.grown(CROP_MARGIN)).tolist())
        return {step: layout.within(window) for step, layout in layouts.items()}

    def sheet(self, story: Storyboard[Any]) -> Layout:
        frames = self._frames(story, [step.name for step in story.steps])
        return sheet(frames, self.paper or A4, self.bare, self.panel)

    def _frames(self, story: Storyboard[Any], steps: Sequence[str]) -> dict[str, Frame]:
        if frames := self._shown(story, steps):
            return frames
        panels = {name: None for step in story.steps for name in story.frame(step.name).panels}
        if self.panel not in panels:
            raise InputError.unknown("panel", str(self.panel), panels)
        raise InputError(f"The {self.panel} panel is empty at that moment. Choose a later one.")

    def _shown(self, story: Storyboard[Any], steps: Sequence[str]) -> dict[str, Frame]:
        frames = {step: story.frame(step, self.at) for step in steps}
        if self.panel:
            frames = {
                step: frame
                for step, frame in frames.items()
                if self.panel in frame.panels and visible(frame.panels[self.panel].marks)
            }
        if not self.view:
            return frames
        return {
            step: settled(each.seen_from(self.view, self.panel)) for step, each in frames.items()
        }

    def _page(self, frame: Frame) -> Page:
        if self.paper:
            return Page.of_size(*self.paper, self.bare, self.panel)
        page = Page(bare=self.bare, panel=self.panel)
        if not self.panel:
            return page
        with themed(frame.theme):
            place = frame.panels[self.panel].place
            box = surround.slots(frame, VIDEO_PAGE)[place.slot].part(place.part)
        return replace(page, width=box.width + 2 * page.margin, height=box.height + page.gutter)


def camera_of(view: str | Sequence[float] | None) -> Camera | None:
    """From AZIMUTH,ELEVATION[,ZOOM[,ROLL]].

    >>> camera_of("-60, 25")
    Camera(azimuth=-60.0, elevation=25.0, zoom=1.0, roll=0.0)
    """
    if view is None:
        return None
    parts = view.replace("−", "-").replace("°", "").split(",") if isinstance(view, str) else view
    try:
        camera = Camera(*map(float, parts))
    except TypeError, ValueError:
        camera = None
    if not camera or not all(map(math.isfinite, camera)):
        raise InputError(f"{view!r} is not a view. Write AZIMUTH,ELEVATION[,ZOOM], as in -60,25.")
    if abs(camera.elevation) > 90 or not ZOOMS[0] <= camera.zoom <= ZOOMS[1]:
        raise InputError("A view's elevation runs from -90 to 90, and its zoom from 0.1 to 20.")
    return camera


def paper_of(size: str | Sequence[float] | None) -> tuple[float, float] | None:
    """From a written size, or from a width and a height in inches, as matplotlib takes them."""
    if size is None:
        return None
    return paper_size(size if isinstance(size, str) else "x".join(map(str, size)) + "in")
