"""Checks that the scenes with a space of observations have in common."""

from scenes.stage.labels import Label
from tests.harness.marks import keyed


def set_aside(marks, *keys):
    """The keyed marks whose keys start so, and all the other marks."""
    own = [mark for mark in keyed(marks) if mark.key.startswith(keys)]
    return own, [mark for mark in marks if mark not in own]


def label_of(marks, key):
    return next((str(m.text) for m in marks if isinstance(m, Label) and m.key == key), None)
