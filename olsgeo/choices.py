"""The values that options take. This imports nothing slow, so that --help is immediate."""

from enum import StrEnum


class Quality(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    ULTRA = "4k"

    @property
    def size(self) -> tuple[int, int]:
        sizes = {"low": (854, 480), "medium": (1280, 720), "high": (1920, 1080), "4k": (3840, 2160)}
        return sizes[self]

    @property
    def fps(self) -> int:
        return {"low": 15, "medium": 30}.get(self, 60)


class VideoFormat(StrEnum):
    MP4 = "mp4"
    WEBM = "webm"
    GIF = "gif"


class FigureFormat(StrEnum):
    SVG = "svg"
    PDF = "pdf"
    PNG = "png"


class LectureFormat(StrEnum):
    MP4 = "mp4"
    PPTX = "pptx"
    HTML = "html"
    PDF = "pdf"
