"""What a preview offers: storyboards in order, and the files that they are made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from geometry import Data
from geometry.design import BUNDLED
from olsgeo.catalogue import file_stem, find_scene
from olsgeo.lecture.file import Lecture, Part, read_lecture
from olsgeo.lecture.parts import ScenePart
from scenes import SCENES
from scenes.stage import Storyboard
from scenes.stage.theme_file import find_theme


@dataclass(frozen=True)
class Source:
    """The options that choose data. What is None is left to the scene."""

    data: str | None = None
    formula: str | None = None
    focus: str | None = None
    missing: tuple[str, ...] | None = None
    decimal: str | None = None

    def load(self, scene: str) -> Data:
        return find_scene(scene).table(
            self.data, self.formula, self.focus, missing=self.missing, decimal=self.decimal
        )

    def file_name(self, scene: str | None) -> str:
        """Or the bundled table's name. Empty if the scene makes its own."""
        data = self.data or (scene and find_scene(scene).data)
        return Path(data).name if isinstance(data, str | Path) else ""


@dataclass(frozen=True)
class Entry:
    title: str
    scene: str | None
    """As `olsgeo figure` takes it. None for a card, which has no data and no such command."""
    source: Source
    theme: str | None
    storyboard: Callable[[Data, str | None], Storyboard[Any]]
    """From the data and a theme, either of which the viewer may have changed."""
    is_reworded: bool = False
    """Its title or captions are not the scene's own."""


@dataclass(frozen=True)
class Programme:
    entries: Callable[[], Mapping[str, Entry]]
    """By name, in order. It is called again whenever one of the files is saved."""
    files: Sequence[Path] = ()
    first: str | None = None
    """The entry to open at, if not the first."""


def of_scenes(first: str, source: Source, theme: str | None = None) -> Programme:
    """Every registered scene, after the user's own if `first` names one."""
    is_own = first not in SCENES
    entries = {
        file_stem(scene): Entry(file_stem(scene), scene, source, theme, partial(_storyboard, scene))
        for scene in [first] * is_own + list(SCENES)
    }
    return Programme(lambda: entries, _files_of(entries), file_stem(first))


def of_lecture(path: Path, is_trusted: bool, theme: str | None = None) -> Programme:
    """Its parts in order. The files to watch are those that it names at the start."""

    def entries() -> dict[str, Entry]:
        lecture = read_lecture(path, is_trusted, theme, lays_out=False)
        return {f"part-{n}": _entry(part, lecture) for n, part in enumerate(lecture.parts, 1)}

    # The first reading serves both to find the files and to open the page.
    checked = [entries()]
    files = [path, *_files_of(checked[0])]
    return Programme(lambda: checked.pop() if checked else entries(), files)


def _entry(part: Part, lecture: Lecture) -> Entry:
    written, own = part.written, lecture.theme_name
    if not isinstance(written, ScenePart):
        make = part.source.make
        return Entry(
            part.title, None, Source(), own, lambda _, theme: make(find_theme(theme or own))
        )
    missing = [written.missing] if isinstance(written.missing, str) else written.missing
    source = Source(
        written.data,
        written.formula,
        written.focus,
        None if missing is None else tuple(missing),
        written.decimal,
    )
    return Entry(
        part.title,
        written.scene,
        source,
        own,
        lambda data, theme: written.storyboard(data, find_theme(theme or own)),
        is_reworded=bool(written.title or written.captions),
    )


def _files_of(entries: Mapping[str, Entry]) -> list[Path]:
    named = {
        name
        for entry in entries.values()
        for name in (entry.source.data, entry.theme, (entry.scene or "").rpartition(":")[0])
    }
    paths = [Path(name).expanduser() for name in named if name and name.lower() not in BUNDLED]
    return [path for path in paths if path.is_file()]


def _storyboard(scene: str, data: Data, theme: str | None) -> Storyboard[Any]:
    return find_scene(scene).storyboard(data, theme=theme)
