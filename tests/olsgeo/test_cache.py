import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import olsgeo
from olsgeo import cache
from olsgeo.catalogue import find_scene
from tests.command import OLSGEO, output_of

QUICK = ["--step", "columns", "--quality", "low"]
OWN_SCENE = """
from pathlib import Path
from scenes.projection import Projection

class Mine(Projection):
    @staticmethod
    def script(data):
        story = Projection.script(data)
        story.title += Path(__file__).with_name("title.txt").read_text()
        return story
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    find_scene.cache_clear()
    monkeypatch.setenv("OLSGEO_CACHE", str(tmp_path / "cache"))
    Path("t.csv").write_text("a,b,c\n1,2,5\n2,5,1\n4,4,2\n5,9,7\n")
    Path("theme.toml").write_text('[colours]\ny = "red"')
    Path("mine.py").write_text(OWN_SCENE)
    Path("title.txt").write_text("!")
    return tmp_path / "cache"


def video(*arguments):
    return Path(output_of("render", *QUICK, *arguments).strip()).read_bytes()


def identities(folder):
    return {
        file.name: file.stat().st_ino for file in folder.iterdir() if file.stat().st_size > 9999
    }


def test_an_unchanged_render_draws_nothing_and_imports_no_manim(folder):
    first, stored = video("projection"), identities(folder)
    command = [sys.executable, "-X", "importtime", *OLSGEO[1:], "render", "projection", *QUICK]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert Path(done.stdout.strip()).read_bytes() == first
    assert identities(folder) == stored
    assert " manim\n" not in done.stderr


OWN_DATA = ["--data", "t.csv", "--formula", "b ~ a"]


@pytest.mark.parametrize(
    ("arguments", "edit", "more"),
    [
        (["projection", *OWN_DATA], ("t.csv", "5,9", "5,8"), []),
        (["projection", *OWN_DATA], None, ["--formula", "b ~ c"]),
        (["projection"], None, ["--quality", "medium"]),
        (["projection"], None, ["--theme", "light"]),
        (["projection", "--theme", "theme.toml"], ("theme.toml", "red", "tan"), []),
        (["mine.py:Mine"], ("title.txt", "!", "?"), []),
    ],
)
def test_a_change_is_never_served_stale(arguments, edit, more):
    before = video(*arguments)
    if edit:
        file, old, new = edit
        Path(file).write_text(Path(file).read_text().replace(old, new))
    assert before != video(*arguments, *more) == video(*arguments, *more, "--no-cache")


def test_a_scenes_code_is_part_of_the_key(folder):
    video("mine.py:Mine")
    Path("mine.py").write_text(OWN_SCENE + "# edited")
    video("mine.py:Mine")
    assert len(identities(folder)) == 2


def test_the_products_code_and_the_libraries_versions_are_part_of_the_key(tmp_path, monkeypatch):
    def key():
        cache._environment.cache_clear()
        return cache.key_of("the same")

    shutil.copytree(Path(olsgeo.__file__).parent, tmp_path / "olsgeo")
    with monkeypatch.context() as patch:
        patch.setattr(cache, "__file__", str(tmp_path / "olsgeo" / "cache.py"))
        keys = [key(), key()]
        (tmp_path / "olsgeo" / "choices.py").write_text("")
        keys.append(key())
        patch.setattr(cache, "version", lambda _: "999")
        keys.append(key())
    key()
    assert [keys.index(each) for each in keys] == [0, 0, 2, 3]


def test_a_damaged_entry_is_made_again(folder):
    first = video("projection")
    for name in identities(folder):
        contents = (folder / name).read_bytes()
        (folder / name).write_bytes(contents[:5000] + b"?" + contents[5001:])
    assert video("projection") == first


def test_two_runs_at_once_agree():
    runs = [subprocess.Popen([*OLSGEO, "render", "projection", *QUICK, "--out", to]) for to in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert {file.read_bytes() for file in Path().glob("[ab]/*.mp4")} == {video("projection")}


def test_a_cache_that_cannot_be_written_does_no_harm(folder):
    folder.write_text("in the way")
    assert video("projection")


def test_entries_are_private_and_a_failed_one_leaves_nothing(folder):
    store, (kept, blocked) = cache.Cache(), map(cache.key_of, "ab")
    (folder / blocked / "in the way").mkdir(parents=True)
    store.put(kept, b"picture")
    store.put(blocked, b"picture")
    assert {file.name for file in folder.iterdir()} == {kept, blocked}
    assert (folder / kept).stat().st_mode & 0o077 == 0


def test_the_oldest_entries_go_first_and_other_files_never(folder, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT", 2500)
    store, keys = cache.Cache(), [cache.key_of(number) for number in range(3)]
    for age, key in enumerate(keys):
        store.put(key, bytes(1000))
        os.utime(folder / key, (age, age))
    assert [store.get(key) is not None for key in keys] == [False, True, True]
    (folder / f"{keys[0]}.x1.part").write_text("left by a killed run")
    (folder / "thesis.tex").write_text("mine")
    assert ": 0 MB" in output_of("cache", "--clear")
    assert [file.name for file in folder.iterdir()] == ["thesis.tex"]
