"""Steps, told as changes to a pose: the few causes from which a scene derives its picture."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from scenes.stage.text import Text, text
from scenes.stage.tween import blend, ease

CAPTION_CHANGE = 0.6
SHORTEST_HOLD = 1.8
WORDS_READ_PER_SECOND = 3.0
# Durations are whole fifths of a second, and so whole frames at 15, 30 and 60 a second.
BEAT = 0.2


@dataclass(frozen=True)
class Move:
    seconds: float
    changes: Mapping[str, Any]

    def applied(self, pose: Any, progress: float) -> Any:
        share = ease(progress)
        values = {
            name: target(share) if callable(target) else blend(getattr(pose, name), target, share)
            for name, target in self.changes.items()
        }
        return replace(pose, **values)


def move(seconds: float, **changes: Any) -> Move:
    """Ease fields of the pose to new values. A function of 0 to 1 gives a path instead."""
    return Move(seconds, changes)


def pause(seconds: float) -> Move:
    return Move(seconds, {})


@dataclass(frozen=True)
class Step:
    name: str
    caption: Text
    notes: str
    """What a lecturer might say, written to be spoken."""
    moves: tuple[Move, ...]
    data_line: Text | None = None
    """In place of the scene's, if this step shows other or altered data."""
    least_duration: float = 0.0

    @cached_property
    def moving_time(self) -> float:
        return _in_beats(max(CAPTION_CHANGE, sum(move.seconds for move in self.moves)))

    @cached_property
    def duration(self) -> float:
        """The moves, then a hold long enough to have read the caption."""
        reading = len(str(self.caption).split()) / WORDS_READ_PER_SECOND
        return _in_beats(max(self.moving_time + SHORTEST_HOLD, reading, self.least_duration))

    def moments(self, fps: float) -> list[float]:
        """The progress at each frame, from 0 to 1."""
        last = max(round(self.duration * fps) - 1, 1)
        return [index / last for index in range(last + 1)]


def step(
    name: str, caption: Text | str, *moves: Move, notes: str, data_line: Text | None = None
) -> Step:
    """A caption given as a string is read as notation; see `text`."""
    caption = text(caption) if isinstance(caption, str) else caption
    return Step(name, caption, notes, moves, data_line)


def _in_beats(seconds: float) -> float:
    return round(math.ceil(seconds / BEAT - 1e-9) * BEAT, 6)
