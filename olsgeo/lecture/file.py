"""A lecture file, read and checked whole."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from geometry import InputError
from olsgeo.lecture import BUNDLED_LECTURES
from olsgeo.lecture.parts import KINDS, CardPart, DataSettings, ScenePart, Written
from olsgeo.video.clips import Source
from scenes.stage import Step, Storyboard
from scenes.stage.page import SMALL
from scenes.stage.settings import filled_in, folded, placed, read_toml
from scenes.stage.shapes import Words
from scenes.stage.theme import Theme
from scenes.stage.theme_file import find_theme

VERSION = 1
MOST_PARTS = 500
_PART_HEADER = re.compile(r"\s*\[\[\s*part\s*\]\]", re.IGNORECASE)


class _LectureFile(DataSettings):
    title: str
    theme: str = "dark"
    part: tuple[dict[str, Any], ...] = ()


@dataclass(frozen=True, eq=False)
class Part:
    written: Written
    title: str
    source: Source
    texts: dict[str, str]
    """For each step, what it says on screen."""
    recordings: dict[str, Path]
    key_steps: list[str]
    notices: tuple[str, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.source.story.steps


@dataclass(frozen=True, eq=False)
class Lecture:
    path: Path
    title: str
    theme_name: str
    theme: Theme
    parts: list[Part]


def find_lecture(name: str) -> Path:
    if name.lower() in BUNDLED_LECTURES:
        return BUNDLED_LECTURES[name.lower()]
    if not name.lower().endswith(".toml") and not Path(name).is_file():
        raise InputError.unknown("bundled lecture or file", name, BUNDLED_LECTURES)
    return Path(name)


def read_lecture(
    path: Path, is_trusted: bool = False, theme: str | None = None, lays_out: bool = True
) -> Lecture:
    """Laying out every step finds text that cannot be drawn, and takes most of the time."""
    with placed(path.name):
        settings, text = read_toml(path, VERSION)
        file = filled_in(_LectureFile, settings)
        if not 0 < len(file.part) <= MOST_PARTS:
            raise InputError(f"A lecture has from 1 to {MOST_PARTS} parts, each under [[part]].")
        is_file = file.theme.lower().endswith(".toml")
        theme = theme or (str(path.parent / file.theme) if is_file else file.theme)
        chosen = find_theme(theme)
    headers = [n for n, line in enumerate(text.splitlines(), 1) if _PART_HEADER.match(line)]
    lecture, mistakes = Lecture(path, " ".join(file.title.split()), theme, chosen, []), []
    for index, table in enumerate(file.part):
        line = f" (line {headers[index]})" if len(headers) == len(file.part) else ""
        try:
            lecture.parts.append(_part(table, file, lecture, is_trusted))
            if lays_out:
                _try_layouts(lecture.parts[-1].source.story)
        except InputError as error:
            mistakes.append(f"{path.name}, part {index + 1}{line}: {error}")
    if mistakes:
        raise InputError(" Also, ".join(mistakes[:5]))
    return lecture


def _part(table: dict[str, Any], shared: DataSettings, lecture: Lecture, is_trusted: bool) -> Part:
    kinds = KINDS.keys() & folded(table).keys()
    if len(kinds) != 1:
        known = {field for form in KINDS.values() for field in form.__struct_fields__}
        for key in folded(table).keys() - known:
            raise InputError.unknown("setting", key, sorted(known))
        raise InputError("A part has exactly one of scene, card and question.")
    written, folder = filled_in(KINDS[kinds.pop()], table), lecture.path.parent
    if isinstance(written, ScenePart):
        written.inherit(shared)
        written.settle(folder, is_trusted)
        part, recordings = _scene(written, lecture.theme), written.audio
    else:
        source = Source(partial(written.storyboard, lecture.title), lecture.theme)
        title = written.card if isinstance(written, CardPart) else written.title
        part = Part(written, title, source, written.texts, {}, list(written.texts))
        recordings = written.recordings
    story = part.source.story
    files = {story.step(step).name: folder / file for step, file in recordings.items() if file}
    for file in files.values():
        if not file.is_file():
            raise InputError(f"There is no recording {file}.")
    return replace(part, title=" ".join(part.title.split()), recordings=files)


def _try_layouts(story: Storyboard[Any]) -> None:
    for step in story.steps:
        shapes = story.layout(step.name).shapes
        if any(isinstance(s, Words) and s.text == story.title and s.size < SMALL for s in shapes):
            raise InputError("The title is too long to read on one line. Shorten it.")


def _scene(written: ScenePart, theme: Theme) -> Part:
    data = written.table()
    source = replace(
        Source.of_scene(written.scene, data, theme), make=partial(written.storyboard, data)
    )
    story = source.story
    texts = {step.name: str(step.caption) for step in story.steps}
    names = list(texts)
    wanted = (
        [names[(len(names) - 1) // 2], names[-1]] if written.handout is None else written.handout
    )
    key_steps = list(dict.fromkeys(story.step(name).name for name in wanted))
    # A scene's own table holds no surprises.
    notices = (*data.notices, *story.notices) if written.data or written.formula else ()
    return Part(written, str(story.title), source, texts, {}, key_steps, notices)
