"""A scene on given data: every frame, as a pure function of the step and its progress."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import accumulate
from typing import Any, Generic, TypeVar

from geometry import InputError
from geometry.arrays import Array
from scenes.stage.frame import Frame, Picture
from scenes.stage.labels import Offset
from scenes.stage.layout import Layout, choose_offsets, lay_out
from scenes.stage.page import Page
from scenes.stage.steps import CAPTION_CHANGE, Step
from scenes.stage.text import Text, text
from scenes.stage.tween import early, ease, late

Pose = TypeVar("Pose")
VIDEO_PAGE = Page()


class Storyboard(Generic[Pose]):
    """Each move starts from the pose that the last one left, so the picture cannot jump."""

    def __init__(
        self,
        title: str,
        data_line: Text,
        draw: Callable[[Pose], Picture],
        start: Pose,
        steps: Iterable[Step],
    ) -> None:
        self.title, self.data_line, self.draw = text(title), data_line, draw
        self.steps = tuple(steps)
        self._moves = [move for step in self.steps for move in step.moves]
        self._first_moves = [0, *accumulate(len(step.moves) for step in self.steps)]
        self._rests = [start]
        for move in self._moves:
            self._rests.append(move.applied(self._rests[-1], 1))
        self._offsets: dict[Page, list[dict[str, Offset]]] = {}

    @property
    def duration(self) -> float:
        return round(sum(step.duration for step in self.steps), 6)

    def step(self, name: str) -> Step:
        return self.steps[self._index(name)]

    def frame(
        self,
        step: str,
        progress: float = 1.0,
        *,
        ranges: Mapping[str, Array] | None = None,
        **overrides: Any,
    ) -> Frame:
        """`overrides` replace fields of the pose, such as `beta` or `camera`.

        `ranges` replaces the axis ranges of flat panels, by panel name.
        """
        index = self._index(step)
        rest, share = self._locate(index, progress)
        pose: Any = self._rests[rest]
        if share:
            pose = self._moves[rest].applied(pose, share)
        picture = self.draw(replace(pose, **overrides))
        if ranges:
            picture = _with_ranges(picture, ranges)
        return self._captioned(picture, index, progress)

    def layout(
        self, step: str, progress: float = 1.0, page: Page = VIDEO_PAGE, **overrides: Any
    ) -> Layout:
        """Labels are placed where each move starts and ends, and glide in between."""
        rest, share = self._locate(self._index(step), progress)
        offsets = self._offsets_at(rest, page)
        if share:
            after = self._offsets_at(rest + 1, page)
            glided = {
                key: offsets.get(key, end).towards(end, ease(share)) for key, end in after.items()
            }
            offsets = offsets | glided
        return lay_out(self.frame(step, progress, **overrides), page, offsets)

    def _index(self, name: str) -> int:
        names = [step.name for step in self.steps]
        if name not in names:
            raise InputError.unknown("step", name, names)
        return names.index(name)

    def _locate(self, index: int, progress: float) -> tuple[int, float]:
        """The last rest that was reached, and how far the move after it has got."""
        if not 0 <= progress <= 1:
            raise InputError(f"A step runs from 0 to 1, so it has no moment {progress}.")
        step = self.steps[index]
        seconds = progress * step.duration
        for count, move in enumerate(step.moves):
            if seconds < move.seconds:
                return self._first_moves[index] + count, seconds / move.seconds
            seconds -= move.seconds
        return self._first_moves[index + 1], 0.0

    def _captioned(self, picture: Picture, index: int, progress: float) -> Frame:
        change = ease(progress * self.steps[index].duration / CAPTION_CHANGE)
        caption, opacity = self.steps[index].caption, late(change)
        if index and change < 0.5:
            caption, opacity = self.steps[index - 1].caption, early(change)
        position = max(index - 1 + change, 0.0)
        return Frame(
            picture, self.title, self.data_line, caption, opacity, position, len(self.steps)
        )

    def _offsets_at(self, rest: int, page: Page) -> dict[str, Offset]:
        chosen = self._offsets.setdefault(page, [])
        while len(chosen) <= rest:
            frame = self._captioned(self.draw(self._rests[len(chosen)]), 0, 1.0)
            chosen.append(choose_offsets(frame, page, chosen[-1] if chosen else {}))
        return chosen[rest]


def _with_ranges(picture: Picture, ranges: Mapping[str, Array]) -> Picture:
    panels = []
    for panel in picture.panels:
        view: Any = panel.view
        if panel.name in ranges:
            view = replace(view, ranges=ranges[panel.name])
        panels.append(replace(panel, view=view))
    return replace(picture, panels=panels)
