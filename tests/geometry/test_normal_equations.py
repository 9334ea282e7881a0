import numpy as np
import pytest
import statsmodels.api as sm

from geometry import Fit
from geometry.design import load
from geometry.normal_equations import NormalEquations


def test_the_hat_matrix_of_three_points_by_hand():
    equations = NormalEquations.of(load("toy").fit)
    fourteenths = np.array([[13, 3, -2], [3, 5, 6], [-2, 6, 10]])
    assert equations.hat_corner(3) == pytest.approx(fourteenths / 14)
    assert equations.hat_times(np.array([2.0, 0, 6])) == pytest.approx([1, 3, 4])


@pytest.mark.parametrize("table", ["mpg", "missions"])
def test_against_statsmodels(table):
    data = load(table)
    equations, oracle = NormalEquations.of(data.fit), sm.OLS(data.y, data.X).fit()
    assert np.linalg.solve(equations.Xt_X, equations.Xt_y) == pytest.approx(oracle.params)
    assert equations.Xt_X @ oracle.normalized_cov_params == pytest.approx(
        np.eye(len(oracle.params)), abs=1e-7
    )
    assert np.diag(equations.hat_corner(5)) == pytest.approx(
        oracle.get_influence().hat_matrix_diag[:5]
    )
    assert equations.hat_times(equations.hat_times(data.y)) == pytest.approx(oracle.fittedvalues)


def test_a_centred_column_has_no_overlap_with_the_ones():
    assert NormalEquations.of(load("missions").fit).Xt_X[0, 1] == 0


def test_a_dependent_column_is_left_out():
    equations = NormalEquations.of(Fit.of([[1, 2, -1], [1, 2, 1], [1, 2, 2]], [2, 0, 6]))
    assert equations.Xt_X.tolist() == [[3, 2], [2, 6]]
    assert equations.beta == pytest.approx([2, 1])
