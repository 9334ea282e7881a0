"""A lecture as a PowerPoint deck."""

import io
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import pptx
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from olsgeo.lecture.production import Production
from olsgeo.video.encoding import H264
from olsgeo.video.joining import join

WIDTH, HEIGHT = 12_192_000, 6_858_000
TITLE_ONLY = 5
# As PowerPoint writes "Start: Automatically". The held fill leaves the last frame showing.
_PLAY_ON_ENTRY = """
<p:seq {namespaces} concurrent="1" nextAc="seek">
 <p:cTn id="3" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
  <p:par><p:cTn id="4" fill="hold">
   <p:stCondLst>
    <p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="3"/></p:cond>
   </p:stCondLst>
   <p:childTnLst><p:par><p:cTn id="5" fill="hold">
    <p:stCondLst><p:cond delay="0"/></p:stCondLst>
    <p:childTnLst><p:par>
     <p:cTn id="6" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold"
      nodeType="afterEffect">
      <p:stCondLst><p:cond delay="0"/></p:stCondLst>
      <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
       <p:cTn id="7" dur="{milliseconds}" fill="hold"/><p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
      </p:cBhvr></p:cmd></p:childTnLst>
     </p:cTn>
    </p:par></p:childTnLst>
   </p:cTn></p:par></p:childTnLst>
  </p:cTn></p:par>
 </p:childTnLst></p:cTn>
 <p:prevCondLst>
  <p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
 </p:prevCondLst>
 <p:nextCondLst>
  <p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
 </p:nextCondLst>
</p:seq>
"""


def write_deck(production: Production, stills: bool) -> list[Path]:
    lecture, quality = production.lecture, production.quality
    takes = [] if stills else production.takes(quality, H264)
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    background = RGBColor(*bytes.fromhex(lecture.theme.background[1:]))  # type: ignore[no-untyped-call]
    details = deck.core_properties
    details.title, details.author, details.last_modified_by = lecture.title[:255], "", ""
    details.comments = ""
    # python-pptx holds media in memory, so each clip goes in as a token and is swapped afterwards.
    clips: dict[bytes, Path] = {}
    for index, slide in enumerate(production.slides):
        page = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
        page.background.fill.solid()
        page.background.fill.fore_color.rgb = background
        # The picture covers the title, which is there for the outline and for screen readers.
        step = f": {slide.step.name.replace('-', ' ')}" * (len(slide.part.steps) > 1)
        page.shapes.title.text = slide.part.title + step
        poster = io.BytesIO(slide.still("png"))
        if stills:
            shape = page.shapes.add_picture(poster, 0, 0, WIDTH, HEIGHT)
        else:
            token = f"clip {index}".encode()
            clips[token] = production.scratch / f"slide-{index}.deck.mp4"
            join([takes[index]], clips[token], quality.fps)
            movie = io.BytesIO(token)
            shape = page.shapes.add_movie(movie, 0, 0, WIDTH, HEIGHT, poster, "video/mp4")
            _play_on_entry(page, shape, slide.clip(quality, H264).seconds)
        shape.element.find(".//" + qn("p:cNvPr")).set("descr", slide.text or slide.part.title)
        page.notes_slide.notes_text_frame.text = slide.step.notes
    _list_notes_master(deck)

    draft = io.BytesIO()
    deck.save(draft)
    with ZipFile(draft) as source, ZipFile(production.file("pptx"), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            if clip := clips.get(contents := source.read(name)):
                target.write(clip, name, compresslevel=1)
                clip.unlink()
            else:
                target.writestr(name, contents)
    return [production.file("pptx")]


def _play_on_entry(page: Any, shape: Any, seconds: float) -> None:
    fields = {"namespaces": nsdecls("p"), "shape": shape.shape_id}
    sequence = parse_xml(_PLAY_ON_ENTRY.format(milliseconds=round(1000 * seconds), **fields))
    page.element.find(".//" + qn("p:video")).addprevious(sequence)


def _list_notes_master(deck: Any) -> None:
    """Keynote refuses a deck whose notes master is not listed."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{link}"/>'
    listing = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
    deck.element.find(qn("p:sldMasterIdLst")).addnext(parse_xml(listing))
    deck.element.find(qn("p:sldSz")).attrib.pop("type", None)
