import io
import shutil
from pathlib import Path
from zipfile import ZipFile

import av
import numpy as np
import pptx
import pypdf
import pytest
import srt
from playwright.sync_api import expect, sync_playwright

from geometry import InputError
from olsgeo.lecture.narration import BYTES_A_SECOND, Narrator
from tests.command import output_of
from tests.lecture.conftest import RECORDING_SECONDS

TITLES = ["</template><script>broken = true</script> $x$", "Dropping y", "Check yourself"]


def cues_of(file):
    return list(srt.parse(file.with_suffix(".srt").read_text(encoding="utf-8")))


def video_of(file, *options):
    return Path(
        output_of("lecture", file, "--quality=low", "--out", file.parent, *options).split("\n")[0]
    )


def test_the_video_has_a_chapter_for_each_part_in_time_with_its_captions(made):
    with av.open(made["mp4"]) as video:
        chapters = video.chapters()
        times = [frame.time for frame in video.decode(video=0)]
    cues = cues_of(made["mp4"])
    assert [chapter["metadata"]["title"] for chapter in chapters] == TITLES
    starts = [chapter["start"] * float(chapter["time_base"]) for chapter in chapters]
    assert starts == pytest.approx([cues[index].start.total_seconds() for index in (0, 1, 3)])
    assert times == pytest.approx(np.arange(round(15 * cues[-1].end.total_seconds())) / 15)


def test_captions_stay_text(made):
    assert "What is ‹left› costs $5 & $6." in made["srt"].read_text()
    assert "What is &lt;left&gt; costs $5 &amp; $6." in made["vtt"].read_text()
    assert made["vtt"].read_text().count("-->") == 5
    assert 'What is <left> costs $5 & $6.\nSay "this".' in made["txt"].read_text()


def test_the_deck_plays_a_clip_on_each_slide(made):
    slides = list(pptx.Presentation(made["pptx"]).slides)
    assert [slide.shapes.title.text for slide in slides[:2]] == [TITLES[0], "Dropping y: columns"]
    assert slides[2].notes_slide.notes_text_frame.text == 'Say "this".'
    assert slides[2].element.xpath("//p:pic//@descr") == ["What is <left> costs $5 & $6."]
    for slide in slides:
        assert slide.element.xpath("//p:cmd//@spid") == [str(slide.shapes[1].shape_id)]
    with ZipFile(made["pptx"]) as deck:
        assert b"<p:notesMasterIdLst" in deck.read("ppt/presentation.xml")
        clips = [deck.read(name) for name in deck.namelist() if name.endswith(".mp4")]
    seconds = [av.open(io.BytesIO(clip)).duration / av.time_base for clip in clips]
    assert sum(seconds) == pytest.approx(cues_of(made["mp4"])[-1].end.total_seconds())


def test_a_deck_of_stills_has_no_clips(file):
    with ZipFile(video_of(file, "--format=pptx", "--stills")) as deck:
        media = [Path(name).suffix for name in deck.namelist() if "/media/" in name]
    assert media == [".png"] * 5


def test_the_handout_is_vector_art_with_notes_and_bookmarks(made):
    handout = pypdf.PdfReader(made["pdf"])
    assert [item.title for item in handout.outline] == [*TITLES, "Answers"]
    assert not any(page.images for page in handout.pages)
    assert 'Say "this".' in "".join(page.extract_text() for page in handout.pages)


def test_the_page_steps_by_key_and_touch_from_a_file(made):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(has_touch=True), []
        page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
        page.goto(made["html"].as_uri())
        count = page.locator("#count")
        assert (page.title(), page.evaluate("window.broken")) == ("Cars & <b>bends</b>", None)
        page.keyboard.press("PageDown")
        page.wait_for_function("clip.currentTime > 0.1")
        expect(page.locator("#still")).to_be_visible(timeout=20_000)
        page.touchscreen.tap(900, 300)
        expect(count).to_have_text("3 / 5")
        expect(page.locator("#notes")).to_have_text('Say "this".')
        page.keyboard.press("ArrowLeft")
        page.reload()
        expect(count).to_have_text("2 / 5")
        assert set(requests) <= {"file", "blob", "data"}


def test_a_step_holds_for_its_speech_and_captions_follow_it(file, monkeypatch):
    said = []
    monkeypatch.setattr(
        Narrator, "_say", lambda _, words: said.append(words) or bytes(6 * BYTES_A_SECOND)
    )
    video = video_of(file, "--narrate")
    assert said[:3] == ["Welcome.", "R squared is minus 0.5 here.", 'Say "this".']
    cues = cues_of(video)
    assert cues[1].content == "R² is −0.5 here."
    assert cues[1].end.total_seconds() > 12
    with av.open(video) as sound:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in sound.decode(audio=0)])
    heard = np.flatnonzero(np.abs(samples) > 0.1)[[0, -1]] / 44100
    start = cues[2].start.total_seconds()
    assert heard == pytest.approx([start, start + RECORDING_SECONDS], abs=0.05)
    assert cues[3].start.total_seconds() > heard[1]


def test_a_changed_caption_renders_that_step_and_the_next(file, tmp_path, monkeypatch):
    monkeypatch.setenv("OLSGEO_CACHE", str(cache := tmp_path / "cache"))
    video_of(file)
    file.write_text(
        file.read_text().replace("captions.res", 'captions.columns = "New."\ncaptions.res')
    )
    video_of(file)
    assert len(list(cache.iterdir())) == 5 + 2


def test_a_failed_run_keeps_the_earlier_outputs(file):
    file.with_name("columns.wav").write_text("ffconcat version 1.0\nfile cars.csv")
    file.write_text(
        file.read_text().replace('notes = "Welcome. R² is −0.5 here."', 'audio = "columns.wav"')
    )
    file.with_suffix(".mp4").write_text("last week's")
    with pytest.raises(InputError, match="not a recording"):
        video_of(file, "--narrate")
    assert file.with_suffix(".mp4").read_text() == "last week's"
    assert not list(file.parent.glob(".olsgeo*"))
