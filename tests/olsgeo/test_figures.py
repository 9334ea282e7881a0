import io
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import nbclient
import nbformat
import numpy as np
import pypdfium2
import pytest
from matplotlib.figure import Figure
from PIL import Image

import olsgeo
from geometry import Data, InputError
from olsgeo.catalogue import find_scene
from scenes import CORE, SCENES
from scenes.stage.framing import Framing, paper_of
from tests.command import output_of, run
from tests.harness.page import words_of

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def figures(tmp_path):
    def written(*arguments):
        return list(map(Path, output_of("figure", *arguments, "--out", tmp_path).splitlines()))

    return written


def pdf_text(contents):
    return pypdfium2.PdfDocument(contents)[0].get_textpage().get_text_range()


def test_by_default_every_step_is_a_small_vector_svg(figures):
    files = figures("loss-bowl", "--data", "mpg")
    assert [file.name for file in files[:2]] == [
        "loss-bowl-01-squares.svg",
        "loss-bowl-02-parabola.svg",
    ]
    assert len(files) == 7
    for file in files:
        tags = {element.tag for element in ElementTree.parse(file).iter()}
        assert not {SVG + "image", SVG + "text"} & tags
        assert file.stat().st_size < 300_000


def test_an_svg_describes_itself_and_names_stay_text():
    name = "</desc><script>&--"
    data = Data.of([[1, -1], [1, 1], [1, 2], [1, 4]], [2, 0, 6, 5], response=name)
    root = ElementTree.fromstring(olsgeo.figure("projection", data, step="vector").as_bytes("svg"))
    assert root.find(SVG + "title").text == "Least squares is a projection"
    assert f"The 4 values of {name} make one arrow" in root.find(SVG + "desc").text


def test_a_pdf_has_searchable_text_in_embedded_fonts(figures):
    [file] = figures("projection", "--data", "mpg", "--step", "drop", "--format", "pdf")
    contents = file.read_bytes()
    assert b"/FontFile2" in contents
    assert b"/Type3" not in contents
    assert b"/Subtype /Image" not in contents
    for wanted in ("Least squares is a projection", "392 observations", "7,321"):
        assert wanted in pdf_text(contents)


def test_the_same_input_gives_the_same_bytes(figures, tmp_path):
    options = ["projection", "--step", "drop", *(f"--format={f}" for f in ("svg", "pdf", "png"))]
    printed = run("figure", *options, "--out", "again", cwd=tmp_path).stdout
    assert [Path(line).name for line in printed.splitlines()] == [f.name for f in figures(*options)]
    for file in figures(*options):
        assert file.read_bytes() == (tmp_path / "again" / file.name).read_bytes()


def test_a_part_never_overwrites_the_whole(figures):
    [part] = figures("projection", "--step", "drop", "--at", 0.25, "--panel", "scatter")
    [sheet] = figures("orthogonality", "--sheet", "--format", "pdf")
    assert part.name == "projection-06-drop-scatter-at-0.25.svg"
    assert sheet.name == "orthogonality-sheet.pdf"
    assert "8. normal-equations" in pdf_text(sheet.read_bytes())


def test_size_dpi_and_transparency(figures):
    options = ["--step", "drop", "--format", "png", "--size", "6x4in", "--dpi", 50, "--transparent"]
    picture = Image.open(*figures("projection", *options))
    assert (picture.size, picture.getpixel((0, 0))[3]) == ((300, 200), 0)
    assert Image.open(*figures("projection", *options[:4])).size == (1920, 1080)


def test_bare_leaves_off_the_title_and_the_caption():
    text = pdf_text(olsgeo.figure(step="drop", bare=True).as_bytes("pdf"))
    assert "column space" in text
    assert "Least squares" not in text
    assert "straight down" not in text


@pytest.mark.parametrize("framing", [Framing(panel="scatter"), Framing(paper=paper_of("8x6cm"))])
def test_successive_steps_line_up(framing):
    story = find_scene("projection").storyboard("mpg")
    layouts = [framing.layouts(story, [step.name])[step.name] for step in story.steps]
    assert len({(layout.page, layout.lenses["scatter"].box) for layout in layouts}) == 1


@pytest.mark.parametrize(
    ("name", "table", "size"),
    [
        *product(CORE, ["toy", "mpg"], ["8x4.5cm", "8x6cm", "8x10cm", "4:3"]),
        *product(sorted(SCENES.keys() - {*CORE, "table-to-matrix"}), [None], ["8x4.5cm"]),
        ("table-to-matrix", None, "14x8cm"),
    ],
)
def test_type_stays_readable_and_apart_at_any_size(name, table, size):
    story = find_scene(name).storyboard(table)
    framing = Framing(paper=paper_of(size))
    for layout in framing.layouts(story, [step.name for step in story.steps]).values():
        for words in words_of(layout):
            assert words.size * layout.page.unit >= 6, words.text
            assert 0 <= words.box.left <= words.box.right <= layout.page.width, words.text
        for a, b in combinations(words_of(layout), 2):
            assert not a.box.meets(b.box), f"{a.text} touches {b.text}"


def test_type_that_cannot_stay_readable_is_reported(tmp_path):
    done = run("figure", "table-to-matrix", "--step", "transform", "--size", "8x6cm", cwd=tmp_path)
    assert "Give a larger --size" in done.stderr


def test_a_view_from_above_puts_y_over_its_projection():
    lens = olsgeo.figure(view="0,90").drawing.layout.lenses["space"]
    assert lens([1.0, 2.0, 5.0]) == pytest.approx(lens([1.0, 2.0, 0.0]))


def test_a_zoomed_panel_stays_off_its_neighbours():
    near, usual = (
        np.asarray(Image.open(io.BytesIO(olsgeo.figure(view=view).as_bytes("png", 36))))
        for view in ("-70,25,4", None)
    )
    assert np.array_equal(near[:, 320:], usual[:, 320:])
    assert not np.array_equal(near, usual)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panel": "scater"}, "Did you mean 'scatter'"),
        ({"scene": "loss-bowl", "panel": "bowl", "step": "squares"}, "empty at that moment"),
        ({"size": "big"}, "12x8cm"),
        ({"size": "2x2cm"}, "no room"),
        ({"view": "nan,3"}, "AZIMUTH,ELEVATION"),
        ({"at": 2}, "from 0 to 1"),
    ],
)
def test_a_bad_option_gets_a_remedy(options, message):
    with pytest.raises(InputError, match=message):
        olsgeo.figure(**options)


def test_a_plot_in_a_users_axes_has_the_datas_units():
    before = dict.copy(matplotlib.rcParams)
    figure, file = Figure((8, 4)), io.BytesIO()
    ax = figure.subplots(1, 2)[1]
    olsgeo.draw(ax, "projection", panel="scatter")
    figure.savefig(file, format="png")
    x, y = ax.transData.transform((2, 6))
    assert Image.open(file).getpixel((x, 400 - y))[:3] == (0x9C, 0x62, 0x00)
    olsgeo.figure().savefig(io.BytesIO(), format="pdf")
    assert dict.copy(matplotlib.rcParams) == before


def test_the_example_notebook_shows_a_picture_in_each_cell():
    notebook = nbformat.read("examples/figures.ipynb", as_version=4)
    nbclient.execute(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert "image/png" in cell.outputs[-1].data
