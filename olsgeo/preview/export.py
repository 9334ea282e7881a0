"""The present view as a file, and the `olsgeo figure` command that makes the same file."""

import os
import shlex
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from geometry import InputError
from geometry.design import Model
from olsgeo.catalogue import file_stem
from olsgeo.preview.programme import Source
from olsgeo.preview.shot import Shot, cameras
from olsgeo.preview.tables import as_csv
from scenes.stage.figure import StillFigure
from scenes.stage.framing import Framing, camera_of
from scenes.stage.theme import THEMES


@dataclass(frozen=True)
class Export:
    shot: Shot
    dropped: Path | None
    """The table's file, if it was dropped on the page."""

    @property
    def stem(self) -> str:
        return f"{file_stem(self.shot.wish.entry)}-{file_stem(self.shot.step)}"

    def figure(self, format: str) -> bytes:
        framing = Framing(self._at, camera_of(self._view))
        [layout] = framing.layouts(self.shot.cast.story, [self.shot.step]).values()
        return StillFigure(layout).as_bytes(format)

    def command(self, format: str) -> str | None:
        cast, source = self.shot.cast, self._source
        if not cast.entry.scene:
            return None
        built_in = (name for name, theme in THEMES.items() if theme == cast.story.theme)
        options = [
            ("data", source.data),
            ("formula", source.formula),
            ("focus", source.focus),
            *(("missing", text) for text in source.missing or ()),
            ("decimal", source.decimal),
            ("step", self.shot.step),
            ("at", f"{self._at:g}" if self._at != 1 else None),
            ("view", self._view),
            ("theme", cast.theme or next(built_in, None)),
            ("format", format),
        ]
        words = ["olsgeo", "figure", cast.entry.scene]
        for name, value in options:
            words += [] if value is None else [f"--{name}", str(value)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    @property
    def table_name(self) -> str | None:
        """What the command calls the table, if the user does not have it by that name."""
        cast = self.shot.cast
        if cast.edits:
            return f"{Path(cast.source.file_name(cast.entry.scene) or 'table').stem}-changed.csv"
        return self.dropped.name if self.dropped else None

    def table(self) -> bytes:
        cast = self.shot.cast
        if cast.edits and isinstance(cast.data, Model):
            return as_csv(cast.data)
        if not self.dropped:
            raise InputError("The table is unchanged, so the command reads it where it is.")
        return self.dropped.read_bytes()

    @property
    def cautions(self) -> list[str]:
        """What is on screen but cannot be asked of a figure."""
        wish, later_panels = self.shot.wish, list(cameras(self.shot.frame))[1:]
        cautions = {
            "A figure shows the scene's own candidate, not the one you dragged.": bool(wish.beta),
            "The command draws the scene's own words.": self.shot.cast.entry.is_reworded,
        } | {
            f"A figure turns only its first 3-D panel, not the {name} panel.": name in wish.turns
            for name in later_panels
        }
        return [caution for caution, applies in cautions.items() if applies]

    @property
    def _at(self) -> float:
        return round(self.shot.wish.at, 4)

    @property
    def _view(self) -> str | None:
        name, camera = next(iter(cameras(self.shot.frame).items()), (None, None))
        if camera is None or name not in self.shot.wish.turns:
            return None
        needed = 4 if camera.roll else 2 if round(camera.zoom, 2) == 1 else 3
        return ",".join(f"{value:g}" for value in camera[:needed])

    @property
    def _source(self) -> Source:
        cast = self.shot.cast
        if not (cast.edits and isinstance(data := cast.data, Model)):
            return replace(cast.source, data=self.table_name or cast.source.data)
        focus = None if data.focus is None else data.names[data.focus]
        # Every row is complete, so a level such as NA must not be taken for a gap.
        missing = ("",) if data.categories else None
        return Source(self.table_name, data.recipe.formula, focus, missing)
