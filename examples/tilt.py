"""A scene of your own: tilt the line about the point of means."""

from dataclasses import dataclass

import numpy as np

from geometry import LineFit
from scenes.stage import Picture, StagedScene, Storyboard, move, step
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter


@dataclass(frozen=True)
class Pose:
    beta: np.ndarray
    shown: float = 0
    squares: float = 0


class Tilt(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data):
        line = LineFit.of_one_coefficient(data).centred()
        best = line.fit.beta
        flat = np.append(best[:-1], 0)
        scatter = Scatter(line, [flat, best])
        readouts = Readouts(map(line.numbers, [flat, best]))

        def draw(pose):
            numbers = line.numbers(pose.beta)
            amounts = dict.fromkeys(["shown", "fit", "residuals"], pose.shown)
            plot = scatter.panel(pose.beta, squares=pose.squares, enlarged=1, **amounts)
            loss = readouts.panel(numbers, Row(0, "loss $L$", "loss", pose.squares))
            return Picture(line, numbers, [plot, loss])

        steps = [
            step(
                "flat",
                "A flat line ignores $x$.",
                move(1, shown=1),
                move(1, squares=1),
                notes="Start from the mean.",
            ),
            step(
                "tilt",
                "Tilt it until the loss $L$ is least.",
                move(3, beta=best),
                notes="Watch the squares shrink.",
            ),
        ]
        return Storyboard("Tilting the line", scatter.words.data_line, draw, Pose(flat), steps)
