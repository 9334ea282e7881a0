"""A model is judged on rows that it has not seen, and even that can mislead."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from geometry import Data
from geometry.design import Model, load
from geometry.held_out import HeldOut as Trial
from geometry.held_out import impossible_chances
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, move, pause, step, text
from scenes.stage.acts import enter, faded, in_turn, presence
from scenes.stage.digits import Digits
from scenes.stage.page import MAIN, SIDE, Place
from scenes.stage.panels.chances import Chances
from scenes.stage.panels.forecast import ERROR, Forecast, rivals
from scenes.stage.panels.readouts import FIXED_READOUTS, Row
from scenes.stage.panels.split import Errors, Split
from scenes.stage.text import Text
from scenes.stage.wording import counted, data_line

KM_PER_LITRE = 0.425
SCORE = Digits(2)
# A smaller rise in held-out error cannot be seen on the plot.
CLEAR_RISE = 1.1


@dataclass(frozen=True)
class Pose:
    """How many columns follow the first, and how far each part has appeared, from 0 to 1."""

    act: float = -0.5
    stage: float = 0
    parted: float = 0
    aside: float = 0
    trained: float = 0
    scored: float = 0
    noisy: float = 0
    enlarged: float = 0
    line: float = 0
    later: float = 0
    missed: float = 0
    own_mean: float = 0
    training_mean: float = 0
    leaked: float = 0
    chance: float = 0
    flagged: float = 0


class HeldOut(StagedScene):
    data = "missions"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        trial, cars = Trial.with_noise(data), later_cars()
        binary = data if any(impossible_chances(data)) else load("mpg", "I(mpg >= 23) ~ weight")
        acts = [
            partial(draw_split, trial, Split(trial), Errors(trial)),
            partial(draw_forecast, Forecast(cars, ["before 1980", "1980 and later"])),
            partial(draw_chances, Chances(binary)),
        ]
        return Storyboard(
            "Judge a model on rows it has not seen",
            data_line(data),
            partial(in_turn, acts),
            Pose(),
            [*overfitting(trial), *forecasting(cars), leaving_bounds(binary)],
            notices(trial, binary),
        )


def later_cars() -> Trial:
    """The extra column is the outcome itself, in other units and rounded."""
    cars = load("mpg", "mpg ~ weight + model_year")
    assert isinstance(cars, Model)
    leak = np.round(KM_PER_LITRE * cars.y)[:, None]
    return Trial.of(cars.refit("mpg ~ weight"), cars.columns["model_year"] < 80, leak)


def notices(trial: Trial, binary: Data) -> Iterator[str]:
    data = trial.data
    yield (
        f"Training on {trial.is_training.sum():,} of {len(data.y):,} rows, drawn at random, and "
        f"adding {counted(trial.extra.shape[1], 'column')} of noise."
    )
    if isinstance(data, Model) and not trial.used_training_centres:
        yield "The training rows' knots or levels miss other rows, so the whole table's are used."
    yield "The steps later, baseline and leak show the mpg table."
    if binary is not data:
        yield "So does binary, which needs a 0/1 response with fitted values outside 0 to 1."


def overfitting(trial: Trial) -> Iterator[Step]:
    own, last, digits = trial.model_stage, trial.held.last, error_digits(trial)

    def say(template: str, stage: int) -> Text:
        fitted, held = (digits(rows.rmse(stage)) for rows in (trial.training, trial.held))
        return text(template, fitted=fitted, held=held, count=counted(last - own, "column"))

    rise = trial.held.rmse(last) / (trial.held.rmse(own) or 1.0)
    noisy = data_line(trial.data, "with simulated noise")
    yield step(
        "split",
        "Hold some rows out at random: nothing is learnt from them, not even a centre."
        if trial.used_training_centres
        else "Hold some rows out at random: the fit will never see them.",
        enter(0),
        pause(1.0),
        move(2.6, parted=1),
        notes="Each dot is one row's outcome. Coefficients, centres and scales must all come from "
        "the training rows, so that the others can stand in for the future.",
    )
    yield step(
        "score",
        say("Fit on the training rows alone: the RMSE is {fitted} there and {held} held out.", own),
        move(1.0, aside=1),
        move(0.8, trained=1),
        move(0.8, scored=1),
        move(3.4 if own else 0.2, stage=own),
        notes="The model's columns enter one at a time. Least squares shortens only the misses on "
        "the left. Those on the right shrink only if what it learns is real.",
    )
    yield step(
        "noise",
        say("With {count} of noise, the RMSE is {fitted} in training and {held} held out.", last),
        move(0.6, noisy=1),
        move(5.4, stage=last),
        notes="Random columns let the fit chase the accidents of the training rows. The held-out "
        "rows have other accidents, so there the chase does harm, on average.",
        data_line=noisy,
    )
    yield step(
        "turn",
        "Training error can only fall, but held-out error turns up when the columns are noise."
        if rise > CLEAR_RISE
        else "Training error can only fall, but the held-out rows gain nothing from the noise."
        if rise >= 1
        else "Training error can only fall; that held-out error did not rise here is luck.",
        move(1.8, enlarged=1),
        notes="Training error always votes for the largest model. Held-out error can vote against "
        "it, though it is an estimate, and another split would give another curve.",
        data_line=noisy,
    )


def forecasting(cars: Trial) -> Iterator[Step]:
    own = cars.model_stage
    say = partial(
        text,
        score=SCORE(cars.r_squared(own)),
        leaky=SCORE(cars.r_squared(own + 1)),
        line=ERROR(cars.held.rmse(own)),
        mean=ERROR(cars.training_mean_rmse),
    )
    by_year = data_line(cars.data, f"trained on the {cars.is_training.sum()} cars before 1980")
    yield step(
        "later",
        say("Tested on later cars, the line does worse than their own mean: $R²$ is {score}."),
        enter(1),
        move(1.0, line=1),
        move(1.2, later=1),
        move(1.2, missed=1),
        move(1.2, own_mean=1),
        notes="Now split by time. Cars became more efficient, so the old line runs too low. R "
        "squared sets it against the later cars' own mean, and comes out negative.",
        data_line=by_year,
    )
    yield step(
        "baseline",
        say("Yet its RMSE of {line} beats the {mean} of the only mean that was known in advance."),
        pause(0.6),
        move(1.4, training_mean=1),
        notes="The rival that we could really have used is the training mean, and the line beats "
        "it clearly. Report errors in the outcome's units, beside such a baseline.",
        data_line=by_year,
    )
    yield step(
        "leak",
        say(
            "Add km per litre, which is the outcome in disguise, and even held-out $R²$ is {leaky}."
        ),
        pause(0.6),
        move(3.0, leaked=1),
        notes="This column is known only once the answer is. The held-out rows have it too, so no "
        "split can catch the leak. Ask when each column becomes known.",
        data_line=by_year + "  ·  with a column made from mpg: whole km per litre",
    )


def leaving_bounds(binary: Data) -> Step:
    return step(
        "binary",
        "For a 0/1 outcome the fit is a chance, yet the line leaves the interval from 0 to 1.",
        enter(2),
        pause(0.8),
        move(1.2, chance=1),
        move(1.2, flagged=1),
        notes="A last check needs no split: are the predictions possible at all? A sloping line "
        "must cross zero and one somewhere. Logistic regression stays between them.",
        data_line=data_line(binary),
    )


def error_digits(trial: Trial) -> Digits:
    largest = max(trial.held.rmse(0), trial.held.rmse(trial.held.last))
    return Digits.resolving(max(trial.held.rmse(trial.model_stage), largest / 1e5) / 100, largest)


def draw_split(trial: Trial, split: Split, errors: Errors, pose: Pose) -> Picture:
    stage, shown, digits = pose.stage, np.array([pose.trained, pose.scored]), error_digits(trial)
    numbers = {
        "columns": round(stage) + 1,
        "training_rmse": trial.training.rmse(stage),
        "held_out_rmse": trial.held.rmse(stage),
    }
    readouts = FIXED_READOUTS.panel(
        numbers,
        Row(0, "columns", "columns", pose.trained, digits=Digits(0)),
        Row(1, "training RMSE", "training_rmse", pose.trained, digits=digits),
        Row(2, "held-out RMSE", "held_out_rmse", pose.scored, digits=digits),
    )
    rows = split.panel(SIDE if pose.enlarged > 0.5 else MAIN, stage, pose.parted, shown)
    panels = [
        faded(
            replace(rows, destination=Place("body"), travelled=1 - pose.aside),
            presence(pose.enlarged) ** 3,
        ),
        faded(errors.panel(stage, shown, pose.noisy, pose.enlarged), pose.trained),
        faded(readouts, presence(pose.enlarged) ** 3),
    ]
    return Picture(None, numbers, panels, subject=(trial, pose))


def draw_forecast(forecast: Forecast, pose: Pose) -> Picture:
    cars = forecast.held_out
    stage, kept = cars.model_stage + pose.leaked, early(pose.leaked)
    numbers = {"held_out_rmse": cars.held.rmse(stage), "held_out_r_squared": cars.r_squared(stage)}
    means = pose.own_mean * kept, pose.training_mean * kept
    panels = [
        forecast.panel(pose.line, pose.later, pose.missed, means, pose.leaked),
        rivals(
            cars.training_mean_rmse,
            ("the line", cars.held.rmse(cars.model_stage), pose.missed),
            ("their own mean", cars.held_mean_rmse, pose.own_mean),
            ("training mean", cars.training_mean_rmse, pose.training_mean),
            ("with the leak", cars.held.rmse(stage), min(1.0, 4 * pose.leaked)),
        ),
        FIXED_READOUTS.panel(
            numbers,
            Row(0, "held-out RMSE", "held_out_rmse", pose.missed, digits=ERROR),
            Row(1, "held-out $R²$", "held_out_r_squared", pose.own_mean, digits=SCORE),
        ),
    ]
    return Picture(None, numbers, panels, subject=(cars, pose))


def draw_chances(chances: Chances, pose: Pose) -> Picture:
    numbers = dict(zip(("below_0", "above_1"), chances.counts, strict=True))
    panels = [chances.panel(pose.chance, pose.flagged)]
    return Picture(None, numbers, panels, subject=(chances.line.data, pose))
