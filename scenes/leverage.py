"""Leverage is how far a point can move the fit; Cook's distance is how far it does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from geometry import Data, InputError, LineFit
from geometry.influence import FarPoint
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, late, move, pause, step
from scenes.stage.digits import Digits, number
from scenes.stage.panels.far_point import FarPointPlot
from scenes.stage.panels.influence_map import FEW, WHOLE, InfluenceMap
from scenes.stage.panels.leverage_bars import LEVERAGE, LeverageBars
from scenes.stage.panels.quartet import anscombe
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.text import Text, as_text, maths, text
from scenes.stage.tween import blend
from scenes.stage.wording import Wording

Y, FITTED = maths("y_i", "yᵢ", "y"), maths(r"\hat{y}_i", "ŷᵢ", "fit")
HUNDREDTHS, THOUSANDTHS = Digits(2), Digits(3)
LIFTING, PINNED, PULLING = range(3)


@dataclass(frozen=True)
class Pose:
    """How far each part has appeared or moved, from 0 to 1."""

    act: float = LIFTING
    """Changes only while nothing is shown."""
    plot: float = 0
    bars: float = 0
    at_edge: float = 0
    marked: float = 0
    lifted: float = 0
    near_bar: float = 0
    far_bar: float = 0
    other_bars: float = 0
    enlarged: float = 0
    stacked: float = 0
    fit: float = 1
    pulled: float = 0
    squares: float = 1
    left_out: float = 0
    view: float = 0
    contoured: float = 0


class Table(NamedTuple):
    plot: FarPointPlot
    bars: LeverageBars

    @classmethod
    def of(cls, case: FarPoint) -> Table:
        plot = FarPointPlot(case)
        return cls(plot, LeverageBars(case, plot.plot.across))


class Leverage(StagedScene):
    data, formula = "mpg", "mpg ~ horsepower"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        case = FarPoint.of(data) if data.predictors and not data.fit.is_exact else None
        if not case or case.line.fit.is_exact:
            raise InputError(
                "Leverage needs a predictor that varies, and points that are not all on the line. "
                'Try --data mpg --formula "mpg ~ horsepower".'
            )
        own, line = Table.of(case), case.line
        chosen, notices = Wording(line).data_line, []
        if len(case.rows) < len(data.y):
            chosen += as_text(f", chosen from {len(data.y):,}")
            end = "highest" if line.x[case.far] > line.x.mean() else "lowest"
            notices.append(
                f"Until the last step, the scene shows the row with the {end} "
                f"{own.plot.words.predictor} and {len(case.rows) - 1} typical rows far from it."
            )
        if line.fit.space.rank < data.fit.space.rank:
            chosen += "  ·  one predictor of the model"
            notices.append(
                f"Until the last step, the fit is {line.data.formula}; --focus picks another."
            )
        atlas = InfluenceMap(own.plot)
        readouts = Readouts(line.numbers(beta) for beta in (case.without, line.fit.beta))
        return Storyboard(
            "Leverage and influence",
            chosen,
            partial(draw, own, Table.of(FarPoint.of(anscombe(4))), atlas, readouts),
            Pose(),
            [*lifts(case, chosen), *pulls(case), *[whole_step(atlas)] * bool(notices)],
            notices,
        )


def lifts(case: FarPoint, chosen: Text) -> Iterator[Step]:
    near, far = (THOUSANDTHS(case.influence.leverages[row]) for row in (case.near, case.far))
    altered = chosen + "  ·  one point lifted"
    yield step(
        "middle",
        text(
            "Lift a point {where}, and the line there follows by only {share} of the lift.",
            where="in the middle" if case.line.has_intercept else "near zero",
            share=near,
        ),
        move(1.0, plot=1),
        move(0.6, marked=1),
        move(2.2, lifted=1),
        move(1.0, bars=1, near_bar=1),
        notes="Raise one observation and fit again. Its fitted value follows at a fixed rate, "
        "called its leverage. That rate is its entry on the diagonal of the hat matrix.",
        data_line=altered,
    )
    yield step(
        "edge",
        text(
            "Lift the point at the edge, and the line follows by {share}: its leverage.", share=far
        ),
        move(1.0, lifted=0),
        move(0.8, at_edge=1),
        move(2.2, lifted=1),
        move(1.0, far_bar=1),
        notes="The same lift, further out, moves the line more, as on a lever. Leverage depends "
        "only on where the point lies among the predictors, and not at all on its outcome.",
        data_line=altered,
    )
    yield step(
        "leverage-one",
        "At leverage 1 the line goes wherever the point does, so its residual is always zero.",
        move(0.6, plot=0, bars=0),
        move(0.2, act=PINNED, lifted=0, other_bars=1),
        move(0.8, plot=1, bars=1),
        pause(0.8),
        move(2.2, lifted=1),
        notes="Here one point alone decides the slope. No residual plot can warn you about it, and "
        "without it there is no slope to estimate at all.",
        data_line=as_text("Anscombe's fourth set  ·  11 observations  ·  one point lifted"),
    )


def pulls(case: FarPoint) -> Iterator[Step]:
    rank, cooks = case.line.fit.space.rank, case.influence.of_row(case.far)["cooks"]
    yield step(
        "sum",
        text(
            "The leverages always sum to the rank, here {rank}: what one takes, the rest lose.",
            rank=number(rank),
        ),
        move(0.6, plot=0, bars=0),
        move(0.2, act=PULLING),
        move(0.6, bars=1),
        move(1.2, enlarged=1),
        move(2.2, stacked=1),
        notes="Stack the leverages end to end, and they reach the dimension of the column space. "
        "So the average leverage is the rank divided by the number of observations.",
    )
    yield step(
        "squares",
        "The line swings to the far point at no cost: the others cannot tell the slopes apart."
        if cooks is None
        else "Misses are squared, so the line leaves the others to shrink the far point's square.",
        move(1.2, stacked=0, enlarged=0),
        move(1.0, plot=1),
        pause(1.4),
        move(3.0, pulled=1),
        notes="Start from the best line for the other points. A miss twice as long costs four "
        "times as much, and a small tilt goes a long way at the edge, so the line gives way.",
    )
    yield step(
        "leave-out",
        "Leave it out, and no slope is best: its Cook's distance is undefined."
        if cooks is None
        else text(
            "Leave it out and refit: Cook's distance, {cooks}, measures how far all of $ŷ$ moves.",
            cooks=THOUSANDTHS(cooks),
        ),
        move(0.8, squares=0),
        move(0.8, left_out=1),
        move(2.4, pulled=0),
        notes="Cook's distance adds up the squared shifts of all the fitted values, and divides by "
        "the rank times the residual variance. A value near one or above is large.",
    )
    yield step(
        "map",
        "Influence takes both leverage and a residual: look for points beyond the curves.",
        move(0.8, fit=0),
        move(2.6, view=FEW),
        move(1.0, contoured=1),
        notes="Plot each residual, in units of its own standard error, against its leverage. "
        "Cook's distance grows towards the corners on the right. A point there deserves a second "
        "look, which is not the same as deleting it.",
    )


def whole_step(atlas: InfluenceMap) -> Step:
    case, whole = atlas.case, atlas.case.whole
    leverage, _, cooks = atlas.whole.of_row(case.rows[case.far]).values()
    return step(
        "whole",
        text(
            "In the whole fit, the same point has leverage {leverage} and {distance}.",
            leverage=THOUSANDTHS(leverage),
            distance="no Cook's distance"
            if cooks is None
            else as_text("Cook's distance ") + THOUSANDTHS(cooks),
        ),
        move(0.6, bars=0),
        move(2.8, view=WHOLE),
        notes="Leverage belongs to a point among its neighbours. With every row and every column "
        "back in the fit, the leverages are shared out afresh, and this is the plot to check.",
        data_line=Wording(LineFit.of_whole(whole)).data_line,
    )


def draw(own: Table, pinned: Table, atlas: InfluenceMap, readouts: Readouts, pose: Pose) -> Picture:
    plot, bars = pinned if round(pose.act) == PINNED else own
    case = plot.case
    row = case.far if pose.at_edge >= 0.5 else case.near
    numbers = case.influence.of_row(row) | {"sum": case.influence.leverages.sum()}
    if round(pose.act) != PULLING:
        line = case.lifted(row, pose.lifted * plot.lift)
        marked = pose.marked * abs(2 * pose.at_edge - 1)
        main, beta = plot.lifting(line, row, pose.plot, marked), line.fit.beta
        numbers["lift"] = line.y[row] - case.line.y[row]
        numbers["rise"] = line.fit.fitted[row] - case.line.fit.fitted[row]
        shown = pose.plot * marked
        rows = [
            Row(0, as_text("lift of ") + Y, "lift", shown, digits=plot.digits),
            Row(1, as_text("rise of ") + FITTED, "rise", shown, digits=plot.digits),
            Row(2, as_text("rate: ") + LEVERAGE, "leverage", shown, digits=THOUSANDTHS),
        ]
    else:
        line, beta = case.line, blend(case.without, case.line.fit.beta, pose.pulled)
        shares = {"fit": pose.fit, "squares": pose.squares, "left_out": pose.left_out}
        main = plot.pulling(pose.pulled, shown=pose.plot, **shares)
        if pose.view:
            main = atlas.panel(pose.view, pose.contoured)
        if pose.view > FEW + 0.5:
            numbers |= atlas.whole.of_row(case.rows[row])
        numbers["own_square"] = (line.y - line.heights(beta, line.x))[row] ** 2
        rows = list(pull_rows(pose))
    grown = np.full(len(line.y), float(pose.other_bars))
    grown[[case.near, case.far]] = pose.near_bar, pose.far_bar
    side = bars.panel(grown, pose.bars, pose.enlarged, pose.stacked)
    candidate = None if pose.view else line
    every = {**(line.numbers(beta) if candidate else {}), **numbers}
    panels = [main, side, readouts.panel(every, *rows)]
    return Picture(candidate, every, panels, subject=(case, plot.lift, pose))


def pull_rows(pose: Pose) -> Iterator[Row]:
    squared, left_out = pose.plot * early(1 - pose.squares), pose.left_out
    measured = left_out * abs(2 * max(pose.view - FEW, 0) - 1)
    yield Row(0, "sum of leverages", "sum", late(pose.stacked), digits=THOUSANDTHS)
    yield Row(0, "the far point's square", "own_square", squared, like="loss")
    yield Row(1, "all the squares", "loss", squared)
    yield Row(0, as_text("its ") + LEVERAGE, "leverage", measured, digits=THOUSANDTHS)
    yield Row(1, "its $r$, in std. errors", "studentised", measured, digits=HUNDREDTHS)
    yield Row(2, "its Cook's distance", "cooks", measured, digits=THOUSANDTHS)
