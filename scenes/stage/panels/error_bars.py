"""MAE and RMSE as bars in the outcome's units, for a baseline and for the fit."""

import numpy as np

from geometry.decomposition import Misses
from scenes.stage.digits import Digits
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Tag
from scenes.stage.marks import Mark, Patch
from scenes.stage.page import Place
from scenes.stage.panels.plot import LEFT, RIGHT
from scenes.stage.text import as_text
from scenes.stage.theme import Role
from scenes.stage.views import FlatView

HEADINGS = {"mae": "MAE: mean absolute miss", "rmse": "RMSE: root mean square"}
# Down the panel: from one measure to the next, from one bar to the next, and a bar's thickness.
GROUP, ROW, THICKNESS = 4.4, 1.5, 0.5


class ErrorBars:
    def __init__(self, has_intercept: bool, baseline: Misses, fit: Misses) -> None:
        names = ("the mean alone", "mean") if has_intercept else ("predicting 0", "zero")
        self._bars: list[tuple[str, tuple[str, str], Role, Misses]] = [
            ("baseline", names, "y", baseline),
            ("fit", ("the fit", "fit"), "residual", fit),
        ]
        self._longest = baseline.rmse
        self.digits = Digits.resolving(max(fit.mae / 100, baseline.rmse / 1e7), baseline.rmse)
        self.numbers = {
            f"{who}_{measure}": value
            for who, _, _, misses in self._bars
            for measure, value in misses._asdict().items()
        }

    def panel(self, place: Place, grown: float) -> Panel:
        """All four bars start from zero and share one scale."""
        marks: list[Mark] = []
        opacity = min(1.0, 2 * grown)
        for group, (measure, heading) in enumerate(HEADINGS.items()):
            at, brief = np.array([0, -GROUP * group]), as_text(measure.upper())
            marks.append(Tag(as_text(heading), at, RIGHT, MEDIUM, 0.0, brief, opacity=opacity))
            for row, (who, names, role, _) in enumerate(self._bars):
                key, start = f"{who}_{measure}", at - (0, 0.9 + ROW * row)
                value, end = self.numbers[key], start + np.array([self._longest, 0])
                corners = np.array([[0, 0], [1, 0], [1, -1], [0, -1]]) * (grown * value, THICKNESS)
                bar = start - (0, 0.4) + corners
                name, brief = map(as_text, names)
                marks += [
                    Tag(name, start, RIGHT, 36.0, 0.0, brief, role=role, opacity=opacity),
                    Tag(self.digits(value), end, LEFT, MEDIUM, 0.0, opacity=opacity, key=key),
                    Patch(bar, role=role, opacity=0.85 * opacity, key=key if grown == 1 else None),
                ]
        ranges = np.array([[0, self._longest], [-GROUP - 2 * ROW - 0.5, 0.5]])
        return Panel("errors", place, FlatView(ranges, (10, 10, 20, 0)), marks)
