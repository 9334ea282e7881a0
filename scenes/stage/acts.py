"""A scene in several acts, each with a picture of its own. One fades out before the next in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from scenes.stage.frame import Panel, Picture
from scenes.stage.steps import CAPTION_CHANGE, Move, move


def enter(act: int) -> Move:
    """As a step's first move, this changes the picture just as the data line changes."""
    return move(CAPTION_CHANGE, act=act)


def presence(act: float) -> float:
    """The opacity of the nearest act."""
    return 1 - 2 * abs(act - round(act))


def in_turn(acts: Sequence[Callable[[Any], Picture]], pose: Any) -> Picture:
    """The picture of the act that the pose's field `act` has reached. The first starts at −½."""
    picture, opacity = acts[max(round(pose.act), 0)](pose), presence(pose.act)
    return replace(picture, panels=[faded(panel, opacity) for panel in picture.panels])


def faded(panel: Panel, opacity: float) -> Panel:
    if opacity == 1:
        return panel
    return replace(
        panel,
        marks=[replace(mark, opacity=opacity * mark.opacity) for mark in panel.marks],
        notes=[note._replace(opacity=opacity * note.opacity) for note in panel.notes],
    )
