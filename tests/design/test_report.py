"""`olsgeo fit`."""

import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from olsgeo.commands import fit as report
from olsgeo.commands.data_options import printable


def fit(*arguments):
    app = typer.Typer()
    app.command()(report.fit)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_json_of_the_toy():
    got = json.loads(fit("--json").stdout)

    # By hand: r = (1, −3, 2), Σ(x − x̄)² = 14/3 and y − ȳ = (−2, −8, 10)/3.
    assert (got["n"], got["left_out"], got["rank"]) == (3, 0, 2)
    assert got["coefficients"] == pytest.approx({"Intercept": 2, "x": 1})
    assert got["standard_errors"] == pytest.approx({"Intercept": 6**0.5, "x": 3**0.5})
    assert got["fitted"] == pytest.approx([1, 3, 4])
    assert [got["r_squared"], got["mae"], got["rmse"]] == pytest.approx([0.25, 2, (14 / 3) ** 0.5])
    assert got["mean_alone"] == pytest.approx({"mae": 20 / 9, "rmse": (56 / 9) ** 0.5})


def test_table_of_the_toy():
    rows = [line.split() for line in fit().stdout.splitlines()]

    assert ["x", "1", "1.73205"] in rows
    assert ["R²", "0.25", "0"] in rows
    assert ["MAE", "2", "2.22222"] in rows


def test_table_says_what_is_special(saved):
    path = saved("y,x,twice\n1,1,2\n3,2,4\n2,4,8\n")

    table = fit("--data", path, "--formula", "y ~ 0 + x + twice").stdout

    assert "uncentred" in table
    assert "not identified" in table
    assert "the reference level is survey" in fit("--data", "missions").stdout


def test_notices_go_to_standard_error(saved):
    path = saved("x;y\n1.000;1\n2;lost\n3;5\n4;-\n")

    run = fit("--data", path, "--json", "--missing", "lost", "--missing=-", "--decimal", "comma")

    assert json.loads(run.stdout)["coefficients"]["x"] == pytest.approx(-4 / 997)
    assert '"y ~ x" is used' in run.stderr
    assert "Left out 2 of 4 rows" in run.stderr


def test_names_stay_text(saved):
    table = fit("--data", saved("[bold]x[/bold] :smile:,\x1b[2Jy\n1,2\n2,5\n")).output

    assert "[bold]x[/bold] :smile:" in table
    assert "\x1b" not in table
    assert printable("a\x1b[2J\n") == r"a\x1b[2J\n"


def test_only_what_is_needed_is_imported():
    code = (
        "import sys; from olsgeo.commands import fit as report;"
        "early = {'scipy', 'pandas'} & set(sys.modules); report.fit();"
        "print(sorted(early | {'manim', 'matplotlib', 'statsmodels'} & set(sys.modules)))"
    )

    run = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)

    assert run.stdout.splitlines()[-1] == b"[]"
