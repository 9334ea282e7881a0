"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from geometry.design import BUNDLED, load
from olsgeo.catalogue import find_scene
from olsgeo.lecture.file import read_lecture
from scenes.stage.theme_file import find_theme
from scripts.gallery import index
from tests.command import output_of
from tests.harness import walk

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(pattern.findall(page.read_text(encoding="utf-8")))
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """With the files that the manual speaks of."""
    shutil.copy(BUNDLED["mpg"].path, tmp_path / "cars.csv")
    shutil.copy(ROOT / "examples" / "tilt.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, folder):
    names = {"__name__": __name__}
    exec(code, names)
    if "script" in names:
        story = names["script"](load("toy"))
        assert story.layout(story.steps[-1].name).shapes


@pytest.mark.parametrize("text", blocks("toml"))
def test_toml_examples_open(text, folder):
    (folder / "example.toml").write_text(text, encoding="utf-8")
    assert (read_lecture if "[[part]]" in text else find_theme)(folder / "example.toml")


@pytest.mark.parametrize("text", blocks("sh"))
def test_commands_run_or_if_slow_are_understood(text, folder, request):
    for line in text.splitlines():
        program, *arguments = shlex.split(line, comments=True) or [""]
        if program == "olsgeo":
            is_slow = arguments[0] in ("render", "lecture") and "--init" not in arguments
            is_skipped = arguments[0] == "preview" or (
                is_slow and not request.config.getoption("full")
            )
            assert output_of(*arguments, *["--help"] * is_skipped)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#:]+)[#)]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_map_of_topics_names_real_steps():
    steps = {
        scene["name"]: scene["steps"] for scene in json.loads(output_of("list", "--json"))["scenes"]
    }
    rows = re.findall(r"\| `([\w-]+)` \| (`.*`) \|", (ROOT / "docs/topics.md").read_text("utf-8"))
    assert {scene for scene, _ in rows} == steps.keys()
    for scene, named in rows:
        assert set(re.findall(r"`([^`]+)`", named)) <= set(steps[scene]), scene


def test_the_index_of_scenes_is_current():
    assert json.loads(output_of("list", "--json"))["scenes"] == index(), "run make gallery"


def test_the_example_scene_is_short_and_true():
    file = ROOT / "examples" / "tilt.py"
    assert len(file.read_text().splitlines()) < 60
    walk(find_scene(f"{file}:Tilt"))
