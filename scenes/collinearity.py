"""Columns that are nearly in line leave the fit firm and the coefficients loose."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from geometry import Data
from geometry.arrays import Array
from geometry.two_columns import Collinear, condition_number, variance_inflation
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, move, pause, step, text
from scenes.stage.acts import faded as faded_panel
from scenes.stage.digits import Digits, number
from scenes.stage.frame import Numbers, Panel
from scenes.stage.panels.formula_bar import combination, formula_bar, three_digits
from scenes.stage.panels.levels import LevelPlot, missions
from scenes.stage.panels.readouts import FIXED_READOUTS, Row
from scenes.stage.panels.slate import faded
from scenes.stage.panels.swing import COEFFICIENTS, Curve, Growth, Swing
from scenes.stage.text import Text
from scenes.stage.wording import data_line

OF_X, OF_SQUARE = text("$κ(X)$"), text("$κ(XᵀX)$")


@dataclass(frozen=True)
class Pose:
    """The angle between the columns' lines, other changes, and how far each part has appeared."""

    gap: float
    nudge: float = 0
    traded: float = 0
    baseline: float = 0
    shown: float = 0
    read: float = 1
    """The readouts give way while the plane changes places."""
    walked: float = 0
    cloud: float = 0
    tracks: float = 0
    above: float = 0
    aside: float = 0
    bowl: float = 0
    bowl_aside: float = 0
    inflation: float = 0
    condition: float = 0
    narrowed: float = 0
    table: float = 0


class Collinearity(StagedScene):
    data, formula = "mpg", "mpg ~ weight + displacement"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        columns = Collinear.of(data)
        swing, levels = Swing(columns), LevelPlot(missions())
        notices = ["The last step shows the indicators of missions."]
        if swing.has_others:
            first, second = swing.names
            notices.append(f"Showing {first} and {second}, with the other columns projected out.")
        return Storyboard(
            "Nearly parallel columns",
            data_line(data, "altered data"),
            partial(draw, swing, *growths(swing), levels),
            Pose(columns.gap),
            steps(swing, levels),
            notices,
        )


def growths(swing: Swing) -> tuple[Growth, Growth]:
    def inflation(gap: Array) -> Array:
        return variance_inflation(swing.columns.angle_to_span(gap))

    squared: Curve = OF_SQUARE, "ink", lambda gap: condition_number(gap) ** 2
    return (
        Growth("inflation", "variance inflation", swing.narrow, (swing.names[0], "ink", inflation)),
        Growth(
            "condition",
            "condition number",
            swing.narrow,
            squared,
            (OF_X, "column", condition_number),
        ),
    )


def steps(swing: Swing, levels: LevelPlot) -> Iterator[Step]:
    real, narrow, nudge = swing.columns.gap, swing.narrow, swing.nudge
    first, second = swing.names
    yield step(
        "columns",
        text(
            "As arrows, {first} and {second} are {angle} apart.",
            first=first,
            second=second,
            angle=swing.angle(real),
        ),
        move(1.2, shown=1, cloud=1),
        move(2.0, walked=1),
        notes="Two predictors that rise and fall together are two arrows that lie nearly in line. "
        "They still span a plane, and there is just one way along them to y hat.",
        data_line=swing.data_line,
    )
    yield step(
        "swing",
        text(
            "Alter the data: swing them to {angle}, keeping $β̂$ and $r$ as they are.",
            angle=swing.angle(narrow),
        ),
        pause(0.6),
        move(3.6, gap=narrow),
        notes="Let us make it worse. As the arrows close, the cloud of the two predictors thins "
        "to a streak, and the grid on the plane is squeezed into slivers.",
    )
    yield step(
        "nudge",
        text(
            "Nudge $y$ across them by {share}% of its length: $ŷ$ hardly moves, "
            "but $β̂$ is thrown about.",
            share=number(100 * nudge / swing.size),
        ),
        move(0.4, cloud=0),
        move(0.6, tracks=1),
        move(1.6, nudge=-nudge),
        move(2.6, nudge=nudge),
        notes="Move y a little, as noise would. To go sideways at all, we must go a long way out "
        "along one column and a long way back along the other. The prediction is steady, and the "
        "coefficients are not.",
    )
    yield step(
        "valley",
        "As the columns close, the bowl stretches into a valley, and $β̂$ slides easily along it.",
        move(0.8, nudge=0, tracks=0),
        move(0.3, read=0),
        move(1.4, above=1, aside=1),
        move(0.8, gap=90, read=1),
        move(0.8, bowl=1),
        move(3.4, gap=narrow),
        move(1.4, nudge=nudge),
        notes="With perpendicular columns the bowl is round. As they close, more of one and less "
        "of the other costs almost nothing, so the smallest push sends the bottom far along the "
        "valley.",
    )
    yield step(
        "inflation",
        "A coefficient's variance is inflated by 1 / sin² of its column's angle "
        "to the span of the others.",
        move(0.8, bowl=0, nudge=0, read=0),
        move(1.2, aside=0),
        move(0.6, inflation=1, read=1),
        move(2.4, gap=swing.wide),
        move(1.8, gap=real),
        notes="A coefficient is learnt only from the part of its column that the others cannot "
        "make. That part is the sine of the angle. One over its square is the variance inflation "
        "factor.",
    )
    yield step(
        "condition",
        "Forming $XᵀX$ squares the condition number $κ$, which is why we solve by QR.",
        move(0.5, inflation=0),
        move(0.7, condition=1, bowl_aside=1),
        move(2.4, gap=narrow),
        pause(1.0),
        move(1.6, gap=real),
        notes="The condition number says how much rounding errors can grow. For two columns of "
        "unit length it is the long diagonal over the short one. X transpose X has its square, "
        "and can lose twice as many digits. Q R never forms it.",
    )
    yield step(
        "dependent",
        "Exactly in line, the plane falls to a line and the valley to a trough: "
        "one $ŷ$, but many $β̂$.",
        move(0.5, condition=0),
        move(1.4, above=0),
        move(0.5, bowl=1),
        move(2.0, gap=0),
        move(1.2, narrowed=1),
        move(1.4, traded=swing.throw),
        move(2.0, traded=-0.7 * swing.throw),
        notes="At last one column is a multiple of the other. There is still one closest point, "
        "so the fit is unique. But there are endless ways to reach it, and the data cannot choose "
        "among them.",
    )
    heights = levels.levels.heights
    yield step(
        "indicators",
        "A full set of indicators beside $𝟏$ is such a case: any intercept gives the same fit.",
        move(0.7, shown=0, bowl=0),
        move(0.8, table=1),
        pause(1.0),
        move(1.8, baseline=np.ptp(heights)),
        move(1.6, baseline=0.4 * np.ptp(heights)),
        notes="This happens whenever every level of a category has its own column beside the "
        "intercept, because they add up to the ones. Raise the intercept, lower each level to "
        "match, and nothing changes. So we leave one level out.",
        data_line=levels.data_line,
    )


