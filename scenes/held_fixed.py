"""A coefficient is the slope of what the other columns leave of y, on what they leave of x."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data
from geometry.added_variable import AddedVariable
from geometry.arrays import angle_between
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
from scenes.stage.panels.formula_bar import formula_bar
from scenes.stage.panels.readouts import DEGREES, FIXED_READOUTS, Row
from scenes.stage.panels.taken_out import X_LEFT, Y_LEFT, TakenOut, told_apart


@dataclass(frozen=True)
class Pose:
    """How much of the other columns is out of x and of y, and how far each part has appeared."""

    camera: Camera
    out_of_x: float = 0
    out_of_y: float = 0
    plot: float = 0
    enlarged: float = 1
    arrows: float = 0
    other: float = 0
    whole: float = 0
    read: float = 0
    paired: float = 0
    alone: float = 0
    banded: float = 0
    causes: float = 0
    unseen: float = 0


class HeldFixed(StagedScene):
    data, formula = "mpg", "mpg ~ acceleration + horsepower"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        taken = TakenOut(AddedVariable.of(data))
        chosen = f"Showing the coefficient of {taken.x_name}; --focus picks another."
        return Storyboard(
            "Holding the other columns fixed",
            taken.data_line,
            partial(draw, taken),
            Pose(taken.basis.camera),
            steps(taken),
            [chosen] * (data.focus is None),
        )


def steps(taken: TakenOut) -> Iterator[Step]:
    alone, held = map(taken.signed, taken.slopes)
    say = partial(
        text,
        x=taken.x_name,
        y=taken.y_name,
        others=taken.others,
        alone=alone,
        held=held,
        x_left=X_LEFT,
        y_left=Y_LEFT,
    )
    yield step(
        "alone",
        say("On {x} alone, the slope of {y} is {alone}; in the full model it is {held}."),
        move(1.2, plot=1),
        move(0.8, read=1),
        notes="Here is the outcome against one predictor, with its simple slope. The multiple "
        "regression gives that same predictor a coefficient too, with the other columns held "
        "fixed. What does that mean?",
    )
    yield step(
        "arrows",
        say(
            "As arrows, that slope is the shadow of $y$ on $x$, which takes no account of {others}."
        ),
        move(1.2, enlarged=0),
        move(1.0, arrows=1),
        pause(1.0),
        move(1.4, other=1),
        notes="The simple slope says how many times x fits into the shadow of y. But whatever x "
        "shares with the other columns, here called z, is counted in that shadow too.",
    )
    yield step(
        "out-of-x",
        say("Take {others} out of $x$: what is left, {x_left}, is perpendicular to $z$."),
        pause(0.6),
        move(5.0, out_of_x=1),
        notes="Slide the tip of x along z until the two are perpendicular. What is left is the "
        "part of x that the other columns cannot predict. In the plot, each point slides "
        "sideways, and the line turns.",
    )
    yield step(
        "out-of-y",
        say(
            "Take {others} out of $y$ too: the slope stays, and the misses become the model's $r$."
        ),
        pause(0.6),
        move(4.4, out_of_y=1),
        notes="Do the same to y. It moves at right angles to what is left of x, so its shadow "
        "stays put. In the plot, the points close in on the line. This is the added variable plot.",
    )
    yield step(
        "same",
        say(
            "The full fit leaves the same $r$, and "
            "its coefficient of $x$ is exactly the slope of {y_left} on {x_left}."
        ),
        move(1.2, whole=1),
        pause(1.0),
        move(2.6, camera=taken.along_z),
        pause(1.6),
        move(2.2, camera=taken.basis.camera),
        notes="Here is the full fit: so much of x, and then so much of z. Look straight along z, "
        "and every move along it vanishes. The same amount of x is left, and the same residual. "
        "This is the theorem of Frisch, Waugh and Lovell.",
    )
    opposite = {str(alone)[0], str(held)[0]} == {"+", "−"}
    yield step(
        "compare",
        say(
            "The two slopes answer different questions"
            + ", and here even their signs differ" * opposite
            + "."
        ),
        move(0.8, arrows=0, read=0),
        move(1.4, paired=1),
        move(1.0, alone=1),
        notes="On the left, the simple slope compares all the rows, however else they differ. On "
        "the right, the coefficient uses only the variation that the other columns leave.",
    )
    yield step(
        "alike",
        say("Among rows that are alike in {others}, the model's line has slope {held}."),
        *(move(1.8, banded=count) for count in (1, 2)),
        notes="That is what held fixed means. Pick out rows that the other columns treat alike, "
        "and compare within each set. The model gives every set its own height and the same slope.",
    )
    yield step(
        "association",
        say("It is an association in these rows, and need not be the effect of changing {x}."),
        move(0.6, plot=0),
        move(1.0, causes=1),
        pause(0.8),
        move(1.2, unseen=1),
        notes="Nothing was really held still: we only did arithmetic on the columns we had. "
        "Anything left out may drive both x and y. To learn what an intervention would do takes "
        "an experiment, or assumptions that the fit cannot check.",
    )


def draw(taken: TakenOut, pose: Pose) -> Picture:
    added, out = taken.added, (pose.out_of_x, pose.out_of_y)
    numbers = {
        "out_of_x": pose.out_of_x,
        "out_of_y": pose.out_of_y,
        "simple_slope": added.slope(0, 0),
        "slope_shown": added.slope(*out),
        "coefficient": added.data.fit.beta[added.focus],
        "angle": angle_between(added.arrows(*out)[0], added.pair.columns[0]),
    }
    rows = [
        Row(0, "simple slope", "simple_slope", pose.read, digits=taken.digits),
        Row(1, "in the full model", "coefficient", pose.read, digits=taken.digits),
        Row(2, "slope in the plot", "slope_shown", pose.arrows, digits=taken.digits),
        Row(3, "angle to $z$", "angle", pose.arrows * pose.other, digits=DEGREES),
    ]
    names = text(
        "$x$: {x}     $z$: {z}     $y$: {y}", x=taken.x_name, y=taken.y_name, z=taken.others
    )
    apart = told_apart(pose.camera)
    arrows = partial(taken.arrows, *out, pose.camera, other=pose.other, whole=pose.whole)
    panels = [
        *([arrows(shown=pose.arrows)] if pose.arrows else []),
        taken.plot(*out, shown=pose.plot, enlarged=pose.enlarged, paired=pose.paired),
        formula_bar(
            (names, pose.arrows * late(apart)),
            (text("seen along $z$, the two fits are one"), early(apart)),
        ),
        FIXED_READOUTS.panel(numbers, *rows),
    ]
    if pose.alone:
        panels.append(taken.alone(pose.alone, pose.banded))
    if pose.causes:
        panels.append(taken.causes(pose.causes, pose.unseen))
    return Picture(None, numbers, panels, subject=added)
