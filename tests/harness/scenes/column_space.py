"""The grid's addresses, and the column that adds nothing."""

import numpy as np
from numpy.linalg import norm

from tests.harness.marks import check_scatter, check_space
from tests.harness.scenes.shared_space import label_of, set_aside
from tests.harness.truth import read_number


def w_of(truth):
    """The dependent column, from its recipe."""
    return truth.drawn_X @ truth.subject.recipe


def amounts_of(truth):
    return np.array([truth.numbers[f"{term}_amount"] for term in (*truth.columns, "w")])


def expected(truth):
    of_w = truth.subject.of_w
    rest = truth.drawn_beta - of_w * truth.subject.recipe
    yield "w_amount", (of_w, 0)
    yield "w_column", (w_of(truth), truth.slack)
    for (term, column), amount in zip(truth.columns.items(), rest, strict=True):
        yield f"{term}_amount", (amount, truth.slack / norm(column))


def check_lattice(marks, lens, truth):
    own, others = set_aside(marks, "w", "grid", "swept", "leg", "intercept tick", "slope tick")
    check_space(others, lens, truth)
    basis, amounts = truth.line.slice.basis, amounts_of(truth)
    columns = np.column_stack([truth.drawn_X, w_of(truth)])
    truth.same(columns @ amounts, truth.y - truth.r, "the point with this address")
    for mark in own:
        if mark.key == "w":
            truth.same(basis @ (mark.end - mark.start), w_of(truth), "w")
        elif mark.key.startswith("leg"):
            count = int(mark.key[-1]) + 1
            truth.same(basis @ mark.end, columns[:, :count] @ amounts[:count], mark.key)
        elif mark.key.endswith("tick"):
            check_tick(mark, truth)
        else:
            assert not mark.points[..., 2].any(), "the grid leaves the column space"
    if address := label_of(marks, "β"):
        check_address(address, marks, truth)


def check_tick(mark, truth):
    index = list(truth.columns).index(mark.key.split()[0])
    lengths = norm(truth.drawn_X, axis=0)
    along = np.linalg.lstsq(truth.drawn_X / lengths, truth.line.slice.basis @ mark.anchor)[0]
    wrong = read_number(mark.text)[0] * lengths[index] - along[index]
    assert abs(wrong) <= 10 * truth.slack, "the grid is misnumbered"


def check_address(address, marks, truth):
    """It is exact once the candidate has come to rest and the label is at full strength."""
    if next(mark for mark in marks if mark.key == "β").opacity > 1 - 1e-9:
        entries = address.removeprefix("β = (").removesuffix(")").split(", ")
        values = np.array([read_number(entry)[0] for entry in entries])
        columns = np.column_stack([truth.drawn_X, w_of(truth)])[:, : len(values)]
        truth.same(columns @ values, truth.y - truth.r, "the address")


def check_predictions(marks, lens, truth):
    own, others = set_aside(marks, "predictions")
    check_scatter(others, lens, truth)
    wanted = lens(np.column_stack([truth.line.x, truth.y - truth.r]))
    for mark in own:
        gaps = norm(lens(mark.points)[:, None] - wanted, axis=-1).min(axis=1)
        assert gaps.max() < 0.01, "a dot is no entry of Xβ"


PANELS = {"space": check_lattice, "scatter": check_predictions}
