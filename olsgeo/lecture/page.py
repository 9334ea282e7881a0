"""A lecture as one web page that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

from olsgeo.choices import Quality
from olsgeo.lecture.production import Production
from olsgeo.video.encoding import SMALL_H264
from olsgeo.video.joining import join

_FOLDER = Path(__file__).with_name("player")


def write_page(production: Production) -> list[Path]:
    lecture = production.lecture
    style, script, page = (
        (_FOLDER / f"player.{suffix}").read_text(encoding="utf-8")
        for suffix in ("css", "js", "html")
    )
    colours = {
        role: getattr(lecture.theme, role) for role in ("background", "ink", "muted", "column")
    }
    head, foot = (
        Template(half).substitute(
            title=escape(lecture.title), style=style, script=script, **colours
        )
        for half in page.split("$slides")
    )
    with production.file("html").open("w", encoding="utf-8") as file:
        file.write(head)
        file.writelines(_slides(production))
        file.write(foot)
    return [production.file("html")]


def _slides(production: Production) -> Iterator[str]:
    """A step moves as a small video, and rests as vector art."""
    quality = Quality.LOW if production.quality is Quality.LOW else Quality.MEDIUM
    clip = production.scratch / "slide.page.mp4"
    for slide, take in zip(production.slides, production.takes(quality, SMALL_H264), strict=True):
        join([take], clip, quality.fps)
        fields = {
            "chapter": slide.part.title if slide.opens_part else "",
            "text": slide.text,
            "notes": slide.step.notes,
            "moving": str(slide.step.moving_time),
            "still": b64encode(slide.still("svg")).decode(),
            "clip": b64encode(clip.read_bytes()).decode(),
        }
        attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in fields.items())
        yield f"<template{attributes}></template>\n"
