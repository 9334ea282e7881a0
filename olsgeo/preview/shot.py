"""One moment of a storyboard, as the viewer has arranged it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np

from geometry import Data
from geometry.arrays import Array
from olsgeo.preview.programme import Entry, Source
from olsgeo.preview.steady import kept_inside
from olsgeo.preview.wish import Edit, Turn, Wish
from scenes.stage import Camera, Storyboard
from scenes.stage.frame import Frame
from scenes.stage.framing import ZOOMS
from scenes.stage.layout import Layout, lay_out, settled
from scenes.stage.page import VIDEO_PAGE
from scenes.stage.views import SolidView


@dataclass(frozen=True, eq=False)
class Cast:
    """An entry's storyboard on a chosen table."""

    entry: Entry
    source: Source
    theme: str | None
    original: Data
    edits: tuple[Edit, ...]
    data: Data
    """The original with the edits made."""
    story: Storyboard[Any]

    @cached_property
    def rehearsal(self) -> Iterator[Layout]:
        """The end of each move in turn. Once laid out, no jump waits for labels or for type."""
        return (
            self.story.layout(step.name, seconds / step.duration)
            for step in self.story.steps
            for seconds in accumulate(move.seconds for move in step.moves)
        )


@dataclass(frozen=True, eq=False)
class Shot:
    cast: Cast
    wish: Wish
    """With its step as a name."""
    frame: Frame

    @classmethod
    def of(cls, cast: Cast, wish: Wish) -> Self:
        names = [step.name for step in cast.story.steps]
        # Other data may give a scene other steps.
        positions = dict(enumerate(names)) | {-1: names[-1]}
        step = positions.get(wish.step, names[0]) if isinstance(wish.step, int) else wish.step
        wish = wish.but(step=step if step in names else names[0])
        frame = frame_of(cast.story, wish)
        if (wish.turns or wish.beta) and not wish.is_moving:
            frame = settled(frame)
        # A drag asks for the same places again and again.
        return cls(cast, wish, replace(frame, offsets=cache(frame.offsets)))

    @property
    def step(self) -> str:
        return str(self.wish.step)

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.frame, VIDEO_PAGE)

    def changed(self, **changes: Any) -> Self:
        """With these parts of the wish replaced, and the labels left where they are."""
        wish = self.wish.but(**changes)
        frame = replace(frame_of(self.cast.story, wish), offsets=self.frame.offsets)
        return replace(self, wish=wish, frame=frame)


def frame_of(story: Storyboard[Any], wish: Wish) -> Frame:
    step = str(wish.step)
    own = beta_of(story, step, wish.at) if wish.beta else None
    is_free = own is not None and np.shape(own) == (len(wish.beta or ()),)
    frame = story.frame(step, wish.at, **({"beta": np.array(wish.beta)} if is_free else {}))
    for name, camera in cameras(frame).items():
        if name in wish.turns:
            frame = frame.seen_from(turned(camera, wish.turns[name]), name)
    return kept_inside(frame) if is_free else frame


def beta_of(story: Storyboard[Any], step: str, at: float) -> Array | None:
    """The scene's own candidate, if its pose has one."""
    undrawn = copy(story)
    undrawn.draw = lambda pose: pose
    return getattr(undrawn.frame(step, at).picture, "beta", None)


def cameras(frame: Frame) -> dict[str, Camera]:
    views = {name: panel.view for name, panel in frame.panels.items()}
    return {name: view.camera for name, view in views.items() if isinstance(view, SolidView)}


def turned(camera: Camera, turn: Turn) -> Camera:
    """About the page's upright, and rounded so that a short --view gives exactly this picture."""
    elevation = float(np.clip(camera.elevation + turn.elevation, -90, 90))
    seen = Camera((camera.azimuth + turn.azimuth + 180) % 360 - 180, elevation)
    if camera.roll:
        _, up, eye = seen.axes @ camera._replace(roll=0).axes.T @ camera.axes
        seen = Camera.looking_from(eye, up)
    zoom = float(np.clip(camera.zoom * turn.zoom, *ZOOMS))
    return Camera(*np.round(seen._replace(zoom=zoom), 2).tolist())
