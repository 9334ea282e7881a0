from dataclasses import replace

import numpy as np
from numpy.linalg import norm

from tests.harness.slate import check_entries, check_entry, writings
from tests.harness.truth import least_residual


def expected(truth):
    plan = truth.subject
    X, y = plan.data.X, plan.data.y
    yield "X", (X[plan.rows], 0)
    yield "y", (y[plan.rows], 0)
    if "beta" not in truth.numbers:
        return
    beta, best = truth.numbers["beta"], plan.data.fit.beta
    r = y - X @ beta
    slack = 1e-9 * norm(r) + 1e-14 * (norm(np.abs(X) @ np.abs(best)) + norm(y))
    assert norm(y - X @ best - least_residual(plan.data)) <= slack, "the weights end elsewhere"
    yield "beta", (best / 2, np.abs(best) / 2)
    yield "loss", (r @ r, 4 * slack * (norm(r) + slack))
    yield "Xt_r", (X.T @ r, slack * norm(X, axis=0))
    yield "fitted", ((y - r)[plan.rows], slack)
    terms = X[plan.rows[plan.row]] * beta
    rest = [terms.sum() - terms[plan.shown].sum()] * (len(plan.shown) < len(beta))
    yield "products", (np.array([*terms[plan.shown], *rest]), slack)


def check_matrix(marks, lens, truth):
    plan, entries = truth.subject, []
    table = list(plan.origins.table.values())
    for mark in writings(marks):
        if mark.key == "table":
            value = table[mark.entry[1]][plan.rows[mark.entry[0]]]
            if isinstance(value, str):
                assert value.startswith(str(mark.text).partition("…")[0])
            else:
                check_entry(mark, value)
        elif mark.key in ("beta", "products", "fitted"):
            bare = str(mark.text).lstrip("×+= ").replace("− ", "−")
            check_entry(replace(mark, text=bare), truth.numbers[mark.key][mark.entry])
        else:
            entries.append(mark)
    check_entries(entries, lens, truth)


PANELS = {"matrix": check_matrix}
