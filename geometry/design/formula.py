"""A formula's response and terms.

formulaic evaluates whatever it is given as Python, so it sees only stand-ins: f0 + f1 * f2.
"""

import ast
import re
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, Self

import formulaic
from formulaic.errors import FormulaicError
from formulaic.parser import DefaultFormulaParser

from geometry.design import expressions, labels
from geometry.design.factor import Factor
from geometry.design.limits import MOST_COLUMNS, check_design
from geometry.design.table import Table, folded
from geometry.design.tokens import Token, spelled, tokens
from geometry.errors import InputError

OPERATORS = ("+", "-", "*", ":", "/", "**", "(", ")")
# Expanding a formula takes time for each product, even those that turn out to be repeats.
MOST_PRODUCTS = 50_000

Word = str | Factor


@dataclass(frozen=True, eq=False)
class Formula:
    response: Factor
    factors: dict[str, Factor]
    """By their stand-ins."""
    terms: Any
    """formulaic's terms of stand-ins: by degree, then in the order written."""
    display: str
    idle: list[str]
    """Factors that are subtracted without ever having been added."""

    @classmethod
    def parse(cls, text: str, table: Table) -> Self:
        try:
            return cls._parse(tokens(text), table)
        except RecursionError:
            raise InputError("The formula is too long or too deeply nested; simplify it.") from None
        except InputError as error:
            raise InputError(f"{error}{_backtick_hint(text, table)}") from None

    @classmethod
    def _parse(cls, every: list[Token], table: Table) -> Self:
        tildes = [j for j, token in enumerate(every) if token.is_symbol("~")]
        if len(tildes) != 1 or tildes[0] in (0, len(every) - 1):
            raise InputError('A formula is a response, one ~ and the terms, such as "y ~ x + z".')
        tree = expressions.parse(every[: tildes[0]])
        response = Factor(tree, None, tree, {}, expressions.resolve(tree, table))
        if not response.columns:
            raise InputError("The left of ~ uses no column. Put the response there.")
        typed = _words(every[tildes[0] + 1 :], table)
        words = [
            each for word in typed for each in (_others(table, response) if word == "." else [word])
        ]
        _refuse_arithmetic(words)
        # Two spellings of one factor are one factor.
        unique = {word.identity: word for word in words if isinstance(word, Factor)}
        check_design("The formula", 1, len(unique))
        stand_ins = {identity: f"f{j}" for j, identity in enumerate(unique)}
        written = [word if isinstance(word, str) else stand_ins[word.identity] for word in words]
        terms = _expand(written)
        used = {str(factor) for term in terms for factor in term.factors}
        every_factor = dict(zip(stand_ins.values(), unique.values(), strict=True))
        return cls(
            response,
            {name: factor for name, factor in every_factor.items() if name in used},
            terms,
            f"{response.label} ~ {_display(typed)}",
            [
                f.key
                for name, f in every_factor.items()
                if name not in used and written.count(name) == 1
            ],
        )


def names_in(text: str) -> set[str]:
    """The folded names that could be columns."""
    pairs = pairwise([*tokens(text), Token("symbol", "")])
    return {folded(a.value) for a, b in pairs if a.kind == "name" and not b.is_symbol("(")}


def _words(rest: list[Token], table: Table) -> list[Word]:
    """The operators as they are, with each name or call made into a factor."""
    words: list[Word] = []
    while rest:
        token, size = rest[0], 1
        if token.kind == "name":
            size = _call_length(rest)
            words.append(Factor.of(expressions.parse(rest[:size]), table))
        elif token.kind == "number" or token.is_symbol(".", *OPERATORS):
            words.append(token.value)
        else:
            raise InputError(
                f"{token.value!r} cannot stand between the terms of a formula. Join terms with "
                "+ - : or *, put names in backticks, and put arithmetic inside I()."
            )
        rest = rest[size:]
    return words


def _others(table: Table, response: Factor) -> list[Word]:
    """What a dot stands for: the sum of the columns that the response does not use."""
    names = [name for name in table.names if name not in response.columns]
    check_design("The . in the formula", 1, len(names))
    factors = [Factor.of(ast.Name(name, ast.Load()), table) for name in names]
    summed: list[Word] = [word for factor in factors for word in ("+", factor)]
    return ["(", *summed[1:], ")"] if names else ["1"]


