"""A scene's video. Finding one again in the cache imports nothing slow."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from olsgeo.cache import Cache
from olsgeo.choices import Quality, VideoFormat
from olsgeo.video.gif import join_as_gif
from olsgeo.video.joining import Take, join


@dataclass(frozen=True)
class Film:
    stem: str
    captions: str
    notices: list[str]
    keys: list[str]
    """Its clips, in the cache."""

    @classmethod
    def recalled(cls, cache: Cache, key: str, scratch: Path) -> tuple[Self, list[Path]] | None:
        """With its clips copied to `scratch`, if the cache has them all."""
        if not (stored := cache.get(key)):
            return None
        film = cls(**json.loads(stored))
        for clip in film.keys:
            if not (contents := cache.get(clip)):
                return None
            (scratch / clip).write_bytes(contents)
        return film, [scratch / clip for clip in film.keys]

    def remember(self, cache: Cache, key: str) -> None:
        cache.put(key, json.dumps(asdict(self)).encode())

    def write(
        self, clips: list[Path], quality: Quality, format: VideoFormat, scratch: Path
    ) -> list[Path]:
        """The video, then its captions."""
        video, captions = scratch / f"{self.stem}.{format}", scratch / f"{self.stem}.srt"
        if format is VideoFormat.GIF:
            join_as_gif(clips, video, quality)
        else:
            join([Take(clip) for clip in clips], video, quality.fps)
        captions.write_text(self.captions, encoding="utf-8")
        return [video, captions]
