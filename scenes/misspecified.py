"""When the columns are wrong, the projection is still perfect and the model still poor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data, InputError
from geometry.arrays import Array
from geometry.codes import Coded
from geometry.curves import Curves
from geometry.design import load
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, late, move, pause, step
from scenes.stage.digits import SHARE, Digits
from scenes.stage.frame import Numbers
from scenes.stage.panels.code_plot import CodePlot
from scenes.stage.panels.curve_plots import CurvePlots
from scenes.stage.panels.quartet import anscombe, quartet
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.widening import Widening
from scenes.stage.text import Text, as_text, text
from scenes.stage.tween import blend
from scenes.stage.wording import Wording, counted

RATIO = Digits(1)
CLEAR_FAN = 1.5


@dataclass(frozen=True)
class Pose:
    """The levels' codes, and how far each part has appeared or changed, from 0 to 1."""

    codes: Array
    residuals: float = 0
    data: float = 0
    smoothed: float = 0
    aside: float = 0
    space: float = 0
    pointed: float = 0
    swept: float = 0
    squared: float = 0
    landed: float = 0
    splined: float = 0
    banded: float = 0
    logged: float = 0
    groups: float = 0
    tried: float = 0
    """How many of the numberings have been scored."""
    freed: float = 0
    lines: float = 0
    stories: float = 0