def _call_length(rest: list[Token]) -> int:
    depths = accumulate(token.is_symbol("(") - token.is_symbol(")") for token in rest[1:])
    if len(rest) == 1 or not rest[1].is_symbol("("):
        return 1
    return next((j + 2 for j, depth in enumerate(depths) if depth == 0), len(rest))


def _refuse_arithmetic(words: list[Word]) -> None:
    """Between terms, x**2 and x*x are just x. Nobody who writes them means that."""
    for j, word in enumerate(words):
        before, after = words[j - 1] if j else "+", words[j + 1] if j + 1 < len(words) else "+"
        if word == "**" and len(base := _factors_before(words, j)) == 1:
            raise _arithmetic_error(f"{_typed(base.pop())}**{_typed(after)}")
        if word in ("*", ":") and isinstance(before, Factor) and _typed(before) == _typed(after):
            raise _arithmetic_error(f"{_typed(before)}**2")
        if isinstance(word, str) and word not in OPERATORS and before != "**":
            if before in ("*", "/", ":") or after in ("*", "/", ":", "**"):
                near = words[j - 2 : j + 1] if before in ("*", "/", ":") else words[j : j + 3]
                raise _arithmetic_error("".join(map(_typed, near)))
            if word not in ("0", "1"):
                raise InputError(
                    f"The number {word} cannot be a term; only 0 and 1 can, for the intercept. "
                    f"Put arithmetic inside I(), such as I(x + {word})."
                )


def _factors_before(words: list[Word], end: int) -> list[Factor]:
    """The distinct factors of the operand that ends here."""
    depth, factors = 0, {}
    for word in reversed(words[:end]):
        depth += (word == ")") - (word == "(")
        if isinstance(word, Factor):
            factors[word.key] = word
        if depth <= 0:
            break
    return list(factors.values())


def _typed(word: Word) -> str:
    if isinstance(word, str):
        return word
    return spelled(word.key) if isinstance(word.tree, ast.Name) else word.key


def _arithmetic_error(meant: str) -> InputError:
    return InputError(
        f"Outside I(), operators join terms and do no arithmetic. Write I({meant}) instead."
    )


def _expand(stand_ins: list[str]) -> Any:
    text = " ".join(stand_ins)
    try:
        if _products(DefaultFormulaParser().get_ast(text)) > MOST_PRODUCTS:
            raise InputError(
                f"The formula expands to too many terms; X may have {MOST_COLUMNS} columns. "
                "Use fewer interactions."
            )
        terms = formulaic.Formula(text)
    except InputError:
        raise
    except FormulaicError, ValueError, TypeError, StopIteration:
        raise InputError(
            "Cannot read the right of ~. Check that its brackets match and that each pair of "
            "terms has one of + - : or * between them."
        ) from None
    if not len(terms):
        raise InputError("The formula leaves X with no columns. Add a term or the intercept.")
    check_design("The formula", 1, len(terms))
    return terms


def _products(node: Any) -> int:
    """An upper bound on the work of expanding formulaic's tree."""
    if not hasattr(node, "operator"):
        return 1
    counts = list(map(_products, node.args))
    match node.operator.symbol:
        case ":":
            count = counts[0] * counts[1]
        case "*":
            count = counts[0] * counts[1] + sum(counts)
        case "**":
            count = max(counts[0], 2) ** min(int(str(node.args[1])), 64)
        case _:
            count = sum(counts)
    return min(count, MOST_PRODUCTS + 1)


def _display(words: list[Word]) -> str:
    def shown(word: Word) -> str:
        if isinstance(word, str):
            return {"+": " + ", "-": " − ", "*": " * ", "/": " / ", "**": "^"}.get(word, word)
        if word.function == "C":
            return f"C({word.label})"
        # Without its I(), a sum or a product would read as several terms.
        is_one_term = word.function or labels.label(word.tree, labels.PHRASE) == word.label
        return word.label if is_one_term else f"I({word.label})"

    return re.sub("^ − ", "−", "".join(map(shown, words))).strip()


def _backtick_hint(text: str, table: Table) -> str:
    bare = re.sub(r"`[^`]*`", "", text)
    awkward = [
        spelled(name)
        for name in table.names
        if spelled(name) != name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", bare, re.I)
    ]
    return f" To name a column, write {' and '.join(awkward)} in backticks." if awkward else ""
