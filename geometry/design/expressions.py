"""Arithmetic on columns. Python parses it but never runs it: only what is listed here exists."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from geometry.arrays import EPSILON, Array
from geometry.design.cells import Values
from geometry.design.labels import key
from geometry.design.table import Table, folded, tidy
from geometry.design.tokens import Token
from geometry.errors import InputError, listed

ELEMENTWISE: dict[str, np.ufunc] = {
    name: getattr(np, name)
    for name in ["log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos", "power"]
}
FUNCTIONS = ["I", "center", "scale", *ELEMENTWISE]
WHOLE_TERMS = ["C", "factor", "as.factor", "poly", "bs"]
PI = ("pi", "np.pi")
OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.UAdd: np.positive,
    ast.USub: np.negative,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}


def parse(tokens: list[Token]) -> ast.expr:
    """A tree whose names are the user's own, which Python would not accept as they are."""
    names = {f"_{j}": token.value for j, token in enumerate(tokens)}
    words = [
        {"name": f"_{j}", "text": repr(token.value)}.get(token.kind, token.value)
        for j, token in enumerate(tokens)
    ]
    try:
        tree = ast.parse(" ".join(words), mode="eval").body
    except SyntaxError, ValueError, MemoryError:
        typed = " ".join(token.value for token in tokens)
        raise InputError(
            f"Cannot read {typed!r} in the formula. Check its brackets and operators."
        ) from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names[node.id]
        elif isinstance(node, ast.keyword) and node.arg:
            node.arg = names[node.arg]
    return tree


def function_name(node: ast.expr) -> str | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id.removeprefix("np.").removeprefix("numpy.")
    return None


def resolve(node: ast.expr, table: Table) -> list[str]:
    """Refuse what is not allowed, respell each column as the table does, and list the columns."""
    if isinstance(node, ast.Name):
        if node.id in PI and node.id not in map(folded, table.names):
            return []
        node.id = table.find(node.id)
        return [node.id]
    return [name for operand in _operands(node) for name in resolve(operand, table)]


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Constant():
            return []
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return [operand]
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
            return [left, right]
        case ast.Call(ast.Name(typed), arguments, keywords):
            name = function_name(node)
            if name in WHOLE_TERMS:
                raise InputError(f"{typed}() must be a term of its own, to the right of ~.")
            if name not in FUNCTIONS:
                raise InputError(
                    f"The function {typed!r} is not allowed in a formula. "
                    f"Choose from: {listed([*FUNCTIONS, 'C', 'poly', 'bs'])}."
                )
            count = ELEMENTWISE[name].nin if name in ELEMENTWISE else 1
            if keywords or len(arguments) != count:
                example = f"{typed}({'x' if count == 1 else 'x, 2'})"
                raise InputError(f"Cannot read {key(node)}. Write it like {example}.")
            return arguments
    raise InputError(
        f"{key(node)} is not allowed in a formula. Use columns, numbers, + - * / **, "
        "one comparison at a time, and functions such as log()."
    )


@dataclass(frozen=True, eq=False)
class Scope:
    """The rows in use, and what was learned from the rows that were fitted."""

    columns: dict[str, Values]
    rows: int
    place: Callable[[int], str]
    learned: dict[str, Any] = field(default_factory=dict)

    def learn(self, subject: str, find: Callable[[], Any]) -> Any:
        if subject not in self.learned:
            self.learned[subject] = find()
        return self.learned[subject]

    def values(self, node: ast.expr) -> Values:
        return self.columns[node.id] if isinstance(node, ast.Name) else self.numbers(node)

    def numbers(self, node: ast.expr) -> Array:
        with np.errstate(all="ignore"):
            values = np.broadcast_to(np.asarray(self._compute(node), dtype=float), self.rows)
        if not np.isfinite(values).all():
            row = int(np.isfinite(values).argmin())
            inputs = [f"{key(each)} is {self.numbers(each)[row]:g}" for each in _varying(node)]
            raise InputError(
                f"{key(node)} has no finite value in {self.place(row)}"
                f"{', where ' if inputs else ''}{' and '.join(inputs)}. "
                "Change the term, or mend or delete that row."
            )
        return values

    def _compute(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as value):
                # Through text, so that an integer too large for a float becomes infinity.
                return float(str(value))
            case ast.Name(name) if name not in self.columns:
                return np.pi
            case ast.Name(name) if isinstance(self.columns[name], np.ndarray):
                return self.columns[name]
            case ast.Name() | ast.Constant():
                raise InputError(
                    f"{key(node)} is text, but the formula needs numbers there. Use another "
                    'column, or turn a level into 0 and 1, as in I(group == "yes").'
                )
            case ast.Compare(
                ast.Name(name), [ast.Eq() | ast.NotEq() as test], [ast.Constant(str(s))]
            ):
                return self._is_level(name, tidy(s)) == isinstance(test, ast.Eq)
        operands = [self.numbers(operand) for operand in _operands(node)]
        match node:
            case ast.UnaryOp(op) | ast.BinOp(_, op) | ast.Compare(_, [op]):
                return OPERATORS[type(op)](*operands)
        function = function_name(node)
        if function in ELEMENTWISE:
            return ELEMENTWISE[function](*operands)
        return operands[0] if function == "I" else self._standardised(node, operands[0])

    def _standardised(self, node: ast.expr, values: Array) -> Array:
        once = values - self.learn(f"mean in {ast.dump(node)}", values.mean)
        # Far from zero, the mean itself is rounded; a second pass removes what that left.
        centred = once - self.learn(f"rest in {ast.dump(node)}", once.mean)
        if function_name(node) == "center":
            return centred

        def spread() -> float:
            if np.abs(centred).max() <= EPSILON * np.abs(values).max():
                raise InputError(f"{key(node)} is undefined for a constant. Remove the term.")
            return float(centred.std(ddof=1))

        return centred / self.learn(f"spread in {ast.dump(node)}", spread)

    def _is_level(self, name: str, level: str) -> Any:
        column = self.columns.get(name)
        if not isinstance(column, pd.Categorical):
            raise InputError(f"{name} holds numbers. Compare it with a number, without quotes.")
        levels = self.learn(f"levels of {name}", lambda: list(column.categories))
        if level not in levels:
            raise InputError.unknown(f"level of {name}", level, levels)
        return np.asarray(column == level)


def _varying(node: ast.expr) -> list[ast.expr]:
    return [each for each in _operands(node) if not isinstance(each, ast.Constant)]