class Misspecified(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        curves, coded, notices = subjects(data)
        words = Wording(curves.line)
        square = text("$x²$") if words.predictor == text("$x$") else words.predictor + "²"
        space, groups = Widening(curves.legs, square, words("{space}")), CodePlot(coded)
        return Storyboard(
            "When the columns are wrong",
            words.data_line,
            partial(draw, CurvePlots(curves), space, groups, Readouts([curves.part_way(0)])),
            Pose(coded.numberings[0]),
            [*curve_steps(curves, words, square), *code_steps(groups), last_step()],
            notices,
        )


def subjects(data: Data) -> tuple[Curves, Coded, list[str]]:
    """A part of the lesson that the user's model cannot teach falls back on the cars."""
    own_curves, own_codes = Curves.of(data), Coded.of(data)
    if not (own_curves or own_codes):
        raise InputError(
            "This scene needs an inexact fit with a predictor whose square is a new column, or a "
            'category of 3 to 6 levels. Try --data mpg --formula "mpg ~ weight".'
        )
    curves = own_curves or Curves.of(load("mpg"))
    coded = own_codes or Coded.of(load("mpg", "mpg ~ origin"))
    assert curves and coded
    is_chosen = len(curves.line.data.predictors) > 1 and data.focus is None
    notices = {
        "No square can be added to this model, so the curves are of mpg ~ weight.": not own_curves,
        "With no category of 3 to 6 levels, the steps on codes use mpg ~ origin.": not own_codes,
        f"The curves are in {Wording(curves.line).predictor}; --focus picks another.": is_chosen,
        "Left out the log step: it needs a positive, unlogged y with spread.": not takes_log(
            curves
        ),
    }
    return curves, coded, [notice for notice, applies in notices.items() if applies]


def takes_log(curves: Curves) -> bool:
    is_log = re.match(r"(np\.)?log\w*\(", curves.line.data.response)
    has_fans = curves.logged and curves.logged.trend.fan and curves.squared.trend.fan
    return bool(has_fans and not is_log)


def bend_digits(curves: Curves) -> Digits:
    rmse = curves.straight.fit.rmse
    return Digits.resolving(rmse / 10, rmse)


def curve_steps(curves: Curves, say: Wording, square: Text) -> Iterator[Step]:
    before, after = curves.straight, curves.squared
    widened = say.data_line + text("  ·  with {square} added", square=square)
    yield step(
        "bend",
        say(
            "The residuals {verb}: from lowest to highest, their local mean moves {size}.",
            verb="bend" if curves.is_bent else "show no clear parabola",
            size=bend_digits(curves)(before.trend.bend),
        ),
        move(1.0, residuals=1, data=1),
        move(1.4, smoothed=1),
        notes="If the model had the right shape, the residuals would scatter around zero all the "
        "way along. A bend in their local mean is signal that the fit has missed.",
    )
    yield step(
        "outside",
        "Yet $r$ is perpendicular to the column space: the missed signal lies outside."
        if curves.is_bent
        else "As ever, $r$ is perpendicular to the column space; any bend would lie outside it.",
        move(0.6, data=0),
        move(1.2, aside=1),
        move(1.0, space=1),
        pause(2.0),
        move(2.4, pointed=1),
        notes="The right angle holds for every least squares fit, good or bad. It says only that "
        "nothing more can be had from these columns. A curve points in a direction that they lack.",
    )
    yield step(
        "square",
        say(
            "Add {square} as a column: the space grows, $y$ drops further, and the bend goes."
            if curves.is_bent and after.trend.bend < before.trend.bend / 3
            else "Add {square} as a column: the space grows, and $y$ drops as far as it can.",
            square=square,
        ),
        move(1.8, swept=1),
        move(2.6, squared=1),
        move(0.6, landed=1),
        notes="One more column adds one more direction. The old fit is still available, so the "
        "closest point can only come closer. Watch the residual plot as the fit slides there.",
        data_line=widened,
    )
    yield step(
        "linear",
        "A parabola is still linear in $β$, and so is a spline: weighted sums of fixed columns."
        if curves.takes_spline
        else "A parabola is still linear in $β$: it is a weighted sum of fixed columns.",
        move(0.6, space=0),
        move(1.0, data=1),
        pause(1.6),
        *[move(1.4, splined=1)] * curves.takes_spline,
        notes="Linear means linear in the coefficients. The columns may be any fixed functions of "
        "the data, such as a square, or the smooth bumps of a spline.",
        data_line=widened,
    )
    if curves.logged and takes_log(curves):
        fan, eased = after.trend.fan or 1, curves.logged.trend.fan or 1
        yield step(
            "log",
            say(
                "The fan stays, {fan} times as wide at one end, and eases to {eased} for log $y$."
                if fan > max(CLEAR_FAN, 1.2 * eased)
                else "The spread differs {fan}-fold from end to end, and {eased}-fold for log $y$.",
                fan=RATIO(fan),
                eased=RATIO(eased),
            ),
            move(0.6, data=0),
            move(1.2, aside=0, splined=0),
            move(1.0, data=1, banded=1),
            pause(1.2),
            move(2.2, logged=1),
            notes="New columns change the mean, and do not model the spread. Where errors grow in "
            "proportion to the outcome, taking its logarithm evens them out.",
            data_line=widened + text(", then log $y$"),
        )


def code_steps(groups: CodePlot) -> Iterator[Step]:
    coded = groups.coded
    first, *others = coded.numberings
    model = groups.response + " ~ " + groups.name + "  ·  " + counted(len(coded.y), "observation")
    yield step(
        "code",
        text(
            "Use a code for {name} as a number, and the fit depends on its order.", name=groups.name
        ),
        move(0.6, data=0, residuals=0),
        move(1.0, groups=1),
        move(0.8, tried=1),
        *(
            each
            for count, codes in enumerate(others, 2)
            for each in (move(1.8, codes=codes), move(0.8, tried=count))
        ),
        notes="Numbering the levels claims that they have an order and equal steps between them. "
        "The data are the same each time, and only the arbitrary labels change.",
        data_line=model,
    )
    yield step(
        "categories",
        text(
            "As categories, each level gets its own mean, in any order: $R²$ is {score}.",
            score=SHARE(coded.r_squared(coded.means)),
        ),
        move(2.0, freed=1),
        pause(0.6),
        move(1.8, codes=first),
        notes="With an indicator column for each level, the space holds every possible numbering "
        "at once. So no numbering can fit better, and the order no longer matters.",
        data_line=model,
    )


def last_step() -> Step:
    return step(
        "anscombe",
        "The same line and the same $R²$, and four different stories: always look.",
        move(0.6, groups=0),
        move(1.0, lines=1),
        pause(1.0),
        move(4.0, stories=1),
        notes="Anscombe built these four tables to share their coefficients and their R squared. "
        "Only the first is well described by its line, and only a picture tells you so.",
        data_line=as_text("Anscombe's quartet  ·  four tables of 11 observations"),
    )


def draw(
    plots: CurvePlots, space: Widening, groups: CodePlot, readouts: Readouts, pose: Pose
) -> Picture:
    curves, coded, stage = plots.curves, groups.coded, (pose.squared, pose.logged)
    line = curves.line if pose.residuals and not pose.squared else None
    numbers = {**(line.numbers(line.fit.beta) if line else {}), **measured(curves, coded, pose)}
    panels = [
        plots.residuals(
            *stage,
            shown=pose.residuals,
            aside=pose.aside,
            smoothed=pose.smoothed,
            banded=pose.banded,
        ),
        plots.data(*stage, shown=pose.data, enlarged=pose.aside, splined=pose.splined),
    ]
    if pose.space:
        panels.insert(
            0, space.panel(pose.space, pose.pointed, pose.swept, pose.squared, pose.landed)
        )
    if pose.groups:
        panels = [groups.panel(pose.codes, pose.freed, pose.groups)]
    if pose.lines:
        panels = [*quartet(pose.lines, pose.stories)]
    panels.append(readouts.panel(numbers, *rows(curves, groups, pose)))
    return Picture(line, numbers, panels, subject=(curves, coded, pose))


def rows(curves: Curves, groups: CodePlot, pose: Pose) -> Iterator[Row]:
    fit, fan = pose.residuals * early(pose.banded), pose.residuals * late(pose.banded)
    score, ratio = partial(Row, digits=SHARE), partial(Row, digits=RATIO)
    yield score(0, "$R²$" if curves.line.has_intercept else "$R²$, uncentred", "r_squared", fit)
    yield Row(1, "length of $r$", "distance", fit)
    yield Row(2, "range of local mean", "bend", fit * pose.smoothed, digits=bend_digits(curves))
    yield ratio(0, "spread ratio, $y$", "fan", fan)
    yield ratio(1, "spread ratio, log $y$", "log_fan", fan * late(pose.logged))
    yield score(0, "$R²$ as drawn", "coded", pose.groups)
    for row, codes in enumerate(groups.coded.numberings, 1):
        label = text("$R²$, {level} as 2", level=groups.levels[codes.tolist().index(2)])
        yield score(row, label, f"coded_{row}", pose.groups * min(1.0, pose.tried - row + 1))
    yield score(4, "$R²$, categories", "categories", pose.groups * late(pose.freed))


def measured(curves: Curves, coded: Coded, pose: Pose) -> Numbers:
    if pose.lines:
        sets = [anscombe(number).fit for number in (1, 2, 3, 4)]
        return {"lines": [fit.beta for fit in sets], "scores": [fit.r_squared or 0 for fit in sets]}
    if not pose.groups:
        fans = {"fan": curves.squared, "log_fan": curves.logged}
        said = {key: curve.trend.fan for key, curve in fans.items() if curve and pose.banded}
        return curves.part_way(pose.squared) | said
    fits = {f"coded_{n}": coded.heights(each, each) for n, each in enumerate(coded.numberings, 1)}
    fits["coded"] = blend(coded.heights(pose.codes, pose.codes), coded.means, pose.freed)
    return {key: coded.r_squared(fit) for key, fit in (fits | {"categories": coded.means}).items()}
