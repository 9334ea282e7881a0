"""R² is the squared cosine of the angle between y and the plane, seen from the mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from geometry import Data, InputError, LineFit
from geometry.arrays import Array
from geometry.decomposition import Misses
from scenes.stage import Camera, Picture, StagedScene, Step, Storyboard, move, pause, step, text
from scenes.stage.digits import SHARE
from scenes.stage.page import Place
from scenes.stage.panels.error_bars import ErrorBars
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scatter import Scatter
from scenes.stage.panels.triangle import SIDES, Triangle, squared_name
from scenes.stage.shapes import Box
from scenes.stage.tween import early, late

LEFT, RIGHT = Place("main", Box(0, 0, 0.57, 1)), Place("main", Box(0.6, 0.04, 1, 0.86))


@dataclass(frozen=True)
class Pose:
    """The line that is tried, the camera, and how far each part has appeared, from 0 to 1."""

    tried: Array
    camera: Camera
    shown: float = 0
    candidate: float = 0
    mean: float = 0
    plane: float = 0
    found: float = 0
    left_origin: float = 0
    close: float = 0
    sides: float = 0
    squared: float = 0
    angle: float = 0
    altered: float = 0
    times: float = 1
    """What the residuals are multiplied by."""
    headroom: float = 1
    widened: float = 0
    aside: float = 0
    bars: float = 0


class Altered(NamedTuple):
    line: LineFit
    times: float


class RSquared(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        line, fit = LineFit.of_whole(data), data.fit
        if fit.is_exact or not line.has_slope or (fit.r_squared or 0) < 1e-12:
            raise InputError(
                "R² needs a triangle here: a predictor that explains some of the outcome, but "
                "not all of it. Give data with scatter, and a formula such as 'mpg ~ weight'."
            )
        space = Triangle(line)
        line = space.line
        misses = Misses.of_baseline(fit)
        guess = space.baseline - misses.rmse * space.one
        visited = [guess, space.baseline, line.fit.beta]
        scatter = Scatter(line, visited)
        scatter = scatter.with_room_for(scatter.heights_with_residuals_times(space.longer))
        bars = ErrorBars(line.has_intercept, misses, Misses.of_fit(fit))
        uncentred = "With no intercept, R² is the uncentred kind: it is measured from 0."
        return Storyboard(
            "$R²$ is a squared cosine",
            space.words.data_line + "  ·  uncentred" * (not line.has_intercept),
            partial(draw, space, scatter, bars, Readouts(map(line.numbers, visited))),
            Pose(guess, space.first_camera),
            steps(space, guess, bars),
            [uncentred] * (not line.has_intercept),
        )


def steps(space: Triangle, guess: Array, bars: ErrorBars) -> Iterator[Step]:
    line, say, parts = space.line, space.words, space.parts
    corner, baseline = ("$ȳ𝟏$", "the mean alone") if line.has_intercept else ("0", "predicting 0")
    overshoot = space.baseline + 0.7 * (space.baseline - guess)
    yield step(
        "mean",
        text("The mean is a projection: of all multiples of $𝟏$, the nearest to $y$ is $ȳ𝟏$.")
        if line.has_intercept
        else "With no intercept, the fit to beat is not the mean but a prediction of 0.",
        move(1.0, shown=1),
        move(0.8, candidate=1),
        *[move(2.0, tried=overshoot), move(1.4, tried=space.baseline)] * line.has_intercept,
        move(0.8, mean=1),
        notes="Start with a model that ignores every predictor. With an intercept, its best "
        "choice is the mean: the projection of y onto the column of ones. That is the fit to beat.",
    )
    yield step(
        "fit",
        say("The {floor} comes nearer to $y$: tilt the line, and the fit slides to $ŷ$."),
        move(1.8, plane=1, camera=space.second_camera),
        move(2.4, tried=line.fit.beta),
        move(0.8, found=1),
        notes="Let the predictors in. The prediction leaves the baseline and moves across the "
        "column space until it is directly under y.",
    )
    yield step(
        "triangle",
        f"Seen from {corner}, the total splits at a right angle into explained and residual.",
        move(0.8, left_origin=1),
        move(2.6, close=1, camera=space.camera),
        move(1.6, sides=1),
        notes="Move in. The long side is all the variation in y. One short side is the part that "
        "the model follows, and the other is the part that it misses.",
    )
    yield step(
        "squares",
        text(
            "By Pythagoras, the sums of squares add up: {total} = {explained} + {residual}.",
            **{name: squared_name(name) for name in SIDES},
        ),
        move(2.6, camera=space.face_on, squared=1),
        pause(1.0),
        notes="A sum of squares is a squared length. Face the triangle and build a square on each "
        "side: the two smaller areas make up the largest.",
    )
    yield step(
        "cosine",
        text(
            "$R²$ is the explained share of the total, and so it is cos$²θ$: here {share}.",
            share=SHARE(parts.r_squared),
        ),
        move(2.2, camera=space.camera, squared=0),
        move(1.4, angle=1),
        notes="Explained over total is the adjacent side over the hypotenuse, squared. So R "
        "squared measures an angle: how closely y leans to the column space, seen from here.",
    )
    yield step(
        "stretch",
        "Stretch the residuals: $ŷ$ stays where it is, $θ$ opens and $R²$ falls.",
        move(1.4, altered=1, headroom=space.longer, widened=1),
        move(3.0, times=space.longer),
        notes="These are no longer the real data. Every residual grows by the same factor. The "
        "fitted line is exactly the same, and yet R squared drops.",
        data_line=say.data_line + "  ·  altered data",
    )
    yield step(
        "shrink",
        say("Shrink them: the closer $y$ leans to the {floor}, the nearer $R²$ is to 1."),
        move(1.8, times=1, headroom=1, widened=0),
        move(2.6, times=space.shorter),
        move(1.0, headroom=space.shorter),
        notes="Now the points hug the line and the angle closes. R squared tells us how tight "
        "the scatter is, not how steep the line is, nor whether the model is right.",
        data_line=say.data_line + "  ·  altered data",
    )
    yield step(
        "errors",
        say(
            "In the units of {response}, RMSE falls from {before} with {baseline} to {after}.",
            before=bars.digits(bars.numbers["baseline_rmse"]),
            after=bars.digits(bars.numbers["fit_rmse"]),
            baseline=baseline,
        ),
        move(1.4, times=1, headroom=1),
        move(1.4, altered=0, aside=1),
        pause(0.2),
        move(1.6, bars=1),
        notes="Back to the real data. Divide the total and the residual sides by the root of n, "
        "and you have the two root mean squared errors. On the same rows, the lower that error, "
        "the higher R squared. The mean absolute error gives large misses less weight.",
    )


def draw(
    space: Triangle, scatter: Scatter, bars: ErrorBars, readouts: Readouts, pose: Pose
) -> Picture:
    line, beta, foot = space.line, pose.tried, space.at(pose.tried)
    space, far = space.with_residual_times(pose.times), 1 - pose.left_origin
    trying = pose.candidate * (1 - pose.sides)
    marks = [
        *space.from_origin(pose.shown * far, [1, pose.plane]),
        space.gap(space.baseline, pose.mean * pose.plane * (1 - pose.sides), "y", "total"),
        space.gap(beta, trying),
        space.square_at_mean(pose.mean * early(pose.plane)),
        *space.way_from_mean(beta, trying * pose.plane, pose.found),
        *space.sides(pose.sides, pose.squared),
        *space.theta(pose.angle),
        space.point("candidate", foot, "fit", trying),
        *space.corners(pose.shown, pose.mean, pose.found),
    ]
    main = space.view(
        marks,
        pose.camera,
        shown=pose.shown,
        plane=pose.plane,
        close=pose.close,
        headroom=pose.headroom,
        squared=pose.squared,
        aside=pose.aside,
    )
    baseline = text("$ȳ$" if line.has_intercept else "0").coloured("ink")
    side = scatter.with_heights(scatter.heights_with_residuals_times(pose.times)).panel(
        beta,
        *scatter.other_line(space.baseline, baseline, pose.plane),
        shown=pose.shown,
        fit=pose.candidate,
        residuals=pose.candidate,
        widened=pose.widened,
    )

    of_line, parts = line.numbers(beta), space.parts
    numbers = {key: of_line[key] for key in ("beta", "Xt_r", *line.terms)} | bars.numbers
    numbers |= {f"{name}_squares": getattr(parts, name) for name in SIDES}
    numbers |= {"r_squared": parts.r_squared, "angle": parts.angle, "times": pose.times}
    numbers["loss"] = line.fit.loss(beta) if pose.times == 1 else parts.residual
    before = pose.candidate * early(pose.sides)
    rows = [
        Row(j, space.words.coefficient(term), term, before) for j, term in enumerate(line.terms)
    ]
    rows += [
        Row(2, "squared distance", "loss", before, digits=space.digits),
        *(
            Row(j, squared_name(name), f"{name}_squares", late(pose.sides), digits=space.digits)
            for j, name in enumerate(SIDES)
        ),
        Row(3, "$R²$ = cos$²θ$", "r_squared", late(pose.angle), digits=SHARE),
        Row(4, "altered: $r$ ×", "times", pose.altered, digits=space.factor_digits),
    ]
    panels = [
        replace(main, destination=LEFT, travelled=pose.aside),
        side,
        readouts.panel(numbers, *rows),
        bars.panel(RIGHT, pose.bars),
    ]
    return Picture(
        line if pose.times == 1 else None, numbers, panels, [], Altered(line, pose.times)
    )
