"""The column space: everything that the columns of X can make."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from geometry import Data, LineFit
from geometry.arrays import Array, length
from scenes.stage import Camera, Picture, StagedScene, Step, Storyboard, move, pause, step, text
from scenes.stage.camera import UP
from scenes.stage.digits import number
from scenes.stage.frame import Numbers
from scenes.stage.panels.lattice import BESIDE, MAP, Lattice
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter
from scenes.stage.steps import Move
from scenes.stage.text import maths
from scenes.stage.tween import blend, early, late

# In arrows from the origin, counted towards ŷ.
ADDRESSES, TRIES = [(3, 1), (2, -1), (1, 2)], [(3.5, -0.5), (3.5, 1.5), (0.5, 1.5)]
W = maths("w", "w", "column")


@dataclass(frozen=True)
class Pose:
    """The candidate, the camera, and how far each part has appeared, from 0 to 1."""

    beta: Array
    camera: Camera
    swept: Array
    """The lowest and the highest place on the grid that the candidate has reached."""
    of_w: float = 0
    """The coefficient of the dependent column."""
    shown: float = 0
    axes: float = 1
    first_column: float = 0
    second_column: float = 0
    candidate: float = 0
    room: float = 0
    ruled: float = 0
    numbered: float = 0
    w: float = 0
    w_weighted: float = 0
    height: float = 0
    y: float = 0
    gap: float = 0


class Dependent(NamedTuple):
    """The column w: the β that makes it, and its own coefficient."""

    recipe: Array
    of_w: float


class ColumnSpace(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        space = Lattice(LineFit.of_one_coefficient(data))
        line, first = space.line, np.eye(len(space.arrows))[0]
        visited = [*(space.towards_fit(*place) for place in ADDRESSES + TRIES), line.fit.beta]
        readouts = Readouts(numbers_of(space, beta, 1.0) for beta in visited)
        notices = []
        if line.kind == "adjusted":
            notices.append(
                f"The column of {space.words.predictor} is drawn; --focus picks another."
            )
        if not line.is_plane:
            notices.append("One column is drawn, so the step that sweeps out a plane is left out.")
        return Storyboard(
            "The columns span a space",
            space.words.data_line,
            partial(draw, space, Scatter(line, visited), readouts),
            Pose(space.beta_of(first), space.first_camera, 0 * space.ends),
            steps(space),
            notices,
        )


def sweep(space: Lattice, axis: int, start: Array) -> list[Move]:
    """From a place out to one end of the grid along a column, then back across to the other."""
    own = np.arange(len(start)) == axis
    before = space.ends * (np.arange(len(start)) < axis)
    low, high = np.where(own, space.ends, start)
    out = np.where(own, [0 * low, high], before)

    def back(share: float) -> Array:
        return np.minimum(out, np.where(own, [blend(high, low, share), high], before))

    return [
        move(2.0, beta=space.beta_of(high), swept=out),
        move(2.6, beta=space.beta_of(low), swept=back),
    ]


def steps(space: Lattice) -> Iterator[Step]:
    line, say = space.line, space.words
    first, count = say.columns[line.terms[0]], len(line.terms)
    yield step(
        "column",
        say(
            "The column {first} has one entry for each observation: it is an arrow in {space}.",
            first=first,
        ),
        move(0.8, shown=1),
        move(1.4, first_column=1),
        notes="Give each observation an axis of its own. A column of the design matrix has one "
        "number for each of them, so the whole column is a single arrow.",
    )
    meaning = "a level line" if line.has_intercept else "a line through zero"
    yield step(
        "multiples",
        say(
            "The multiples of {first} fill a line; in the plot, each one is {meaning}.",
            first=first,
            meaning=meaning,
        ),
        move(1.4, candidate=1),
        *sweep(space, 0, np.zeros(count)),
        move(1.4, beta=space.towards_fit(2, 0)),
        notes="Stretch the arrow, shrink it, or turn it round. Each multiple is one set of "
        "predictions, and together they fill a line through the origin.",
    )
    if line.is_plane:
        yield step(
            "plane",
            say("The column {x} points off that line, and its multiples sweep it into a plane."),
            move(1.4, second_column=1, room=1),
            *sweep(space, 1, space.place_of(space.towards_fit(2, 0))),
            move(1.4, beta=space.towards_fit(2, 1), ruled=1),
            notes="Adding some of the second column carries the whole line sideways, and tilts "
            "the line in the plot. Everything that we can reach is the column space.",
        )
    yield step(
        "address",
        say("Each $β$ is an address on the grid: go $β₀$ along $𝟏$, then $β₁$ along {x}.")
        if line.is_plane
        else say("Each $β$ is an address on that line: how far to go along {first}.", first=first),
        move(2.4, camera=MAP, axes=0, room=1, ruled=1),
        move(1.0, numbered=1),
        *(m for at in ADDRESSES for m in (move(1.4, beta=space.towards_fit(*at)), pause(0.8))),
        notes="Lay the column space down like a map. The coefficients say how far to go along "
        "each column, and every point has exactly one address.",
    )
    yield step(
        "dependent",
        say(
            "A new column {w} lies in the {floor} already: it reaches nothing new.",
            w=space.w_spelt_out,
        ),
        move(1.6, w=1),
        notes="Make up one more column out of those that we have. It cannot lead anywhere new. "
        "The dimension of the space is the rank of X, not its number of columns.",
    )
    yield step(
        "many-addresses",
        text("With {w}, one point has many addresses: $β$ changes, but $Xβ$ stays put.", w=W),
        move(0.8, w_weighted=1),
        move(2.4, of_w=2),
        pause(0.8),
        move(1.6, of_w=1),
        notes="Take more of the new column and make up for it with the others. The predictions "
        "do not move, so no data could choose between these coefficients.",
    )
    is_exact = line.fit.is_exact
    yield step(
        "outcome",
        say("The outcome $y$ is an arrow too, and here it lies in the {floor}.")
        if is_exact
        else say("The outcome $y$ is an arrow too, and it points out of the {floor}."),
        move(1.4, of_w=0, beta=space.towards_fit(*TRIES[0])),
        move(2.4, camera=BESIDE, height=1, numbered=0, w=0, w_weighted=0),
        move(1.4, y=1),
        notes="Put the spare column away. The observed outcomes make one more arrow in the same "
        "space, but nothing obliges that arrow to be a combination of the columns.",
    )
    yield step(
        "no-solution",
        "So, unusually, $Xβ = y$ has a solution: one line passes through every point."
        if is_exact
        else text(
            "$Xβ = y$ has no solution: even the nearest $Xβ$ is {distance} away.",
            distance=number(length(line.fit.residual)),
        ),
        move(0.8, gap=1),
        *(move(1.6, beta=space.towards_fit(*at)) for at in TRIES[1:]),
        move(1.8, beta=line.fit.beta),
        notes="X beta equals y can be solved only when y is in the column space. Otherwise every "
        "address leaves a gap, and least squares settles for the shortest one.",
    )


def numbers_of(space: Lattice, beta: Array, of_w: float) -> Numbers:
    names = [f"{term}_amount" for term in (*space.line.terms, "w")]
    numbers = space.line.numbers(beta) | dict(zip(names, space.amounts(beta, of_w), strict=True))
    if space.has_axes:
        numbers["w_column"] = space.line.fit.space.X @ space.w_weights
    return numbers


def draw(space: Lattice, scatter: Scatter, readouts: Readouts, pose: Pose) -> Picture:
    line, beta, foot = space.line, pose.beta, space.at(pose.beta)
    grown = [pose.first_column, pose.second_column][: len(beta)]
    named = pose.candidate * early(pose.numbered)
    marks = [
        *space.entries(pose.first_column**4 * early(pose.candidate)),
        *space.grid(pose.swept, pose.ruled),
        space.sweeper(pose.swept, beta, 1 - pose.ruled * line.is_plane),
        space.name(late(pose.ruled) * early(pose.numbered)),
        *space.numbering(late(pose.numbered)),
        *space.route(beta, pose.of_w, pose.numbered),
        space.arrow("candidate", space.origin, foot, "fit", pose.candidate),
        *space.columns(space.origin, grown),
        *space.w_arrow(pose.w),
        space.point("candidate", foot, "fit", pose.candidate**4),
        space.drop(pose.y**4, pose.y**8 * (1 - pose.gap)),
        space.gap(beta, pose.gap),
        *space.y_arrow(pose.y, 1),
        space.label("candidate", "$Xβ$", foot, pose.camera.axes[0] - UP, "fit", named),
        *space.address(beta, pose.of_w, pose.w_weighted, late(pose.numbered)),
    ]
    main = space.view(
        marks,
        pose.camera,
        shown=pose.shown,
        axes=pose.axes,
        reach=pose.candidate,
        room=pose.room,
        numbered=pose.numbered,
        height=pose.height,
    )
    side = scatter.panel(
        beta,
        *scatter.predictions(beta, pose.candidate * (1 - pose.y)),
        shown=pose.candidate,
        fit=pose.candidate,
        residuals=pose.gap,
        observed=pose.y,
    )
    top = 2 * space.has_axes
    rows = [
        Row(top + row, space.words.coefficient(term), f"{term}_amount", pose.candidate * grown[row])
        for row, term in enumerate(line.terms)
    ]
    rows += [
        Row(top + 2, text("amount of {w}", w=W), "w_amount", pose.w_weighted),
        Row(top + 2, "distance to $y$", "distance", pose.gap),
    ]
    if space.has_axes:
        # The first row lists the newest arrow.
        after = [*grown[1:], pose.w + pose.height]
        rows += [
            Row(0, space.words.columns[term], f"{term}_column", late(own) * early(later), "fitted")
            for term, own, later in zip(line.terms, grown, after, strict=True)
        ]
        rows += [
            Row(1, "$Xβ$", "fitted", pose.candidate),
            Row(0, W, "w_column", late(pose.w), like="fitted"),
            Row(0, "$y$", "y", late(pose.y), like="fitted"),
        ]
    numbers = numbers_of(space, beta, pose.of_w)
    panels = [main, side, readouts.panel(numbers, *rows)]
    return Picture(line, numbers, panels, subject=Dependent(space.w_weights, pose.of_w))
