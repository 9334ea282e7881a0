"""From a wish to its picture, remembering the tables and storyboards on the way."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache

import msgspec

from geometry import Data, InputError
from geometry.design import BUNDLED
from olsgeo.catalogue import find_scene
from olsgeo.preview.dragging import dragged
from olsgeo.preview.programme import Entry, Programme, Source
from olsgeo.preview.shot import Cast, Shot
from olsgeo.preview.tables import Dropped, edited, fingerprint
from olsgeo.preview.wish import Edit, Wish
from scenes.stage.theme import THEMES


def _load(source: Source, scene: str | None) -> Data:
    # A card draws no data, so any will do.
    return source.load(scene) if scene else Data.of([[1]], [0])


class Studio:
    def __init__(self, programme: Programme, dropped: Dropped) -> None:
        self.programme, self.dropped = programme, dropped
        self._start_afresh()

    def reload(self) -> None:
        """A file was saved: forget all that was made from the old one."""
        find_scene.cache_clear()
        self._start_afresh()

    @property
    def entries(self) -> Mapping[str, Entry]:
        return self._entries()

    @property
    def first(self) -> str:
        return self.programme.first or next(iter(self.entries))

    def shot(self, wish: Wish) -> Shot:
        before = self._at_rest(msgspec.json.encode(wish.but(drag=None)))
        return dragged(before, wish.drag) if wish.drag else before

    def _start_afresh(self) -> None:
        self._entries = cache(self.programme.entries)
        self._data = lru_cache(8)(_load)
        self._fingerprint = lru_cache(8)(fingerprint)
        self._cast = lru_cache(24)(self._make_cast)
        self._at_rest = lru_cache(8)(self._make_shot)

    def _make_shot(self, written: bytes) -> Shot:
        wish = Wish.read(written)
        # A page chooses among names that the server gave it, and so can never name a file.
        if wish.entry not in self.entries:
            raise InputError.unknown("scene", wish.entry, self.entries)
        if wish.theme and wish.theme not in THEMES:
            raise InputError.unknown("theme", wish.theme, THEMES)
        entry = self.entries[wish.entry]
        source = self._source(entry.source, wish)
        edits = wish.edits.get(self._fingerprint(self._data(source, entry.scene)), ())
        return Shot.of(self._cast(wish.entry, source, wish.theme or entry.theme, edits), wish)

    def _make_cast(
        self, name: str, source: Source, theme: str | None, edits: tuple[Edit, ...]
    ) -> Cast:
        entry = self.entries[name]
        original = self._data(source, entry.scene)
        data = edited(original, edits)
        return Cast(entry, source, theme, original, edits, data, entry.storyboard(data, theme))

    def _source(self, source: Source, wish: Wish) -> Source:
        if wish.table in BUNDLED:
            source = Source(wish.table)
        elif file := self.dropped.files.get(wish.table):
            source = replace(source, data=str(file), formula=None, focus=None)
        elif wish.table:
            raise InputError("That table is no longer here. Drop its file on the page again.")
        if wish.formula:
            source = replace(source, formula=wish.formula, focus=None)
        return replace(source, focus=wish.focus or source.focus)
