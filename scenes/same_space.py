"""Centring, rescaling and a new reference level change the basis, and never the space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data
from geometry.arrays import length
from geometry.recoding import Levels, Recoding
from scenes.stage import Picture, StagedScene, Step, Storyboard, move, pause, step, text
from scenes.stage.digits import number
from scenes.stage.panels.formula_bar import WHOLE_DEGREES, formula_bar, three_digits
from scenes.stage.panels.levels import Indicators, LevelPlot, missions
from scenes.stage.panels.readouts import DEGREES, FIXED_READOUTS, Row
from scenes.stage.panels.recoded import Recoded


@dataclass(frozen=True)
class Pose:
    """The column (x − shift) / scale, the reference level, and how far each part has appeared."""

    shift: float
    scale: float = 1
    turn: float = 0
    shifted: float = 0
    divided: float = 0
    shown: float = 0
    fit: float = 0
    grown: float = 0
    walked: float = 0
    scatter: float = 0
    aside: float = 0
    bowl: float = 0
    traced: float = 0
    closer: float = 0
    levels: float = 0
    indicators: float = 0
    tall: float = 1
    chosen: float = 0


class SameSpace(StagedScene):
    data, formula = "mpg", "mpg ~ weight"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        column, own_levels = Recoded(Recoding.of(data)), Levels.find(data)
        three = Indicators(LevelPlot(own_levels or missions()))
        return Storyboard(
            "New columns, same space",
            column.words.data_line,
            partial(draw, column, three),
            Pose(column.origin),
            [*column_steps(column), *level_steps(three)],
            notices(column, own_levels),
        )


def notices(column: Recoded, levels: Levels | None) -> Iterator[str]:
    data, name = column.line.data, column.words.predictor
    if column.line.kind == "adjusted":
        yield f"Recoding {name}, with the other columns projected out; --focus picks another."
    if column.origin:
        yield f"To show centring clearly, {name} is first measured from {column.origin:.12g}."
    if not levels and data.formula != SameSpace.formula:
        yield "The last two steps show missions: this model has no category of three levels."
    if levels and levels.fit.space.rank < data.fit.space.rank:
        yield f"The last two steps leave out the interactions of {levels.category.name}."


def column_steps(column: Recoded) -> Iterator[Step]:
    recoding, (raw, centred, _) = column.recoding, column.rests
    first, intercept = recoding.at(column.origin, 1), column.intercept_digits
    yield step(
        "basis",
        "$𝟏$ and $x$ rule a grid on the plane, and the coefficients are the address of $ŷ$.",
        move(1.0, shown=1, scatter=1),
        move(1.0, fit=1),
        move(1.4, grown=1),
        move(2.4, walked=1),
        notes="Y hat is the point of the plane nearest to y. The columns only give us a way to "
        "name that point: go so far along the ones, then so far along x. Those two amounts are "
        "the intercept and the slope.",
    )
    yield step(
        "rescale",
        text(
            "Divide $x$ by {unit}: its arrow {changes}, its slope makes up for it, and $ŷ$ stays.",
            unit=number(column.unit),
            changes="shrinks" if column.unit > 1 else "grows",
        ),
        move(0.8, divided=1),
        move(4.4, scale=column.unit),
        notes="Change the units of x. Its arrow keeps its direction, so the plane is the same. "
        "The slope makes up for the new length exactly, and the way to y hat does not change.",
    )
    yield step(
        "centre",
        text(
            "Centre $x$: it swings from {angle} to 90°, the intercept goes from {old} to {new}, "
            "and $ŷ$ stays.",
            angle=WHOLE_DEGREES(first.angle),
            old=intercept(raw.beta[0]),
            new=intercept(centred.beta[0]),
        ),
        move(0.8, shifted=1),
        move(5.6, shift=recoding.mean),
        notes="Subtracting a number from x slides its tip along the ones, so it never leaves the "
        "plane. The grid shears, and y hat gets a new address. In the plot, the same line is now "
        "measured from the middle of the data.",
    )
    yield step(
        "valley",
        text(
            "Undo that and look at the loss: columns {angle} apart make it a tilted valley.",
            angle=WHOLE_DEGREES(first.angle),
        ),
        move(1.6, shift=column.origin),
        move(0.6, scatter=0, shifted=0),
        move(1.8, aside=1),
        move(1.2, bowl=1),
        notes="So why centre at all? Look at the loss over the two coefficients. When the columns "
        "are not perpendicular, a change in the slope can be partly undone by the intercept, and "
        "the bowl is a valley that runs askew.",
    )
    yield step(
        "untilt",
        "Centring untilts the valley: the best intercept no longer depends on the slope.",
        move(0.8, traced=1, shifted=1),
        move(4.6, shift=recoding.mean),
        move(1.8, closer=1),
        notes="Centre x again. As the columns reach a right angle, the valley turns to lie along "
        "an axis. Each coefficient can now be found without knowing the other. The least loss has "
        "not changed.",
    )
    yield step(
        "standardise",
        "Standardise $x$, so that it is as long as $𝟏$, and the bowl is round.",
        move(0.6, traced=2),
        move(3.6, scale=recoding.deviation),
        move(1.8, closer=2, traced=3),
        notes="Divide by the standard deviation. The columns are now perpendicular and equally "
        "long, so the bowl is round, and downhill points straight at the bottom. It is still the "
        "same fit.",
    )


def level_steps(three: Indicators) -> Iterator[Step]:
    is_even = all(abs(angle - 120) < 10 for angle in three.angles)
    yield step(
        "indicators",
        "With $𝟏$ and the other columns taken out, three indicators lie in one plane"
        + (", about 120° apart." if is_even else "."),
        move(0.8, shown=0, bowl=0),
        move(1.0, levels=1),
        move(1.8, indicators=1),
        notes="Now a category, with an indicator column for each level. Together they add up to "
        "the ones. So once the ones and the other columns are projected out, these three arrows "
        "add up to zero, and they lie in a plane.",
        data_line=three.plot.data_line,
    )
    yield step(
        "reference",
        "Any two are a basis: a new reference level changes the coefficients, but not $ŷ$ or $r$.",
        move(0.8, tall=0),
        move(1.6, chosen=1),
        pause(1.6),
        move(3.0, turn=three.plot.turns[-1] / 2),
        pause(1.6),
        move(3.0, turn=three.plot.turns[-1]),
        notes="The level that we leave out is the reference. The intercept is its height, and the "
        "other coefficients are steps from there. Leave out another, and the address changes, "
        "while every prediction and every residual stays as it was.",
        data_line=three.plot.data_line,
    )


def draw(column: Recoded, three: Indicators, pose: Pose) -> Picture:
    if pose.levels:
        return draw_levels(three, pose)
    line, pair = column.line, column.recoding.at(pose.shift, pose.scale)
    intercept, slope = pair.beta
    ratio = length(pair.columns[1]) / length(pair.columns[0])
    numbers = line.numbers(line.fit.beta) | {
        "shift": pose.shift,
        "scale": pose.scale,
        "recoded_intercept": intercept,
        "recoded_slope": slope,
        "angle": pair.angle,
        "length_ratio": ratio,
    }
    # The readouts give way while the plane moves aside.
    read = max(pose.scatter, pose.bowl)
    measured, walked = read * pose.grown, read * pose.walked
    formula = column.formula(pose.shift, pose.scale, pose.shifted, pose.divided)
    rows = [
        Row(0, "angle from $𝟏$ to $x$", "angle", measured, digits=DEGREES),
        Row(1, "length $‖x‖ / ‖𝟏‖$", "length_ratio", measured, digits=three_digits(ratio)),
        Row(2, "intercept $β₀$", "recoded_intercept", walked, digits=column.intercept_digits),
        Row(3, "slope $β₁$", "recoded_slope", walked, digits=three_digits(slope)),
        Row(4, "loss $‖r‖²$", "least_loss", read * pose.fit, digits=three_digits(pair.loss)),
    ]
    panels = [
        column.columns(
            pair,
            shown=pose.shown,
            grown=pose.grown,
            fit=pose.fit,
            walked=pose.walked,
            aside=pose.aside,
        ),
        *(
            [column.scatter(pose.shift, pose.scale, pose.scatter, pose.walked)]
            if pose.scatter
            else []
        ),
        *([column.bowl(pair, pose.bowl, pose.traced, pose.closer)] if pose.bowl else []),
        formula_bar((formula, pose.shown * pose.grown)),
        FIXED_READOUTS.panel(numbers, *rows),
    ]
    return Picture(line, numbers, panels, subject=column.recoding)


def draw_levels(three: Indicators, pose: Pose) -> Picture:
    amounts, nearest = three.levels.amounts(pose.turn), round(pose.turn)
    numbers = {**three.plot.numbers(amounts), "turn": pose.turn}
    settled = max(0.0, 1 - 5 * abs(pose.turn - nearest))
    panels = [
        three.panel(pose.turn, shown=pose.levels, grown=pose.indicators, chosen=pose.chosen),
        three.plot.panel(amounts, pose.levels, pose.chosen, pose.tall),
        formula_bar(
            (three.total, pose.indicators * pose.tall),
            (three.formula(nearest), pose.chosen * settled),
        ),
        FIXED_READOUTS.panel(numbers, *three.plot.rows(pose.chosen)),
    ]
    return Picture(None, numbers, panels, subject=three.levels)
