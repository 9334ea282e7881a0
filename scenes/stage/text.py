"""Text as a row of runs, and the notation in which scenes write it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scenes.stage.theme import Role


class Run(NamedTuple):
    """Plain characters, or maths if it has `tex`; then `plain` stands for it in a caption file."""

    plain: str
    role: Role | None = None
    tex: str | None = None


@dataclass(frozen=True)
class Text:
    runs: tuple[Run, ...] = ()

    def __str__(self) -> str:
        return "".join(run.plain for run in self.runs).replace(NO_BREAK, " ")

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __add__(self, other: Text | str) -> Text:
        return Text(self.runs + as_text(other).runs)

    def coloured(self, role: Role) -> Text:
        """All in one colour, symbols too."""
        return Text(tuple(run._replace(role=role) for run in self.runs))

    def join(self, parts: list[Text]) -> Text:
        runs = [run for part in parts if part for run in self.runs + part.runs]
        return Text(tuple(runs[len(self.runs) :]))


# A symbol has the same colour wherever it appears.
SYMBOLS: dict[str, Run] = {
    "y": Run("y", "y", "y"),
    "y₁": Run("y₁", "y", "y_1"),
    "y₂": Run("y₂", "y", "y_2"),
    "y₃": Run("y₃", "y", "y_3"),
    "ȳ": Run("ȳ", "y", r"\bar{y}"),
    "ŷ": Run("ŷ", "fit", r"\hat{y}"),
    "Xβ": Run("Xβ", "fit", r"X\beta"),
    "Xβ̂": Run("Xβ̂", "fit", r"X\hat{\beta}"),
    "β": Run("β", "fit", r"\beta"),
    "β₀": Run("β₀", "fit", r"\beta_0"),
    "β₁": Run("β₁", "fit", r"\beta_1"),
    "β̂": Run("β̂", "fit", r"\hat{\beta}"),
    "β̂₀": Run("β̂₀", "fit", r"\hat{\beta}_0"),
    "β̂₁": Run("β̂₁", "fit", r"\hat{\beta}_1"),
    "r": Run("r", "residual", "r"),
    "L": Run("L", "residual", "L"),
    "X": Run("X", "column", "X"),
    "H": Run("H", "column", "H"),
    "x": Run("x", "column", "x"),
    "x̃": Run("x̃", "column", r"\tilde{x}"),
    "z": Run("z", "column", "z"),
    "x̄": Run("x̄", "column", r"\bar{x}"),
    "𝟏": Run("1", "column", r"\mathbf{1}"),
    "ᵀ": Run("ᵀ", None, r"{}^{\mathrm{T}}"),
    "²": Run("²", None, "{}^2"),
    "⁻¹": Run("⁻¹", None, "{}^{-1}"),
    "∇": Run("∇", None, r"\nabla"),
}
_SYMBOL = re.compile("(" + "|".join(sorted(SYMBOLS, key=len, reverse=True)) + "|[A-Za-zα-ω])")
NO_BREAK = "\N{NO-BREAK SPACE}"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def text(template: str, **values: Text | str) -> Text:
    """Prose with `$symbols$` and `{values}`. A value is never read as notation.

    >>> str(text("$Xᵀr = 0$ for {name}", name="US$ {a}"))
    'Xᵀr = 0 for US$ {a}'
    """
    runs: list[Run] = []
    for part in _parse(template):
        runs += [part] if isinstance(part, Run) else as_text(values[part]).runs
    return Text(tuple(runs))


def maths(tex: str, plain: str, role: Role | None = None) -> Text:
    """Anything that matplotlib's mathtext can set."""
    return Text((Run(plain, role, tex),))


def unbroken(value: Text | str) -> Text:
    """With spaces at which a line may not end."""
    runs = as_text(value).runs
    return Text(tuple(run._replace(plain=run.plain.replace(" ", NO_BREAK)) for run in runs))


def power(base_tex: str, base: str, exponent: int) -> Text:
    return maths(f"{base_tex}^{{{exponent}}}", base + str(exponent).translate(_SUPERSCRIPTS))


def as_text(value: Text | str, role: Role | None = None) -> Text:
    if isinstance(value, Text):
        return value
    return Text((Run(value, role),) if value else ())


@lru_cache(maxsize=1024)
def _parse(template: str) -> tuple[Run | str, ...]:
    """Runs, and between them the names of the values."""
    parts: list[Run | str] = []
    for dollars, span in enumerate(template.split("$")):
        for braces, piece in enumerate(re.split(r"\{(\w+)\}", span)):
            if braces % 2:
                parts.append(piece)
            elif piece:
                parts += _symbols(piece) if dollars % 2 else [Run(piece)]
    return tuple(parts)


def _symbols(notation: str) -> Iterator[Run]:
    for index, token in enumerate(_SYMBOL.split(notation)):
        if index % 2:
            yield SYMBOLS.get(token, Run(token, None, token))
        elif token:
            yield Run(token)
