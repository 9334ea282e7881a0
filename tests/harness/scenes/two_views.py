"""The ring of equal loss in two spaces, and the observation that is lifted."""

import numpy as np
from numpy.linalg import norm

from tests.harness.marks import check_bowl, check_space
from tests.harness.scenes.shared_space import label_of, set_aside

REFUSES = {
    *("no intercept", "no intercept, several"),
    *("constant x", "one column", "intercept only", "one row"),
}


def check_ringed_space(marks, lens, truth):
    own, others = set_aside(marks, "circle", "axis", "track")
    check_space(others, lens, truth)
    basis = truth.line.slice.basis
    for mark in own:
        if mark.key == "circle":
            assert not mark.points[:, 2].any(), "the circle leaves the plane"
            distances = norm(mark.points[::9] @ basis.T - truth.y, axis=1)
            assert np.abs(distances - norm(truth.r)).max() <= truth.slack, "the loss varies"
        else:
            row = int(label_of(marks, "axis").split()[-1]) - 1
            move = basis @ (mark.end - mark.start)
            truth.same(move, np.eye(3)[row] * abs(move[row]), f"the {mark.key}")
            if mark.key == "track":
                truth.same(basis @ mark.end, truth.y, "the end of the track")


def check_basin(marks, lens, truth):
    own, others = set_aside(marks, "best")
    check_bowl(others, lens, truth)
    for mark in own:
        truth.same(truth.y - truth.drawn_X @ mark.points[:2], truth.least_r, "β̂")


PANELS = {"space": check_ringed_space, "bowl": check_basin}
