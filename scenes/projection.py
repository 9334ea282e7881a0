"""Least squares is a projection: y drops onto the column space."""

from collections.abc import Iterator
from dataclasses import dataclass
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
    early,
    late,
    move,
    pause,
    step,
)
from scenes.stage.camera import UP
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter
from scenes.stage.panels.whole_space import OBSERVATIONS, WholeSpace
from scenes.stage.text import Text, unbroken

# By whether there are two arrows, and whether one of them stands for several columns.
COLUMN_CAPTIONS = {
    (True, False): "The columns of $X$ are arrows too: $𝟏$ for the intercept, {x} for the slope.",
    (True, True): "The columns of $X$ are arrows too: here $𝟏$, and the rest combined as $z$.",
    (False, False): "The one column of $X$ is an arrow too.",
    (False, True): "The columns of $X$, combined as $z$, are an arrow too.",
}


@dataclass(frozen=True)
class Pose:
    """The candidate, the camera, and how far each part has appeared, from 0 to 1."""

    beta: Array
    camera: Camera
    points: float = 0
    aside: float = 0
    space: float = 0
    axes: float = 1
    flown: float = 0
    y: float = 0
    coordinates: float = 1
    first_column: float = 0
    second_column: float = 0
    along: float = 0
    across: float = 0
    magnified: float = 0
    candidate: float = 0
    fallen: float = 0
    found: float = 0
    residual: float = 0
    square: float = 0
    walked: float = 0
    summed: float = 0


