"""The loss is a bowl, and least squares is its bottom."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from geometry import Data, LineFit
from geometry.arrays import Array
from scenes.stage import (
    Camera,
    Picture,
    StagedScene,
    Step,
    Storyboard,
    move,
    pause,
    step,
    text,
)
from scenes.stage.panels.bowl import SIDE_ON, Bowl
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter
from scenes.stage.steps import Move
from scenes.stage.wording import COEFFICIENTS

# Places in the bowl, from −1 to 1 at the rim: the first guess, and the parabolas left behind.
FIRST_INTERCEPT, FIRST_SLOPE, FARTHEST = 0.35, -0.6, 0.92
RIBS = np.linspace(-0.8, 0.8, 7)


@dataclass(frozen=True)
class Pose:
    """The candidate, the camera, and how far each part has appeared, from 0 to 1."""

    beta: Array
    camera: Camera = SIDE_ON
    across: float = FIRST_INTERCEPT
    traced: Array = field(default_factory=lambda: np.full(2, FIRST_SLOPE))
    swept: Array = field(default_factory=lambda: np.full(2, FIRST_INTERCEPT))
    points: float = 0
    line: float = 0
    residuals: float = 0
    squares: float = 0
    aside: float = 0
    axes: float = 0
    floor: float = 0
    surface: float = 0
    ringed: float = 0
    lowered: float = 0
    gradient: float = 0
    rolled: float = 0
    tangent: float = 0
    solved: float = 0


class LossBowl(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        bowl = Bowl(LineFit.of_one_coefficient(data))
        line, first = bowl.line, bowl.on_parabola(FIRST_INTERCEPT, FIRST_SLOPE)
        extremes = [
            bowl.on_parabola(*at)
            for at in ((FIRST_INTERCEPT, -1), (FIRST_INTERCEPT, 1), (-FARTHEST, 0), (FARTHEST, 0))
        ]
        extremes += [bowl.round_the_ring(share) for share in np.linspace(0, 1, 12)]
        parts = bowl, Scatter(line, extremes), Readouts(map(line.numbers, [*extremes, bowl.best]))
        return Storyboard(
            "The loss is a bowl",
            bowl.words.data_line,
            partial(draw, *parts),
            Pose(first),
            steps(bowl),
        )


def steps(bowl: Bowl) -> Iterator[Step]:
    line = bowl.line

    def slide(seconds: float, across: float, along: float, **changes: object) -> Move:
        return move(seconds, beta=bowl.on_parabola(across, along), across=across, **changes)

    yield step(
        "squares",
        "Square each residual of a line and add them up: that is its loss $L$.",
        move(0.8, points=1),
        move(0.8, line=1),
        move(0.8, residuals=1),
        move(1.4, squares=1),
        notes="Take any line. Each residual is the side of a square, and the loss is the total "
        "area of the squares. Least squares makes that area as small as it can.",
    )
    yield step(
        "parabola",
        f"Vary the {line.terms[-1]} alone, and the loss traces a parabola.",
        move(1.2, aside=1),
        move(0.6, axes=1),
        slide(1.0, FIRST_INTERCEPT, -1, traced=np.array([-1, FIRST_SLOPE])),
        slide(3.0, FIRST_INTERCEPT, 1, traced=np.array([-1, 1])),
        slide(1.4, FIRST_INTERCEPT, 0),
        notes="Each residual changes in step with the coefficient, so each square changes like a "
        "parabola, and so does their sum.",
    )
    if line.is_plane:
        yield step(
            "bowl",
            "Free the intercept too: each value has its parabola, and together they make a bowl.",
            move(2.0, camera=bowl.camera, floor=1),
            slide(1.2, FARTHEST, 0, swept=np.array([FIRST_INTERCEPT, FARTHEST])),
            slide(2.4, -FARTHEST, 0, swept=np.array([-FARTHEST, FARTHEST])),
            move(1.2, surface=1, beta=bowl.start),
            notes="Every point on the floor is now a pair of coefficients, and so a line. The "
            "height above it is that line's loss.",
        )
        yield step(
            "levels",
            "Every line on one level ellipse has the same loss.",
            move(0.8, ringed=1),
            move(1.4, lowered=1),
            move(4.4, beta=bowl.round_the_ring),
            notes="Slice the bowl level and you get an ellipse. Watch the loss as we walk round "
            "one: the line swings, the squares trade area, and the total stays put.",
        )
    yield step(
        "gradient",
        "The gradient $∇L$ points uphill, so $−∇L$ shows the way down.",
        *[move(1.2, beta=bowl.start)] * (not line.is_plane),
        move(1.2, gradient=1),
        notes="The gradient lists how fast the loss changes with each coefficient. Its opposite "
        "is the steepest way down.",
    )
    yield step(
        "descent",
        "Roll downhill: the line swings into place, and the gradient shrinks.",
        move(5.0, beta=bowl.descent, rolled=1),
        notes="Follow the arrow. The bowl flattens as we go, so the arrow shortens. There is only "
        "one bottom, so it does not matter where we start.",
    )
    yield step(
        "flat",
        f"Only at the bottom is the tangent {'plane ' * line.is_plane}flat: $∇L = 0$ at $β̂$.",
        move(1.0, tangent=1),
        move(1.2, beta=bowl.descent(0.55)),
        pause(0.4),
        move(1.4, beta=bowl.best),
        move(0.8, solved=1),
        notes="Anywhere else the tangent tilts, and one more step would help. Setting the gradient "
        "to zero gives the normal equations, and their solution is beta hat.",
    )


def draw(bowl: Bowl, scatter: Scatter, readouts: Readouts, pose: Pose) -> Picture:
    line, beta = bowl.line, pose.beta
    passed = np.clip(15 * np.minimum(RIBS - pose.swept[0], pose.swept[1] - RIBS), 0, 0.48)
    marks = [
        *bowl.level_ellipses(pose.lowered),
        *bowl.surface(pose.surface, pose.ringed),
        *(
            bowl.parabola(across, np.array([-1.0, 1.0]), 2.4, opacity * (1 - pose.ringed))
            for across, opacity in zip(RIBS, passed, strict=True)
            if opacity * (1 - pose.ringed)
        ),
        bowl.parabola(pose.across, pose.traced, 5.0, pose.axes * (1 - pose.surface)),
        *bowl.trail(pose.rolled),
        *bowl.tangent(beta, pose.tangent),
        *bowl.downhill(beta, pose.gradient),
        *bowl.ball(beta, pose.axes, pose.axes * (1 - pose.tangent), pose.solved),
        bowl.at_bottom(text("$∇L = 0$"), pose.solved),
    ]
    side = scatter.panel(
        beta,
        shown=pose.points,
        fit=pose.line,
        residuals=pose.residuals,
        squares=pose.squares,
        enlarged=1 - pose.aside,
    )
    numbers, count = line.numbers(beta), len(beta)
    rows = [Row(count, "loss $L$", "loss", pose.squares)]
    for row, term in enumerate(line.terms):
        rate = text("$∂L/∂${name}", name=COEFFICIENTS[term])
        rows += [
            Row(row, bowl.words.coefficient(term), term, pose.line),
            Row(count + 1 + row, rate, f"{term}_gradient", pose.gradient),
        ]
    main = bowl.panel(marks, pose.camera, pose.axes, pose.floor)
    return Picture(line, numbers, [main, side, readouts.panel(numbers, *rows)])
