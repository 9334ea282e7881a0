"""Coverages side by side, against the 95% that an interval promises."""

from collections.abc import Mapping

import numpy as np

from geometry.intervals import LEVEL
from scenes.stage.frame import Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Line, Mark, Patch
from scenes.stage.page import SIDE, SMALL
from scenes.stage.panels.plot import DOWN, LEFT, RIGHT, TITLE_SIZE
from scenes.stage.panels.simulated import PERCENT
from scenes.stage.text import as_text
from scenes.stage.views import FlatView

MARGINS = (190.0, 52.0, 104.0, 50.0)
TITLE, BRIEF_TITLE = as_text("intervals that hold the true slope"), as_text("intervals that hold")


def scoreboard(coverages: Mapping[str, float], shown: float) -> Panel:
    view = FlatView(np.array([[0, 100], [0.5 - len(coverages), 0.5]]), MARGINS)
    marks: list[Mark] = []
    for row, (name, coverage) in enumerate(coverages.items()):
        bar = np.array([[0, -0.3], [0, 0.3], [coverage, 0.3], [coverage, -0.3]]) - (0, row)
        start, end = np.array([[0, -row], [100, -row]], float)
        marks += [
            Patch(bar, role="fit", opacity=0.7 * shown, key=f"bar {name}"),
            Tag(as_text(name), start, LEFT, SMALL + 2, opacity=shown),
            Tag(PERCENT(coverage), end, RIGHT, SMALL + 2, opacity=shown, key=f"value {name}"),
        ]
    promise = np.column_stack([np.full(2, 100 * LEVEL), view.ranges[1]])
    marks += [
        Tag(
            TITLE,
            np.array([35, 0.5]),
            -DOWN,
            TITLE_SIZE,
            brief=BRIEF_TITLE,
            role="muted",
            opacity=shown,
        ),
        Line(promise, 2.5, opacity=shown, key="promised"),
        Tag(as_text(f"promised: {LEVEL:.0%}"), promise[0], DOWN, opacity=shown),
    ]
    return Panel("coverage", SIDE, view, marks)
