"""A scene on given data: every frame, as a pure function of the step and its progress."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, Self

from geometry import InputError
from scenes.stage.frame import Changing, Frame, Picture
from scenes.stage.labels import Offset, Offsets
from scenes.stage.layout import Layout, choose_offsets, lay_out
from scenes.stage.page import VIDEO_PAGE, Page
from scenes.stage.sheet import sheet
from scenes.stage.steps import CAPTION_CHANGE, Step
from scenes.stage.text import Text, as_text, text
from scenes.stage.theme import current_theme, themed
from scenes.stage.tween import early, ease, late


class Storyboard[Pose]:
    """Each move starts from the pose that the last one left, so the picture cannot jump."""

    def __init__(
        self,
        title: Text | str,
        data_line: Text | str,
        draw: Callable[[Pose], Picture],
        start: Pose,
        steps: Iterable[Step],
        notices: Iterable[str] = (),
    ) -> None:
        """`notices` tell the user what the scene chose, added or left out for their data."""
        self.notices = tuple(notices)
        self.title = text(title) if isinstance(title, str) else title
        self.data_line, self.draw = as_text(data_line), draw
        self.steps, self.theme = tuple(steps), current_theme()
        self._moves = [move for step in self.steps for move in step.moves]
        firsts = accumulate((len(step.moves) for step in self.steps), initial=0)
        self._first_moves = dict(zip((step.name for step in self.steps), firsts, strict=False))
        self._rests = [start]
        for move in self._moves:
            self._rests.append(move.applied(self._rests[-1], 1))
        self._offsets: dict[Page, list[dict[str, Offset]]] = {}

    @property
    def duration(self) -> float:
        return round(sum(step.duration for step in self.steps), 6)

    def step(self, name: str) -> Step:
        return self.steps[self._index(name)]

    def retold(self, steps: Iterable[Step], title: Text) -> Self:
        """With some of its steps, which may have other words, and perhaps another title."""
        story = copy(self)
        story.steps, story.title, story._offsets = tuple(steps), title or self.title, {}
        return story

    def frame(
        self,
        step: str,
        progress: float = 1.0,
        **overrides: Any,
    ) -> Frame:
        """`overrides` replace fields of the pose, such as `beta`."""
        index = self._index(step)
        rest, share = self._locate(index, progress)
        pose: Any = self._rests[rest]
        if share:
            pose = self._moves[rest].applied(pose, share)
        with themed(self.theme):
            picture = self.draw(replace(pose, **overrides) if overrides else pose)
        return self._captioned(picture, index, progress, partial(self._glided, rest, share))

    def layout(
        self, step: str, progress: float = 1.0, page: Page = VIDEO_PAGE, **overrides: Any
    ) -> Layout:
        return lay_out(self.frame(step, progress, **overrides), page)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str | bytes]:
        """In a notebook, a storyboard shows the end of every step."""
        from scenes.stage.figure import StillFigure

        frames = {step.name: self.frame(step.name) for step in self.steps}
        return StillFigure(sheet(frames))._repr_mimebundle_()

    def _index(self, name: str) -> int:
        names = [step.name for step in self.steps]
        for index, each in enumerate(names):
            if each.casefold() == name.casefold():
                return index
        raise InputError.unknown("step", name, names)

    def _locate(self, index: int, progress: float) -> tuple[int, float]:
        """The last rest that was reached, and how far the move after it has got."""
        if not 0 <= progress <= 1:
            raise InputError(f"A step runs from 0 to 1, so it has no moment {progress}.")
        step = self.steps[index]
        seconds = progress * step.duration
        for count, move in enumerate(step.moves):
            if seconds < move.seconds:
                return self._first_moves[step.name] + count, seconds / move.seconds
            seconds -= move.seconds
        return self._first_moves[step.name] + len(step.moves), 0.0

    def _captioned(
        self, picture: Picture, index: int, progress: float, offsets: Callable[[Page], Offsets]
    ) -> Frame:
        change = ease(progress * self.steps[index].duration / CAPTION_CHANGE)

        def changing(texts: tuple[Text, ...]) -> Changing:
            old, new = texts[max(index - 1, 0)], texts[index]
            if old == new:
                return Changing(new, 1.0, texts)
            return Changing(*((old, early(change)) if change < 0.5 else (new, late(change))), texts)

        data_line = changing(tuple(step.data_line or self.data_line for step in self.steps))
        caption = changing(tuple(step.caption for step in self.steps))
        position = max(index - 1 + change, 0.0)
        return Frame(picture, self.title, data_line, caption, position, self.theme, offsets)

    def _glided(self, rest: int, share: float, page: Page) -> Offsets:
        """Labels are placed where each move starts and ends, and glide in between."""
        before = self._offsets_at(rest, page)
        after = self._offsets_at(rest + 1, page) if share else {}
        return before | {
            key: before.get(key, end).towards(end, ease(share)) for key, end in after.items()
        }

    def _offsets_at(self, rest: int, page: Page) -> dict[str, Offset]:
        chosen = self._offsets.setdefault(page, [])
        while len(chosen) <= rest:
            with themed(self.theme):
                picture = self.draw(self._rests[len(chosen)])
            frame = self._captioned(picture, 0, 1.0, lambda _: {})
            chosen.append(choose_offsets(frame, page, chosen[-1] if chosen else {}))
        return chosen[rest]
