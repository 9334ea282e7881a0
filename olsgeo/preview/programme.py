"""What a preview offers: storyboards in order, and the files that they are made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from geometry import Data
from geometry.design import BUNDLED
from olsgeo.catalogue import file_stem, find_scene
from olsgeo.commands.data_options import DecimalMark
from olsgeo.commands.scene_options import data_for
from scenes import SCENES
from scenes.stage import Storyboard


@dataclass(frozen=True)
class Source:
    """The options that choose data. What is None is left to the scene."""

    data: str | None = None
    formula: str | None = None
    focus: str | None = None
    missing: tuple[str, ...] | None = None
    decimal: DecimalMark | None = None

    def load(self, scene: str) -> Data:
        missing = None if self.missing is None else list(self.missing)
        [data] = data_for([scene], self.data, self.formula, self.focus, missing, self.decimal)
        return data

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
    named = [source.data, theme, first.rpartition(":")[0]]
    paths = [Path(name).expanduser() for name in named if name and name.lower() not in BUNDLED]
    return Programme(lambda: entries, [path for path in paths if path.is_file()], file_stem(first))


def _storyboard(scene: str, data: Data, theme: str | None) -> Storyboard[Any]:
    return find_scene(scene).storyboard(data, theme=theme)
