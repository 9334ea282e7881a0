import json
import subprocess
import sys

import numpy as np
import pytest

from geometry import InputError
from scenes import SCENES
from tests.command import output_of, run

OWN_SCENE = """
from scenes.projection import Projection

class Cars(Projection):
    data = "mpg"
    formula = "mpg ~ horsepower"
"""


def frames(*arguments):
    return [json.loads(line) for line in output_of("frames", *arguments).splitlines()]


def test_list_names_every_scene_and_its_steps():
    listed = json.loads(output_of("list", "--json"))["scenes"]
    assert [scene["name"] for scene in listed] == list(SCENES)
    assert listed[0]["steps"][:3] == ["vector", "columns", "plane"]


def test_frames_prints_the_numbers_of_the_original_x():
    X, y = np.array([[1, -1], [1, 1], [1, 2]]), np.array([2, 0, 6])
    lines = frames("orthogonality", "--fps", 5)
    for line in lines:
        r = y - X @ line["numbers"]["beta"]
        assert line["numbers"]["loss"] == pytest.approx(r @ r)
        assert line["numbers"]["Xt_r"] == pytest.approx(X.T @ r, abs=1e-9)
    assert (lines[0]["t"], lines[-1]["t"]) == (0, 1)
    assert lines[-1]["numbers"]["beta"] == pytest.approx([2, 1])


def test_a_users_scenes_file_does_not_hide_ours(tmp_path):
    (tmp_path / "scenes.py").write_text(OWN_SCENE)
    last = frames(f"{tmp_path}/scenes.py:Cars", "--fps", 1)[-1]
    # As R gives them for lm(mpg ~ horsepower).
    assert last["numbers"]["beta"] == pytest.approx([39.9359, -0.1578], abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["projecton"], "Did you mean 'projection'"),
        (["projection", "--step", "dorp"], "Did you mean 'drop'"),
        (["--theme", "lite"], "Did you mean 'light'"),
        (["nowhere.py:Scene"], "no file nowhere.py"),
        (["mine.py"], "mine.py:MyScene"),
    ],
)
def test_a_wrong_name_gets_a_remedy_and_writes_nothing(arguments, remedy, tmp_path):
    with pytest.raises(InputError, match=remedy):
        output_of("render", *arguments, "--out", tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_bad_input_exits_2_with_one_line(tmp_path):
    (tmp_path / "taken").write_text("")
    done = run("render", "--out", "taken", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert "Cannot write in taken" in message


def test_fit_does_not_import_manim():
    command = [sys.executable, "-X", "importtime", "-m", "olsgeo", "fit", "--data", "mpg"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not {"manim", "matplotlib", "statsmodels"} & imported
