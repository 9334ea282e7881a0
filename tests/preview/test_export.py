"""A saved view is the file that its command makes."""

import shlex

import pytest

from olsgeo.preview.export import Export
from olsgeo.preview.programme import Entry, Programme, Source
from olsgeo.preview.studio import Studio
from olsgeo.preview.wire import Wire
from olsgeo.preview.wish import Drag, Turn, Wish
from scenes.stage import cards
from tests.command import output_of

AWKWARD = b"it's $HOME; y,x,kind\n2,-1,a\n0,1,b\n6,2,a\n5,4,b\n,5,a\n9,7,a\n"


def assert_command_makes_the_same(export, format, folder, monkeypatch):
    monkeypatch.chdir(folder)
    if export.table_name:
        (folder / export.table_name).write_bytes(export.table())
    _, *arguments = shlex.split(export.command(format))
    assert (folder / output_of(*arguments).splitlines()[-1]).read_bytes() == export.figure(format)


@pytest.mark.parametrize(("step", "format"), [("vector", "png"), ("columns", "pdf")])
def test_a_turned_view_in_mid_move(studio, step, format, tmp_path, monkeypatch):
    shot = studio.shot(Wish("projection", step, 0.6, turns={"space": Turn(-31.234, 8, 1.3)}))

    assert_command_makes_the_same(Export(shot, None), format, tmp_path, monkeypatch)


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_dropped_table_with_awkward_names(studio, is_changed, tmp_path, monkeypatch):
    token = studio.dropped.add("../my data.csv", AWKWARD)
    formula = "`it's $HOME; y` ~ x + kind"
    wish = Wish("orthogonality", table=token, formula=formula, focus="x", theme="light")
    if is_changed:
        wish = studio.shot(wish.but(drag=Drag("point", "scatter", 0, (0, -30)))).wish
    export = Export(studio.shot(wish), studio.dropped.files[token])

    assert export.table_name == ("my data-changed.csv" if is_changed else "my data.csv")
    assert_command_makes_the_same(export, "svg", tmp_path, monkeypatch)


def test_what_a_figure_cannot_show_is_said(studio):
    export = Export(studio.shot(Wish("projection", "candidate", beta=(1.0, 1.0))), None)

    assert "candidate" in export.cautions[0]


def test_a_card_has_a_picture_but_no_command(studio):
    entry = Entry("Welcome", None, Source(), None, lambda *_: cards.card("Hello", [], "", "", ""))
    shot = Studio(Programme(lambda: {"welcome": entry}), studio.dropped).shot(Wish("welcome"))

    assert Wire().message(shot)["outline"]["formula"] == ""
    assert Export(shot, None).command("svg") is None
    assert b"Hello" in Export(shot, None).figure("svg")
