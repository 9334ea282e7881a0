"""A lecture as one video with chapters, caption files and a transcript."""

from pathlib import Path

from olsgeo.lecture.production import Production
from olsgeo.video.captions import Cue, subrip, web_vtt
from olsgeo.video.encoding import H264
from olsgeo.video.joining import join


def write_movie(production: Production) -> list[Path]:
    lecture, quality, slides = production.lecture, production.quality, production.slides
    takes = [
        take._replace(chapter=slide.part.title) if slide.opens_part else take
        for slide, take in zip(slides, production.takes(quality, H264), strict=True)
    ]
    join(takes, production.file("mp4"), quality.fps, lecture.title)

    cues, transcript, start = [], [lecture.title], 0.0
    for slide in slides:
        seconds = slide.clip(quality, H264).seconds
        own = (slide.speech and slide.speech.cues) or [Cue(0, seconds, slide.text)]
        cues += [cue.after(start) for cue in own if cue.line]
        if slide.opens_part:
            transcript.append(f"[{int(start // 60)}:{int(start % 60):02}] {slide.part.title}")
        transcript.append("\n".join(dict.fromkeys(filter(None, (slide.text, slide.step.notes)))))
        start += seconds
    texts = {"srt": subrip(cues), "vtt": web_vtt(cues), "txt": "\n\n".join(transcript) + "\n"}
    for suffix, text in texts.items():
        production.file(suffix).write_text(text, encoding="utf-8")
    return [production.file(suffix) for suffix in ("mp4", *texts)]
