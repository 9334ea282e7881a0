"""What the screen calls the data."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from geometry import Data, LineFit
from scenes.stage.digits import number
from scenes.stage.text import Text, as_text, power, text, unbroken
from scenes.stage.typeset import typeset

LONGEST_NAME, LONGEST_FORMULA = 24, 84
COEFFICIENTS = {"intercept": text("$β₀$"), "slope": text("$β₁$")}


class Wording:
    def __init__(self, line: LineFit) -> None:
        self.line = line
        data = line.data
        self._short = shortened([data.response, *data.names])
        x = "$z$" if line.kind == "whole" else "$x̃$" if line.centre else "$x$"
        self.columns = {"intercept": text("$𝟏$"), "slope": text(x)}
        self.response = self._short[data.response]

    def __call__(self, template: str, **values: Text | str) -> Text:
        """As `text`, with {n}, {response}, {x}, {space} and {floor} filled in."""
        return text(template, **self._common, **values)

    def coefficient(self, term: str) -> Text:
        if self.line.kind == "whole":
            return text("amount of {column}", column=self.columns[term])
        if term == "intercept" and self.line.centre:
            return text("$β₀$, at the mean")
        return as_text(f"{term} ") + COEFFICIENTS[term]

    @cached_property
    def predictor(self) -> Text:
        line = self.line
        if line.focus is not None:
            return _named(self._short[line.data.names[line.focus]], "x")
        return text("$ŷ$") if line.has_slope else as_text("row")

    @cached_property
    def outcome(self) -> Text:
        """What is on the scatter plot's upright axis."""
        name = _named(self.response, "y")
        return name + ", adjusted" if self.line.kind == "adjusted" else name

    @cached_property
    def y_label(self) -> Text:
        named = self.outcome != text("$y$")
        return text("$y$ = {name}", name=self.outcome) if named else self.outcome

    @cached_property
    def x_label(self) -> Text:
        if self.line.kind == "whole":
            return self.columns["slope"]
        return text("centred {x}", x=self.predictor) if self.line.centre else self.predictor

    @cached_property
    def x_meaning(self) -> Text:
        """What the slope's column stands for, unless that is the data's own x."""
        line = self.line
        if line.kind == "whole":
            summed = "centred, " * line.has_intercept + "times their coefficients"
            return text(f"$z$ sums the {len(line.data.predictors)} predictor columns, {summed}")
        if line.centre:
            centre = number(line.centre, within=float(np.ptp(line.x)) / 100)
            return text("$x̃$ is {name} centred at {centre}", name=self.predictor, centre=centre)
        is_plain = not line.has_slope or self.predictor == text("$x$")
        return Text() if is_plain else text("$x$ is {name}", name=self.predictor)

    @cached_property
    def data_line(self) -> Text:
        if self.line.kind == "adjusted":
            return data_line(self.line.data, f"adjusted for {self._others()}")
        return data_line(self.line.data, *["the fit as a whole"] * (self.line.kind == "whole"))

    def _others(self) -> str:
        data = self.line.data
        others = [self._short[data.names[j]] for j in data.predictors if j != self.line.focus]
        return " and ".join(others) if len(others) <= 2 else counted(len(others), "other column")

    @cached_property
    def _common(self) -> dict[str, Text | str]:
        rows = len(self.line.y)
        return {
            "n": f"{rows:,}",
            "response": _named(self.response, "y"),
            "x": self.columns["slope"],
            "space": power(r"\mathbb{R}", "ℝ", rows),
            "floor": "plane" if self.line.is_plane else "span",
        }


def data_line(data: Data, *remarks: str) -> Text:
    rows = counted(len(data.y), "observation")
    if data.left_out:
        rows += f", after leaving out {data.left_out:,} with gaps"
    parts = [rows]
    if dependent := len(data.names) - data.fit.space.rank:
        parts.append(counted(dependent, "dependent column") + " left out")
    formula = as_text(_elided(_printable(data.formula), LONGEST_FORMULA))
    return as_text("  ·  ").join([formula, *map(unbroken, [*parts, *remarks])])


def narrowed(names: Sequence[str], ems: float) -> list[str]:
    """Each name shortened until it is no wider than this."""
    forms = [shortened(names, limit) for limit in range(int(3 * ems), 5, -2)]

    def fitting(name: str) -> str:
        fits = (form[name] for form in forms if typeset(as_text(form[name])).width <= ems)
        return next(fits, forms[-1][name])

    return list(map(fitting, names))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def shortened(names: Iterable[str], limit: int = LONGEST_NAME) -> dict[str, str]:
    """Each name within the limit, keeping the part that tells it from the others."""
    whole = {name: _printable(name) for name in names}
    short = {name: _elided(printable, limit) for name, printable in whole.items()}
    for form in [form for form, uses in Counter(short.values()).items() if uses > 1]:
        alike = [name for name in short if short[name] == form and len(whole[name]) > limit]
        shared = len(os.path.commonprefix([whole[name] for name in alike]))  # noqa: RUF071
        for name in alike:
            rest = whole[name][max(shared - 4, limit // 3) :]
            short[name] = whole[name][: limit // 3] + "…" + _elided(rest, limit - limit // 3 - 1)
    seen: Counter[str] = Counter()
    for name, form in short.items():
        seen[form] += 1
        short[name] = form if seen[form] == 1 else f"{form} ({seen[form]})"
    return short


def _named(name: str, symbol: str) -> Text:
    return text(f"${symbol}$") if name == symbol else as_text(name)


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))


def _elided(name: str, limit: int) -> str:
    if len(name) <= limit:
        return name
    tail = limit // 3
    return name[: limit - tail - 1] + "…" + name[-tail:]
