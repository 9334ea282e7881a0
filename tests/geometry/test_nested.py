import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from geometry import Data, InputError
from geometry.design import BUNDLED, load
from geometry.nested import MOST_STAGES, Filling, Nested
from geometry.stages import Misses, noise

MPG = pd.read_csv(BUNDLED["mpg"].path)


def test_the_interaction_of_missions():
    nested = Nested.of(load("missions"))
    assert nested.stages[-1].name == "centred team_size × mission_type"
    assert nested.freedoms == (2, 41)
    assert nested.f_ratio == pytest.approx(4.97, abs=0.005)


@pytest.mark.parametrize(
    ("larger", "focus", "smaller"),
    [
        ("weight", None, "1"),
        ("weight + origin", None, "weight"),
        ("weight + origin", "weight", "origin"),
        ("weight * origin", "origin", "weight"),
        ("0 + weight + horsepower", None, "0 + weight"),
        ("0 + origin + weight", None, "origin"),
    ],
)
def test_f_is_that_of_statsmodels(larger, focus, smaller):
    nested = Nested.of(load("mpg", f"mpg ~ {larger}", focus=focus))
    big, small = (smf.ols(f"mpg ~ {terms}", MPG).fit() for terms in (larger, smaller))
    f_ratio, _, added = big.compare_f_test(small)
    assert nested.f_ratio == pytest.approx(f_ratio)
    assert nested.freedoms == (added, big.df_resid)
    assert nested.gain + nested.left == pytest.approx(small.ssr)
    assert nested.r_squared(nested.misses.last) == pytest.approx(big.rsquared)


def test_a_dependent_column_is_no_stage():
    nested = Nested.of(load("mpg", "mpg ~ weight + horsepower + I(2 * weight)"))
    assert [stage.name for stage in nested.stages] == ["intercept", "weight", "horsepower"]


def test_a_long_model_has_its_first_terms_in_one_stage():
    nested = Nested.of(load("diabetes", "progression ~ ."))
    assert len(nested.stages) == MOST_STAGES
    assert nested.stages[1].name == "age and 4 more"
    assert (np.diff(nested.misses.squares) <= 0).all()


def test_noise_raises_r_squared_until_it_is_one():
    data = load("missions")
    filling = Filling.of(data, np.arange(48))
    wanted = sm.OLS(data.y, np.hstack([data.X, noise(48, 20)])).fit()
    assert filling.r_squared(20) == pytest.approx(wanted.rsquared)
    assert (np.diff(filling.misses.squares) < 0).all()
    assert (filling.misses.last, filling.r_squared(41)) == (41, 1)


def test_between_two_stages_the_square_is_that_of_the_entries():
    misses = Misses.of(np.array([[4.0, 0], [0, 8]]))
    assert misses.entries(0.25, np.arange(2)) == pytest.approx([3, 2])
    assert misses.squared(0.25) == pytest.approx(13)


def test_refusals():
    with pytest.raises(InputError, match="no term to add"):
        Nested.of(load("mpg", "mpg ~ 1"))
    with pytest.raises(InputError, match="fits exactly"):
        Nested.of(Data.of([[1, 1], [1, 3]], [2, 5]))
    with pytest.raises(InputError, match="nothing to fit"):
        Filling.of(load("toy"), np.arange(2))
