"""Reading residuals: the same dots travel through the plots that check a fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from geometry import Data, InputError, LineFit
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, late, move, pause, step
from scenes.stage.digits import SHARE, Digits
from scenes.stage.frame import Numbers
from scenes.stage.page import MAIN, SIDE
from scenes.stage.panels.passage import Passage
from scenes.stage.panels.quarters import QUARTERS
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.residual_views import (
    AGAINST_FITTED,
    AGAINST_X,
    DATA,
    HISTOGRAM,
    QUANTILES,
    ResidualViews,
)
from scenes.stage.text import Text, text
from scenes.stage.wording import Wording

FEWEST_ROWS = 5
PLACES = {"low": "at the left", "middle": "in the middle", "high": "at the right"}


@dataclass(frozen=True)
class Pose:
    """Which plot the dots are in, and how far each part has appeared, from 0 to 1."""

    view: float = DATA
    points: float = 0
    fit: float = 0
    stems: float = 0
    aside: float = 0
    smoothed: float = 0
    banded: float = 0
    measured: float = 1
    gathered: float = 0
    others: float = 0


class Diagnostics(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        fit = data.fit
        is_level = not data.predictors or (fit.r_squared or 0.0) < 1e-12
        if len(data.y) < FEWEST_ROWS or fit.is_exact or is_level:
            raise InputError(
                f"Residual plots need at least {FEWEST_ROWS} rows, fitted values that vary, and a "
                'fit that is not exact. Try --data mpg --formula "mpg ~ weight".'
            )
        line = LineFit.of_one_coefficient(data)
        views, words = ResidualViews(line), Wording(line)
        numbers = measured(views)
        # Everything in the units of y is read to a tenth of a typical residual or better.
        digits = Digits.resolving(fit.rmse / 10, float(abs(fit.residual).max()))
        is_chosen = len(data.predictors) > 1 and data.focus is None
        return Storyboard(
            "Reading the residuals",
            words.data_line,
            partial(draw, views, Readouts([numbers]), numbers, digits),
            Pose(),
            steps(views, words, digits),
            [f"The plots against x feature {words.predictor}; --focus picks another."] * is_chosen,
        )


def measured(views: ResidualViews) -> Numbers:
    fit = views.line.data.fit
    _, means, spreads = views.trends[AGAINST_FITTED].landmarks
    return {
        **views.line.numbers(views.line.fit.beta),
        **{f"mean_{place}": mean for place, mean in zip(PLACES, means, strict=True)},
        **{f"spread_{place}": spread for place, spread in zip(PLACES, spreads, strict=True)},
        "r_squared": fit.r_squared,
        "rmse": fit.rmse,
        "highest": fit.residual.max(),
        "lowest": fit.residual.min(),
        "tail": views.tail.residual,
        "tail_if_normal": views.tail.expected,
    }


def steps(views: ResidualViews, say: Wording, digits: Digits) -> Iterator[Step]:
    line, r = views.line, views.line.data.fit.residual
    _, means, spreads = views.trends[AGAINST_FITTED].landmarks
    is_plain, is_falling = line.kind == "plain", bool(line.fit.beta[-1] < 0)
    yield step(
        "fit",
        "Each residual $r$ is a point's height above the fitted line, or its depth below.",
        move(1.0, points=1),
        move(1.0, fit=1),
        move(1.2, stems=1),
        notes="Least squares always returns a line and a score. To learn whether the line suits "
        "the data, look at what it leaves over: the residuals.",
    )
    yield step(
        "flatten",
        say("Tip the line flat: the residuals remain, plotted against {name}.", name=say.predictor),
        move(0.8, aside=1),
        move(3.0, view=AGAINST_X),
        notes="Subtract the line from every point. With the trend gone, the misses fill the plot, "
        "and a sound model leaves a level, shapeless cloud around zero.",
    )
    effect = "the slope is negative, so the plot is mirrored"
    effect = effect if is_falling else "with one predictor, only the axis changes"
    yield step(
        "fitted",
        text(
            "Place each dot at its fitted value $ŷ$: {effect}.",
            effect=effect if is_plain else "one plot, however many predictors there are",
        ),
        move(0.6, stems=0),
        move(3.0, view=AGAINST_FITTED),
        notes="Every dot keeps its height and only moves sideways. The fitted value sums up all "
        "the predictors, so this one plot serves any model.",
    )
    yield step(
        "bend",
        text(
            "Look for a bend: from left to right, the local mean is {a}, then {b}, then {c}.",
            **dict(zip("abc", map(digits, means), strict=True)),
        ),
        move(1.4, smoothed=1),
        pause(2.0),
        notes="This curve is a local average of the residuals. If the model has the right shape, "
        "it stays near zero. It is least certain at the ends, where the points are few.",
    )
    yield step(
        "spread",
        text(
            "Look for a fan: the spread is {low} at the left and {high} at the right{where}.",
            low=digits(spreads[0]),
            high=digits(spreads[-1]),
            where=say(
                ", where {name} is {end}", name=say.predictor, end=("high", "low")[is_falling]
            )
            if is_plain
            else Text(),
        ),
        move(1.6, banded=1),
        pause(2.0),
        notes="The band reaches one local standard deviation to each side. The usual standard "
        "errors assume that it has the same width all the way along.",
    )
    yield step(
        "histogram",
        text(
            "Stack the dots and look for a lopsided shape: they run from {low} to {high}.",
            low=digits(r.min()),
            high=digits(r.max()),
        ),
        move(3.4, view=HISTOGRAM),
        pause(1.0),
        notes="Push the dots to the left, and they pile up into a histogram lying on its side. It "
        "shows skew and stray values, but it has forgotten where each dot came from, so it cannot "
        "show a bend or a fan.",
    )
    yield step(
        "quantiles",
        text(
            "If normal, the dots would follow the line: the marked one at {line}, not {seen}.",
            seen=digits(views.tail.residual),
            line=digits(views.tail.expected),
        ),
        move(3.4, view=QUANTILES),
        pause(1.0),
        notes="Now sort the dots, and place each where a normal sample would have its rank. This "
        "is the quantile quantile plot. The line passes through the quartiles, so a long tail "
        "peels away from it.",
    )
    yield step(
        "four-views",
        "Four views of one fit: look at them all before you trust its $R²$.",
        move(1.6, view=HISTOGRAM, measured=0),
        move(1.8, gathered=1),
        move(1.2, others=1),
        pause(1.5),
        notes="Here are the data with their line, the residuals against the fitted values and "
        "against the predictor, and their histogram. No single number holds what these show.",
    )


def draw(
    views: ResidualViews, readouts: Readouts, numbers: Numbers, digits: Digits, pose: Pose
) -> Picture:
    main = views.panel(
        "plot",
        MAIN,
        pose.view,
        shown=pose.points,
        size=1.7 - 0.6 * pose.gathered,
        fit=pose.fit,
        stems=pose.stems,
        smoothed=pose.smoothed,
        banded=pose.banded,
        explained=1,
    )
    side = views.panel("data", SIDE, DATA, shown=pose.aside, size=1 + 0.1 * pose.gathered)
    panels = [
        replace(main, destination=QUARTERS[3], travelled=pose.gathered),
        replace(side, destination=QUARTERS[0], travelled=pose.gathered),
        views.panel("fitted", QUARTERS[1], AGAINST_FITTED, shown=pose.others, size=1.1),
        views.panel("predictor", QUARTERS[2], AGAINST_X, shown=pose.others, size=1.1),
        readouts.panel(numbers, *rows(views, digits, pose)),
    ]
    return Picture(views.line, numbers, panels, subject=pose)


def rows(views: ResidualViews, digits: Digits, pose: Pose) -> Iterator[Row]:
    at, row = Passage.through(views.plots, pose.view).presence, partial(Row, digits=digits)
    score = "$R²$" if views.line.has_intercept else "$R²$, uncentred"
    yield Row(0, score, "r_squared", pose.fit * pose.measured, digits=SHARE)
    yield row(1, "RMSE", "rmse", pose.fit * pose.measured)
    means = at(AGAINST_FITTED) * pose.smoothed * early(pose.banded)
    for index, (place, where) in enumerate(PLACES.items(), 2):
        yield row(index, f"mean {where}", f"mean_{place}", means)
        yield row(
            index, f"spread {where}", f"spread_{place}", at(AGAINST_FITTED) * late(pose.banded)
        )
    yield row(2, "highest $r$", "highest", at(HISTOGRAM) * late(pose.measured))
    yield row(3, "lowest $r$", "lowest", at(HISTOGRAM) * late(pose.measured))
    yield row(2, "marked $r$", "tail", at(QUANTILES))
    yield row(3, "if normal", "tail_if_normal", at(QUANTILES))
