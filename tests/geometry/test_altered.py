import numpy as np
import pytest
import statsmodels.api as sm

from geometry import LineFit
from geometry.altered import lifted
from geometry.design import load


@pytest.mark.parametrize(("table", "row"), [("toy", 0), ("mpg", 17)])
def test_a_lifted_point_is_fitted_afresh_and_drags_its_fit_by_its_leverage(table, row):
    line = LineFit.of_whole(load(table))
    y = line.y.copy()
    y[row] += 3
    oracle = sm.OLS(y, line.data.X).fit()

    after = lifted(line, row, 3.0)

    assert after.fit.beta == pytest.approx(oracle.params)
    assert np.array_equal(after.data.y, y)
    leverage = oracle.get_influence().hat_matrix_diag[row]
    assert after.fit.fitted[row] - line.fit.fitted[row] == pytest.approx(3 * leverage)
