"""The best residual is perpendicular to every column."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data, LineFit
from geometry.arrays import Array, length
from scenes.stage import (
    Camera,
    Picture,
    StagedScene,
    Step,
    Storyboard,
    early,
    late,
    move,
    pause,
    step,
    text,
)
from scenes.stage.camera import UP
from scenes.stage.labels import Label
from scenes.stage.panels.close_up import CloseUp
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter


@dataclass(frozen=True)
class Pose:
    """The candidate, the camera, and how far each part has appeared, from 0 to 1."""

    beta: Array
    camera: Camera
    shown: float = 0
    candidate: float = 0
    residual: float = 0
    fallen: float = 0
    shadow: float = 0
    triangle: float = 0
    columns: float = 0
    angles: float = 0
    intercept_square: float = 0
    slope_square: float = 0
    mean: float = 0
    found: float = 0
    pythagoras: float = 0
    flattened: float = 0
    trend: float = 0
    solved: float = 0


class Orthogonality(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        space = CloseUp(LineFit.of_one_coefficient(data))
        line = space.line
        visited = [space.wrong, *space.others, line.fit.beta]
        scatter = Scatter(line, visited, detrended=space.reach < 0.15 * line.spread)
        parts = space, scatter, Readouts(map(line.numbers, visited))
        return Storyboard(
            "The residual is perpendicular",
            space.words.data_line,
            partial(draw, *parts),
            Pose(space.wrong, space.camera),
            steps(space),
        )


def steps(space: CloseUp) -> Iterator[Step]:
    line, say, best = space.line, space.words, space.line.fit.beta
    is_exact = line.fit.is_exact
    yield step(
        "leaning",
        say("A wrong line leaves a residual $r$ that lies in the {floor}.")
        if is_exact
        else say("A wrong line leaves a residual $r$ that leans over the {floor}."),
        move(0.8, shown=1),
        move(0.8, candidate=1),
        move(1.2, residual=1),
        notes="The floor holds every prediction that the model can make. Pick a poor one. Its "
        "residual is the arrow from there to y.",
    )
    yield step(
        "shadow",
        say("Its shadow on the {floor} points to a better fit."),
        move(1.2, fallen=1),
        move(1.2, shadow=1, triangle=1),
        notes="The shadow is the part of the residual that the columns could still explain. As "
        "long as there is a shadow, walking along it gets us closer to y.",
    )
    yield step(
        "angles",
        "The shadow is gone only when $r$ is at 90° to each column.",
        move(0.6, triangle=0, shadow=0),
        move(1.0, columns=1),
        move(0.8, angles=1),
        notes="Copy the columns to the foot of the residual and measure the angles. An angle is "
        "right exactly when the dot product of the two arrows is zero.",
    )
    if line.has_intercept:
        yield step(
            "shift",
            "Shift the line until the residuals sum to zero: $𝟏ᵀr = 0$.",
            move(3.0, beta=line.shifted(space.wrong) if line.has_slope else best),
            move(0.6, intercept_square=1, found=not line.has_slope),
            notes="Raising or lowering the line moves the candidate along the column of ones. "
            "Stop when the misses above and below cancel.",
        )
    if line.has_slope:
        yield step(
            "pivot",
            say("Pivot it about $(x̄, ȳ)$, which keeps that sum at zero, until {x}$ᵀr = 0$ too.")
            if line.has_intercept
            else "Pivot the line about the origin until $xᵀr = 0$.",
            move(0.6, mean=line.has_intercept),
            move(3.0, beta=best),
            move(0.8, slope_square=1, found=1),
            notes="Turning the line changes how the residuals lean against x. With an intercept, "
            "turn it about the point of means, so that the first right angle is not lost.",
        )
    yield step(
        "pythagoras",
        "Any other $Xβ$ is farther from $y$:  $‖y − Xβ‖² = ‖y − ŷ‖² + ‖ŷ − Xβ‖²$.",
        move(0.6, columns=0, angles=0, mean=0),
        move(1.4, beta=space.others[0], pythagoras=1, triangle=1),
        *(move(1.6, beta=beta) for beta in space.others[1:]),
        notes="Y, y hat and any other candidate make a right triangle. The other candidate's "
        "residual is the hypotenuse, so it can only be longer.",
    )
    meanings = {"intercept": "sum to zero", "slope": "have no tilt"}
    if not line.has_intercept:
        meanings["slope"] = "cancel when weighted by $x$, but need not sum to zero"
    meaning = " and ".join(meanings[term] for term in line.terms)
    yield step(
        "residual-plot",
        "Back at $ŷ$, tip the line flat: this is the plot of the residuals.",
        move(1.4, beta=best, pythagoras=0, triangle=0),
        move(0.6, columns=1, angles=1),
        move(2.0, flattened=1),
        notes="Subtract the line from every point. What is left are the entries of the residual, "
        "each drawn at its own x.",
    )
    yield step(
        "normal-equations",
        f"$Xᵀr = 0$: the least-squares residuals {meaning}.",
        move(0.5, trend=1, intercept_square=0, slope_square=0),
        move(1.2, beta=(best + space.wrong) / 2),
        pause(0.4),
        move(1.4, beta=best),
        move(0.7, intercept_square=1, slope_square=1, solved=1),
        notes="Any other line leaves a trend in the residuals. Least squares leaves none along the "
        "columns. That holds for every such fit, so it does not show that the model is right.",
    )


def draw(space: CloseUp, scatter: Scatter, readouts: Readouts, pose: Pose) -> Picture:
    line, beta = space.line, pose.beta
    foot, right = space.at(beta), -space.wrong_side
    drop_middle, shadow_middle = (space.y + space.fitted) / 2, (foot + space.fitted) / 2
    apart = min(1.0, 4 * length(foot - space.fitted) / space.reach)
    compared = late(pose.pythagoras)
    squares = [getattr(pose, f"{term}_square") for term in line.terms]
    fit_name = "$ŷ$ = $y$" if line.fit.is_exact else "$ŷ$"
    y_named = pose.shown * (early(pose.found) if line.fit.is_exact else 1)
    marks = [
        *space.triangle(beta, pose.triangle),
        space.drop(pose.fallen, apart),
        space.shadow(beta, max(pose.shadow, pose.pythagoras > 0), pose.triangle),
        space.point("fitted", space.fitted, "fit", 0.9 * pose.fallen**8),
        *space.columns(foot, (pose.columns, pose.columns)),
        *space.angles(beta, squares, pose.angles),
        *space.residual(beta, pose.residual),
        space.point("candidate", foot, "fit", pose.candidate),
        space.point("y", space.y, "y", pose.shown),
        space.label("y", space.words.y_label, space.y, UP + right, "y", y_named),
        space.label("candidate", "$Xβ$", foot, -right, "fit", pose.candidate * apart),
        space.label("fitted", fit_name, space.fitted, right, "fit", late(pose.found)),
        space.label("shadow", "shadow", shadow_middle, -UP, "fit", pose.shadow**2),
        space.label("leg", "$ŷ − Xβ$", shadow_middle, -UP, "ink", compared),
        space.label("drop", "$y − ŷ$", drop_middle, right, "ink", compared),
        Label(text("$Xᵀr = 0$"), drop_middle, -right, 72.0, 130.0, opacity=pose.solved, key="law"),
    ]
    extras = [
        *scatter.best_line(pose.pythagoras),
        *scatter.mean_point(pose.mean),
        *scatter.leftover_trend(beta, pose.trend),
    ]
    side = scatter.panel(
        beta,
        *extras,
        shown=pose.shown,
        fit=pose.candidate,
        residuals=pose.residual,
        flattened=pose.flattened,
    )
    numbers = line.numbers(beta)
    rows = [
        Row(0, "$‖y − Xβ‖²$", "loss", pose.residual),
        Row(1, "$‖y − ŷ‖²$", "least_loss", compared, like="loss"),
        Row(2, "$‖ŷ − Xβ‖²$", "excess_loss", compared, like="loss"),
    ]
    for index, term in enumerate(line.terms):
        column = space.words.columns[term]
        rows += [
            Row(
                1 + 2 * index,
                text("angle to {column}", column=column),
                f"{term}_angle",
                pose.angles,
            ),
            Row(2 + 2 * index, column + text("$ᵀr$"), f"{term}_dot_r", pose.angles),
        ]
    main = space.panel(marks, pose.camera, pose.shown)
    return Picture(line, numbers, [main, side, readouts.panel(numbers, *rows)])