class Projection(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        space = WholeSpace(LineFit.of_whole(data))
        line = space.line
        visited = [*space.candidates, line.fit.beta]
        parts = space, Scatter(line, visited), Readouts(map(line.numbers, visited))
        return Storyboard(
            "Least squares is a projection",
            space.words.data_line,
            partial(draw, *parts),
            Pose(visited[0], space.first_camera),
            steps(space, visited),
        )


def steps(space: WholeSpace, visited: list[Array]) -> Iterator[Step]:
    line, say = space.line, space.words
    is_exact = line.fit.is_exact
    yield step(
        "vector",
        "Give each observation its own axis, and the three values become one arrow $y$."
        if space.has_axes
        else say("The {n} values of {response} make one arrow $y$ in {space}."),
        move(0.8, points=1),
        pause(0.8),
        move(1.2, aside=1),
        move(0.6, space=1),
        move(1.8, flown=1),
        move(1.2, y=1),
        notes="A scatter plot has one point for each observation. Turn that around: with one axis "
        "for each observation, the whole outcome is a single arrow, y.",
    )
    yield step(
        "columns",
        say(COLUMN_CAPTIONS[line.is_plane, line.kind == "whole"]),
        move(0.6, coordinates=0),
        move(1.0, first_column=1),
        *[move(1.0, second_column=1)] * line.is_plane,
        notes="Each column of the design matrix has one entry for each observation, so it is an "
        "arrow in the same space as y.",
    )
    yield step(
        "plane",
        "Their combinations fill a plane: every line you could fit is a point of it."
        if line.is_plane
        else "Its multiples are its span: every fit you could choose is a point of it.",
        move(1.0, along=1),
        move(1.8, across=1),
        notes="Stretch the columns and add them in every possible way. What you can reach is the "
        "column space: all the predictions that this model can make.",
    )
    yield step(
        "floor",
        say("Turn until the {floor} is the floor. Here $y$ lies in it.")
        if is_exact
        else say(
            "Turn until the {floor} is the floor{more}: $y$ sticks out, so no line fits exactly.",
            more=" and stretch the heights" * (space.stretch > 1),
        ),
        move(3.2, camera=space.camera),
        *[move(1.2, axes=0)] * space.has_axes,
        *[move(1.4, magnified=1)] * (space.stretch > 1),
        notes="Only the point of view changes. Some coefficients give y exactly if, and only if, "
        "y lies in the column space.",
    )
    yield step(
        "candidate",
        say("Each candidate $Xβ$ on the {floor} is a line in the plot. Which is closest to $y$?"),
        move(0.8, candidate=1),
        *(move(1.6, beta=beta) for beta in visited[1:-1]),
        notes="Choosing coefficients picks a point on the floor and a line in the plot. The "
        "squared distance from that point to y is the line's sum of squared residuals.",
    )
    yield step(
        "drop",
        say("The closest point is $y$ itself: the fit $ŷ$ is exact.")
        if is_exact
        else say("Drop $y$ straight down. It lands on $ŷ$, the closest point of the {floor}."),
        move(1.4, fallen=1),
        move(1.8, beta=line.fit.beta),
        move(0.8, found=1),
        notes="The closest point of the floor is the one directly under y. That is y hat, and its "
        "line is the least squares line.",
    )
    yield step(
        "residual",
        "Nothing is left over: the residual $r = y − ŷ$ is zero."
        if is_exact
        else say("What is left, the residual $r = y − ŷ$, meets the {floor} at a right angle."),
        move(1.2, residual=1),
        move(0.6, square=1),
        notes="The residual is the part of y that the columns cannot make. Its entries are the "
        "vertical misses in the plot.",
    )
    yield step(
        "combination",
        say("The coefficients say how to reach it: {sum}.", sum=spelt_out(space)),
        move(2.0 if line.is_plane else 0.2, walked=1),
        move(0.8, summed=1),
        notes="Y hat is in the column space, so it is a combination of the columns. The amounts of "
        "each are the least squares coefficients.",
    )


def spelt_out(space: WholeSpace) -> Text:
    """With the data's own name for x, and with the model's own intercept if x is centred."""
    line, name, fitted = space.line, space.words.predictor, unbroken(space.words("$ŷ$ = "))
    if line.kind != "plain" or not line.centre:
        return fitted + space.combination(line.fit.beta, space.words.x_label)
    drawn = fitted + space.combination(line.fit.beta, space.words.columns["slope"])
    uncentred = np.array([line.heights(line.fit.beta, np.zeros(1))[0], line.fit.beta[1]])
    return drawn + " = " + space.combination(uncentred, name)


def draw(space: WholeSpace, scatter: Scatter, readouts: Readouts, pose: Pose) -> Picture:
    line, beta, origin = space.line, pose.beta, space.origin
    foot, right = space.at(beta), space.camera.axes[0]
    is_exact, guessing = line.fit.is_exact, pose.candidate * early(pose.found)
    fit_name = space.words("$ŷ$ = $y$" if is_exact else "$ŷ$")
    falling = space.y + pose.fallen * (space.fitted - space.y)
    columns = pose.first_column, pose.second_column
    total = space.words("$ŷ$ = ") + space.combination(line.fit.beta, space.words.columns["slope"])
    # A long sum would sit far from its point, so its two terms label the way there instead.
    is_short = len(str(total)) <= 20
    summed = pose.summed * is_short
    marks = [
        space.triangle(beta, pose.square),
        *space.coordinates(late(pose.flown) * pose.coordinates, pose.y * pose.coordinates),
        *space.recipe(pose.walked, pose.summed - summed),
        space.point("falling", falling, "fit", min(1.0, 8 * pose.fallen) * (1 - pose.found)),
        space.arrow("candidate", origin, foot, "fit", pose.candidate),
        *space.columns(origin, columns),
        space.drop(pose.fallen, 1 - pose.found),
        space.gap(beta, pose.candidate * (1 - pose.residual)),
        space.right_angle(beta, space.towards_origin, pose.square),
        *space.y_arrow(pose.y, named=early(pose.found) if is_exact else 1),
        *space.residual(beta, pose.residual),
        space.label("candidate", "$Xβ$", foot, right - UP, "fit", guessing * pose.candidate**2),
        space.label("fitted", fit_name, foot, right, "fit", late(pose.found) * early(summed)),
        space.label("sum", total, foot, right, "fit", late(summed)),
    ]
    main = space.panel(
        marks,
        pose.camera,
        shown=pose.space,
        axes=pose.axes,
        swept=np.array([pose.along, pose.across]),
        magnified=pose.magnified,
    )
    named = (
        scatter.point_labels(OBSERVATIONS, pose.points * pose.coordinates) if space.has_axes else []
    )
    side = scatter.panel(
        beta,
        *named,
        shown=pose.points,
        fit=pose.candidate,
        residuals=pose.candidate,
        enlarged=1 - pose.aside,
    )
    numbers = line.numbers(beta)
    if space.has_axes:
        rows = [
            Row(0, "$y$", "y", pose.y, like="fitted"),
            *(
                Row(1 + row, space.words.columns[term], f"{term}_column", grown * pose.axes)
                for row, (term, grown) in enumerate(zip(line.terms, columns, strict=False))
            ),
            Row(1, "$Xβ$", "fitted", guessing),
            Row(1, "$ŷ$", "fitted", late(pose.found)),
            Row(2, "$r$", "residual", pose.residual, like="fitted"),
        ]
    else:
        rows = [
            Row(row, space.words.coefficient(term), term, pose.candidate)
            for row, term in enumerate(line.terms)
        ]
    below = rows[-1].row + 1
    rows += [
        Row(below, "distance to $y$", "distance", pose.candidate),
        Row(below + 1, "squared", "loss", pose.candidate),
    ]
    flight = space.gathering(scatter, pose.flown, min(1.0, 8 * pose.flown) * pose.coordinates)
    return Picture(line, numbers, [main, side, readouts.panel(numbers, *rows)], [flight])
