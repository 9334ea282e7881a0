"""A larger column space never fits worse. F asks whether it gains more than noise would."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data
from geometry.nested import Filling, Nested
from scenes.stage import (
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
from scenes.stage.acts import enter, in_turn
from scenes.stage.digits import SHARE, Digits, digits_for, number
from scenes.stage.frame import Numbers, Panel
from scenes.stage.panels.climb import Climb, Entries
from scenes.stage.panels.legs import FIT_0, FIT_1, LEG, R_0, R_1, Legs, squared
from scenes.stage.panels.plot import sample
from scenes.stage.panels.readouts import FIXED_READOUTS, Row
from scenes.stage.panels.term_bars import TermBars
from scenes.stage.text import Text
from scenes.stage.wording import counted, data_line, narrowed

# Filling the space takes as many columns as there are rows.
MOST_ROWS_FILLED = 500


@dataclass(frozen=True)
class Pose:
    """How many terms and noise columns are in, and how far each part has appeared, from 0 to 1."""

    act: float = -0.5
    terms: float = 0
    dropped: float = 0
    swept: float = 0
    slid: float = 0
    arrived: float = 0
    faced: float = 0
    grown: float = 0
    cut: float = 0
    shared: float = 0
    noise: float = 0
    filled: float = 0


class NestedModels(StagedScene):
    data = "missions"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        nested = Nested.of(data)
        rows = sample(len(data.y), max(MOST_ROWS_FILLED, 2 * data.fit.space.rank))
        filling = Filling.of(data, rows)
        climb = Climb(filling)
        acts = [
            partial(draw_terms, nested, TermBars(nested), Entries(nested.misses)),
            partial(draw_triangle, nested, Legs(nested), Entries(nested.misses, -2)),
            partial(draw_noise, climb, Entries(filling.misses)),
        ]
        notices = [f"Comparing the model with and without {nested.stages[-1].name}."]
        remarks = ["with simulated noise"]
        if len(rows) < len(data.y):
            notices.append(f"Noise columns are added on {len(rows)} rows, drawn at random.")
            remarks.append(f"{len(rows)} rows drawn at random")
        return Storyboard(
            "More columns never fit worse",
            data_line(data, *["uncentred R²"] * (not data.fit.has_intercept)),
            partial(in_turn, acts),
            Pose(),
            [*comparing(nested), *padding(climb, data_line(data, *remarks))],
            notices,
        )


def comparing(nested: Nested) -> Iterator[Step]:
    (term,) = narrowed([nested.stages[-1].name], 15)
    say = partial(text, term=term, fit_0=FIT_0, fit_1=FIT_1, leg=LEG, r_0=R_0, r_1=R_1)
    yield step(
        "terms",
        "Each term makes the column space larger, so $r$ never lengthens and $R²$ never falls.",
        enter(0),
        pause(0.8),
        *(move(1.2, terms=stage) for stage in range(1, len(nested.stages))),
        notes="Build the model one term at a time. Whatever the smaller model could fit, the "
        "larger one can fit too, so the closest point can only come closer.",
    )
    yield step(
        "smaller",
        say("Without {term}, $y$ drops to {fit_0} in a smaller space and leaves {r_0}."),
        enter(1),
        pause(0.6),
        move(1.8, dropped=1),
        notes="Look closely at the last term. Without it we have a smaller column space, of which "
        "one direction is drawn, and a first residual at right angles to it.",
    )
    yield step(
        "larger",
        say("With it the space grows, and the fit slides to {fit_1}, right under $y$.")
        if nested.gain
        else say("With it the space grows, but {fit_0} is already right under $y$."),
        move(1.8, swept=1),
        move(2.4, slid=1),
        move(0.6, arrived=1),
        notes="The new columns open new directions, and the larger space holds the smaller one. "
        "The old fit is still on offer, so the new one is at least as close.",
    )
    yield step(
        "triangle",
        say("{leg} and {r_1} are the legs of a right triangle, with {r_0} as its hypotenuse."),
        move(2.2, faced=1),
        move(2.0, grown=1),
        notes="The change in the fit lies in the larger space, and the new residual is "
        "perpendicular to that space. By Pythagoras, the old squared error splits into what the "
        "term gained and what is still left.",
    )
    added, spare = nested.freedoms
    yield step(
        "freedom",
        f"Cut each square by the dimensions open to its leg: {added:,} added, {spare:,} left over.",
        move(3.0, cut=1),
        notes="The squares are not yet a fair comparison. One leg may point in as many directions "
        "as the term added, and the other in all the directions that the model does not reach.",
    )
    yield step(
        "ratio",
        text(
            "$F$ is the ratio of the pieces, {f}; a useless term would make them equal on average.",
            f=number(nested.f_ratio),
        ),
        pause(0.4),
        move(3.0, shared=1),
        notes="If the term were useless, and the errors independent with one spread, every "
        "direction would get the same share on average. F says how many ordinary shares each of "
        "the new directions took.",
    )


def padding(climb: Climb, noisy: Text) -> Iterator[Step]:
    last = climb.filling.misses.last
    half = math.ceil(last / 2)
    yield step(
        "noise",
        text(
            "Pure noise raises $R²$ too: it reaches {share} with {count} of it.",
            share=climb.digits(climb.shares[half]),
            count=counted(half, "column"),
        ),
        enter(2),
        pause(0.6),
        move(4.4, noise=half),
        notes="These columns are random numbers that know nothing of y. Still, each opens one "
        "more direction, and takes on average one piece of what was left.",
        data_line=noisy,
    )
    yield step(
        "everything",
        "With as many columns as rows, the space holds $y$: $R² = 1$, and nothing is learnt.",
        move(4.0, noise=last),
        move(0.8, filled=1),
        notes="Now the column space is the whole space, and would fit any y at all exactly. So R "
        "squared on the fitted rows cannot choose between models. For that we need other rows.",
        data_line=noisy,
    )


def standing(columns: int, left: float, share: float, *digits: Digits) -> tuple[Numbers, Panel]:
    numbers = {"columns": columns, "left": left, "r_squared": share}
    return numbers, FIXED_READOUTS.panel(
        numbers,
        Row(0, "columns", "columns", digits=Digits(0)),
        Row(1, squared(text("$r$")), "left", digits=digits[0]),
        Row(2, "$R²$", "r_squared", digits=digits[1]),
    )


def draw_terms(nested: Nested, bars: TermBars, entries: Entries, pose: Pose) -> Picture:
    stage, misses = pose.terms, nested.misses
    digits = Digits.resolving(max(nested.left / 100, misses.squares[0] / 1e7), misses.squares[0])
    rank = nested.rank(stage)
    numbers, readouts = standing(
        rank, misses.squared(stage), nested.r_squared(stage), digits, SHARE
    )
    panels = [bars.panel(stage), entries.panel(stage), readouts]
    return Picture(None, numbers, panels, subject=(nested, pose))


def draw_triangle(nested: Nested, legs: Legs, entries: Entries, pose: Pose) -> Picture:
    stage = nested.misses.last - 1 + pose.slid
    marks = [
        *legs.spaces(pose.swept, early(pose.faced)),
        *legs.squares(pose.grown, pose.cut, pose.shared),
        *legs.triangle(pose.dropped, pose.slid, pose.arrived, pose.faced, early(pose.cut)),
    ]
    numbers = {
        "r_squared": nested.r_squared(stage),
        "before": nested.misses.squares[-2],
        "left": nested.misses.squared(stage),
        "gain": pose.slid**2 * nested.gain,
        "f_ratio": nested.f_ratio,
    }
    digits, moved = legs.digits, pose.arrived
    rows = [
        Row(0, "$R²$", "r_squared", late(pose.dropped), digits=SHARE),
        Row(1, squared(R_0), "before", late(pose.dropped), digits=digits),
        Row(2, squared(R_1), "left", moved, digits=digits),
        Row(3, squared(LEG), "gain", moved, digits=digits),
        Row(4, "$F$", "f_ratio", late(late(pose.shared)), digits=digits_for(nested.f_ratio)),
    ]
    main = legs.panel(marks, pose.faced, pose.cut, pose.shared)
    panels = [main, entries.panel(stage), FIXED_READOUTS.panel(numbers, *rows)]
    return Picture(None, numbers, panels, subject=(nested, pose))


def draw_noise(climb: Climb, entries: Entries, pose: Pose) -> Picture:
    stage, filling, misses = pose.noise, climb.filling, climb.filling.misses
    columns, digits = filling.rank + round(stage), digits_for(misses.squares[0])
    numbers, readouts = standing(
        columns, misses.squared(stage), filling.r_squared(stage), digits, climb.digits
    )
    panels = [climb.panel(stage, pose.filled), entries.panel(stage), readouts]
    return Picture(None, numbers, panels, subject=(filling, pose))