def draw(
    swing: Swing, inflation: Growth, condition: Growth, levels: LevelPlot, pose: Pose
) -> Picture:
    if pose.table:
        heights = levels.levels.heights
        amounts = heights - heights[0] - pose.baseline
        numbers = levels.numbers(amounts)
        panels = [levels.table(pose.table), levels.panel(amounts, pose.table)]
        panels.append(FIXED_READOUTS.panel(numbers, *levels.rows(pose.table)))
        return Picture(None, numbers, panels, subject=levels.levels)

    columns, gap = swing.columns, pose.gap
    pair, beta = columns.at(gap, pose.nudge), columns.coefficients(gap, pose.nudge, pose.traded)
    numbers = {
        "angle": pair.angle,
        "nudge": 100 * pose.nudge / swing.size,
        "first": beta[0],
        "second": beta[1],
        "least_loss": pair.loss,
        "angle_to_span": columns.angle_to_span(gap),
        "inflation": variance_inflation(columns.angle_to_span(gap)) if pose.inflation else None,
        "condition": condition_number(gap) if pose.condition else None,
        "condition_squared": condition_number(gap) ** 2 if pose.condition else None,
    }
    numbers = {name: value for name, value in numbers.items() if value is not None}
    marks = [
        *faded(swing.fit(pair, beta, pose.walked, pose.tracks), early(pose.above)),
        *faded(swing.own_part(pair), pose.inflation),
        *faded(swing.diagonals(pair), pose.condition),
    ]
    fitting = pose.shown * max(early(pose.above) * pose.walked, pose.bowl)
    panels = [
        swing.plane(
            gap,
            pair,
            marks,
            shown=pose.shown,
            above=pose.above,
            aside=pose.aside,
            fallen=pose.narrowed,
        ),
        formula_bar(
            (combination(zip(beta, swing.digits, swing.names, strict=True)), fitting),
            (
                text("inflation = (whole column / its own part)²"),
                pose.inflation * (not swing.has_others),
            ),
            (OF_X + " = long / short, for unit columns", pose.condition),
        ),
        faded_panel(read_out(swing, numbers, pose, fitting), pose.read),
    ]
    if pose.cloud:
        panels.append(swing.cloud(gap, pose.cloud))
    if pose.tracks:
        panels.append(swing.tracks(beta, pose.tracks))
    if pose.bowl:
        panels.append(
            swing.bowl(pair, beta, shown=pose.bowl, aside=pose.bowl_aside, level=pose.narrowed)
        )
    curves = (inflation, pose.inflation), (condition, pose.condition)
    panels += [growth.panel(gap, shown) for growth, shown in curves if shown]
    return Picture(None, numbers, panels, subject=columns)


def read_out(swing: Swing, numbers: Numbers, pose: Pose, fitting: float) -> Panel:
    def measure(row: int, label: Text, key: str, shown: float) -> list[Row]:
        size = float(np.asarray(numbers.get(key, 0)))
        return [Row(row, label, key, shown, digits=three_digits(size))]

    rows = [
        Row(0, "angle between them", "angle", pose.shown, digits=swing.degrees),
        Row(1, COEFFICIENTS[0] + ", " + swing.names[0], "first", fitting, digits=swing.digits[0]),
        Row(2, COEFFICIENTS[1] + ", " + swing.names[1], "second", fitting, digits=swing.digits[1]),
        *measure(3, text("loss $‖r‖²$"), "least_loss", fitting),
        Row(
            4,
            "nudge, in % of $‖y‖$",
            "nudge",
            max(pose.tracks, pose.bowl * (1 - pose.bowl_aside)),
            digits=Digits(swing.degrees.decimals),
        ),
        Row(
            1,
            "angle to all others",
            "angle_to_span",
            pose.inflation * swing.has_others,
            digits=swing.degrees,
        ),
        *measure(1 + swing.has_others, text("variance inflation"), "inflation", pose.inflation),
        *measure(1, OF_X, "condition", pose.condition),
        *measure(2, OF_SQUARE, "condition_squared", pose.condition),
    ]
    return FIXED_READOUTS.panel(numbers, *rows)
