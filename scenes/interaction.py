"""A product of columns lets a slope depend on something else."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from geometry import Data
from geometry.arrays import Array
from geometry.design import load
from geometry.errors import listed
from geometry.interaction import Interaction as Product
from scenes.stage import Camera, Picture, StagedScene, Step, Storyboard, move, pause, step, text
from scenes.stage.acts import enter, faded, in_turn
from scenes.stage.digits import SHARE, Digits, digits_for, number
from scenes.stage.marks import Mark
from scenes.stage.panels.effect import Effect
from scenes.stage.panels.formula_bar import Term, formula_bar
from scenes.stage.panels.groups import Groups
from scenes.stage.panels.readouts import FIXED_READOUTS, Row
from scenes.stage.panels.twisted_sheet import BETA_3, FLAT, PRODUCT, SLOPE, D, TwistedSheet
from scenes.stage.text import Text
from scenes.stage.tween import blend, early, late
from scenes.stage.wording import data_line

OWN_GROUPS, OWN_SHEET = ("missions",), ("mpg", "mpg ~ horsepower * weight")


@dataclass(frozen=True)
class Pose:
    """Where things are measured, the camera, and how far each part has appeared, from 0 to 1."""

    x: float
    d: float
    camera: Camera
    act: float = -0.5
    entered: float = 0
    fanned: float = 0
    measured: float = 0
    left_behind: float = 0
    zeroed: float = 0
    widened: float = 0
    first_zero: float = 0
    dropped: float = 0
    spread: float = 0
    twisted: float = 0
    cut: float = 0


class Interaction(StagedScene):
    data = "missions"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        given = Product.of(data)
        own = Product.of(load(*(OWN_SHEET if given.by.levels else OWN_GROUPS)))
        lines, sheet = (Lines(given), Sheet(own)) if given.by.levels else (Lines(own), Sheet(given))
        first, second = (lines, sheet) if given.by.levels else (sheet, lines)
        later = [replace(each, data_line=described(own)) for each in second.steps(1)]
        return Storyboard(
            "An interaction lets the slope vary",
            described(given),
            partial(in_turn, [first.draw, second.draw]),
            Pose(lines.groups.compared[0], sheet.model.by.ends[0], sheet.turned(-10)),
            [*first.steps(0), *later],
            notices(given, own, [each.name for each in later]),
        )


def described(model: Product) -> Text:
    return data_line(model.data, *["with a product added"] * (not model.has_own_product))


def notices(given: Product, own: Product, steps: list[str]) -> Iterator[str]:
    product = f"{given.x.name} × {given.by.name}"
    if given.has_own_product:
        yield f"Showing {product}, with an intercept and both main effects."
    else:
        yield f"Added the product {product}, with an intercept and both main effects."
    if given.entangled:
        yield f"The part of {listed(given.entangled)} is taken out of y, so the lines leave it out."
    kind = "a number and groups" if own.by.levels else "two numbers"
    yield f"The steps {listed(steps)} are about {kind}, and show {own.data.formula}."


def place_digits(ends: Array) -> Digits:
    return Digits.resolving(float(np.ptp(ends)) / 100, float(np.abs(ends).max()))


class Lines:
    """A number and groups."""

    def __init__(self, model: Product) -> None:
        self.model, self.groups = model, (groups := Groups(model))
        self.difference = f"{groups.levels[model.featured]} − {groups.levels[0]}"
        fits = [model.additive, model.fit.beta]
        pinched = map(model.without_main_effect, np.linspace(*groups.zeros, 7))
        views = (groups.ends, fits), (groups.reach, [*fits, *pinched])
        self.effect = Effect(model.gap, (groups.x_name, self.difference), *views)
        self.slopes = digits_for([model.slope(model.fit.beta, g) for g in (0, model.featured)])

    def steps(self, act: int) -> Iterator[Step]:
        model, groups, (own, other) = self.model, self.groups, self.groups.zeros
        low, high = groups.compared

        def say(template: str, *places: float) -> Text:
            values: dict[str, Text | str] = {"x": groups.x_name, "difference": self.difference}
            values["gap"] = groups.signed(model.gap(model.additive, low))
            for name, x in zip("ab", places, strict=False):
                values[name] = number(x, within=(high - low) / 10)
                values[f"gap_{name}"] = groups.signed(model.gap(model.fit.beta, x))
            return text(template, **values)

        yield step(
            "parallel",
            say(
                "With main effects alone the lines are parallel: {difference} is {gap} everywhere."
            ),
            enter(act),
            move(3.6, entered=1),
            notes="Each group has an indicator column, which lifts or lowers its line. There is "
            "only one slope, so the lines are parallel, and the gap between two is one number.",
        )
        yield step(
            "fan",
            say("Add {x} times each group's indicator, and each line takes its own slope."),
            pause(0.6),
            move(3.0, fanned=1),
            notes="A product column holds the predictor in one group and zero in the rest. Its "
            "coefficient is that group's extra slope. The model is still linear in its columns.",
        )
        yield step(
            "gap",
            say("Now the gap depends on {x}: it is {gap_a} at {a} and {gap_b} at {b}.", low, high),
            move(1.0, measured=1),
            pause(0.8),
            move(0.1, left_behind=1),
            move(4.0, x=high),
            notes="Ask how much two groups differ, and the answer is another question: where? The "
            "small plot follows the gap as we slide along.",
        )
        yield step(
            "main-effect",
            say(
                "A main effect is the gap at zero only: {gap_a} counting from {a}, "
                "{gap_b} counting from {b}.",
                *groups.zeros,
            ),
            move(1.2, left_behind=0, widened=1),
            move(1.6, x=own),
            move(0.8, zeroed=1),
            pause(1.2),
            move(0.1, first_zero=1),
            move(2.6, x=other),
            notes="The coefficient of a group is its gap where the predictor's column is zero. "
            "Count from somewhere else, as centring does, and it changes, though no line moves.",
        )
        yield step(
            "hierarchy",
            say("Keep the main effects: without them, the lines must meet wherever zero is put."),
            move(0.6, first_zero=0),
            move(2.0, dropped=1),
            pause(1.0),
            move(3.4, x=own),
            notes="Drop the groups' main effects and you declare that there is no gap at zero. "
            "Now the fit itself depends on where we count from. So a product keeps its main "
            "effects, however small they look.",
        )

    def draw(self, pose: Pose) -> Picture:
        model, groups = self.model, self.groups
        beta = blend(model.additive, model.fit.beta, pose.fanned)
        if pose.dropped:
            beta = blend(beta, model.without_main_effect(pose.x), pose.dropped)

        def earlier(x: float, name: str, opacity: float) -> Iterator[Mark]:
            """A gap that shows once the ruler has moved off it."""
            away = min(1.0, 5 * abs(pose.x - x) / np.ptp(groups.compared))
            return groups.gap(beta, x, name, opacity * late(away))

        marks = [
            *groups.zero(pose.x, pose.widened, pose.zeroed),
            *earlier(groups.compared[0], "first gap", pose.left_behind),
            *earlier(groups.zeros[0], "first zero", pose.first_zero),
            *groups.gap(beta, pose.x, "gap", pose.measured * (1 - pose.dropped)),
        ]
        paired = pose.measured * (1 - pose.dropped)
        main = groups.panel(beta, marks, entered=pose.entered, paired=paired, widened=pose.widened)
        numbers = {
            "reference_slope": model.slope(beta, 0),
            "featured_slope": model.slope(beta, model.featured),
            "r_squared": model.r_squared(beta),
            "x": pose.x,
            "gap": model.gap(beta, pose.x),
        }
        shown, unzeroed = late(pose.entered), pose.measured * early(pose.zeroed)
        places = place_digits(groups.reach)
        reference, featured = groups.levels[0], groups.levels[model.featured]
        rows = [
            Row(0, text("slope, {g}", g=reference), "reference_slope", shown, digits=self.slopes),
            Row(1, text("slope, {g}", g=featured), "featured_slope", shown, digits=self.slopes),
            Row(2, "$R²$", "r_squared", shown, digits=SHARE),
            Row(3, text("at {x}", x=groups.x_name), "x", unzeroed, digits=places),
            Row(3, "zero put at", "x", late(pose.zeroed), digits=places),
            Row(4, "gap", "gap", unzeroed, digits=groups.digits),
            Row(4, "main effect", "gap", late(pose.zeroed), digits=groups.digits),
        ]
        formula = formula_bar((groups.terms(1 - pose.dropped, pose.fanned), 1.0))
        side = faded(self.effect.panel(beta, pose.x, pose.measured, pose.widened), shown)
        panels = [main, side, formula, FIXED_READOUTS.panel(numbers, *rows)]
        return Picture(None, numbers, panels, subject=(model, pose))


class Sheet:
    """Two numbers."""

    def __init__(self, model: Product) -> None:
        self.model, self.sheet = model, TwistedSheet(model)
        fits, ends = [model.additive, model.fit.beta], model.by.ends
        titles = D + f" = {self.sheet.by_name}", text("slope along $x$")
        self.effect = Effect(model.slope, titles, (ends, fits))
        self.slopes = digits_for([model.slope(beta, d) for beta in fits for d in ends])
        self.at_zero = digits_for([model.slope(beta, 0) for beta in fits])

    def turned(self, degrees: float) -> Camera:
        return self.sheet.camera._replace(azimuth=self.sheet.camera.azimuth + degrees)

    def steps(self, act: int) -> Iterator[Step]:
        model, names = self.model, {"x": self.sheet.x_name, "by": self.sheet.by_name}
        first, last = (self.slopes(model.slope(model.fit.beta, d)) for d in model.by.ends)
        yield step(
            "sheet",
            text("Two numbers fit a flat sheet: {x} has one slope, whatever {by} is.", **names),
            enter(act),
            move(2.0, camera=self.turned(8)),
            move(1.8, spread=1, camera=self.turned(0)),
            notes="With two numeric predictors, the points float above a floor and the fit is a "
            "flat sheet. Its heavy lines are all parallel, just like those of groups.",
        )
        yield step(
            "twist",
            "Add their product and the sheet twists, though each of its lines stays straight.",
            pause(0.6),
            move(3.4, twisted=1),
            notes="The product is one more column. Hold either predictor still and the fit is a "
            "straight line in the other, but those lines are no longer parallel.",
        )
        yield step(
            "slope",
            text(
                "The slope of {x} is {slope}: it runs from {first} to {last} as {by} grows.",
                slope=SLOPE,
                first=first,
                last=last,
                **names,
            ),
            move(1.0, cut=1),
            pause(0.6),
            move(4.0, d=model.by.ends[1]),
            move(1.8, d=blend(model.by.ends[0], model.by.ends[1], 0.375)),
            notes="Cut the sheet at one value of D and read the slope: beta one, plus beta three "
            "times D. Beta one alone is the slope where D is zero, which may be far from the data.",
        )

    def draw(self, pose: Pose) -> Picture:
        model = self.model
        beta = blend(model.additive, model.fit.beta, pose.twisted)
        numbers = {
            "beta_1": model.slope(beta, 0),
            "beta_3": model.twist(beta),
            "r_squared": model.r_squared(beta),
            "d": pose.d,
            "slope": model.slope(beta, pose.d),
        }
        rows = [
            Row(0, "$R²$", "r_squared", pose.spread, digits=SHARE),
            Row(1, "$β₁$", "beta_1", pose.spread, digits=self.at_zero),
            Row(2, BETA_3, "beta_3", pose.twisted, digits=digits_for(model.twist(model.fit.beta))),
            Row(3, text("at {D}", D=D), "d", pose.cut, digits=place_digits(model.by.ends)),
            Row(4, text("slope {s}", s=SLOPE), "slope", pose.cut, digits=self.slopes),
        ]
        panels = [
            self.sheet.panel(beta, pose.camera, pose.spread, pose.d, pose.cut),
            formula_bar(([Term(FLAT), Term(PRODUCT, pose.twisted)], pose.spread)),
            faded(self.effect.panel(beta, pose.d, pose.cut), pose.spread),
            FIXED_READOUTS.panel(numbers, *rows),
        ]
        return Picture(None, numbers, panels, subject=(model, pose))
