"""Drags, as the server reads them."""

import numpy as np
import pytest

from geometry.design import load
from olsgeo.preview.handles import handles
from olsgeo.preview.shot import cameras
from olsgeo.preview.wire import Wire
from olsgeo.preview.wish import Drag, Wish
from scenes import SCENES
from scenes.stage.marks import Arrow, Patch


def drag_point(studio, index, shift, **wish):
    drag = Drag("point", "scatter", index, shift)
    return studio.shot(Wish(**wish)), studio.shot(Wish(**wish, drag=drag))


def pixels_of(shot, grip):
    return next(each.pixels for each in handles(shot) if each.grip == grip)


def scenery(shot):
    """Where the ticks, the floor and the columns' names and arrows are on the page."""
    for name, panel in shot.frame.panels.items():
        lens = shot.layout.lenses[name]
        for mark in panel.marks:
            if mark.key in ("tick", "floor"):
                yield str(mark.text), lens(mark.anchor).round(6).tolist()
            elif isinstance(mark, Patch) and mark.role == "column":
                yield lens(mark.points).round(6).tolist()
            elif mark.key in ("intercept", "slope") and name == "space":
                is_arrow = isinstance(mark, Arrow)
                yield (
                    lens.direction(mark.end - mark.start).round(6).tolist()
                    if is_arrow
                    else mark.text
                )


@pytest.mark.parametrize(
    ("entry", "step", "table", "index", "shift"),
    [
        ("projection", "residual", "toy", 1, (0, -90)),
        ("projection", "residual", "toy", 1, (0, -270)),  # through the floor
        ("projection", "residual", "anscombe", 7, (0, -150)),  # the scene would move its origin
        ("loss-bowl", "flat", "toy", 2, (0, 150)),
        ("orthogonality", "pivot", "mpg", 0, (0, -100)),
    ],
)
def test_a_point_follows_the_pointer_and_the_scenery_stays(
    studio, entry, step, table, index, shift
):
    before, after = drag_point(studio, index, shift, entry=entry, step=step, table=table)

    expected = pixels_of(before, "point")
    expected[index] += shift
    assert pixels_of(after, "point") == pytest.approx(expected, abs=3)
    assert list(scenery(after)) == list(scenery(before))
    X, y = load(table).X, after.cast.data.y
    assert np.flatnonzero(y != load(table).y).tolist() == [index]
    beta, [loss], *_ = np.linalg.lstsq(X, y)
    assert after.frame.numbers["beta"] == pytest.approx(beta)
    assert after.frame.numbers["loss"] == pytest.approx(loss)


@pytest.mark.parametrize(("table", "index"), [("toy", 1), ("anscombe", 7)])
def test_the_held_picture_has_true_lengths(studio, table, index):
    _, shot = drag_point(
        studio,
        index,
        (0, -270 if index == 1 else -150),
        entry="projection",
        step="residual",
        table=table,
    )

    panel, X, y = shot.frame.panels["space"], shot.cast.data.X, shot.cast.data.y
    arrows = {mark.key: mark.end - mark.start for mark in panel.marks if isinstance(mark, Arrow)}
    fitted = X @ np.linalg.lstsq(X, y)[0]
    assert not any("arrows start" in str(note.text) for note in panel.notes)
    for key, vector in {"y": y, "candidate": fitted, "residual": y - fitted}.items():
        assert np.linalg.norm(arrows[key]) == pytest.approx(np.linalg.norm(vector))


def test_a_sideways_drag_changes_x_but_a_wobble_does_not(studio):
    _, wobbled = drag_point(studio, 0, (15, -60), entry="projection", step="residual")
    _, moved = drag_point(studio, 0, (120, 0), entry="projection", step="residual")

    assert [edit.column for edit in wobbled.cast.edits] == ["y"]
    assert [edit.column for edit in moved.cast.edits] == ["x"]
    assert moved.frame.numbers["beta"][::-1] == pytest.approx(
        np.polyfit([moved.cast.edits[0].value, 1, 2], [2, 0, 6], 1)
    )


def test_a_logarithm_is_dragged_by_its_cell(studio):
    wish = {"entry": "projection", "table": "mpg", "formula": "log(mpg) ~ weight"}
    before, after = drag_point(studio, 0, (0, -60), **wish)

    [edit] = after.cast.edits
    assert after.cast.data.y[0] == pytest.approx(np.log(edit.value))
    assert pixels_of(after, "point")[0] == pytest.approx(
        pixels_of(before, "point")[0] - (0, 60), abs=2
    )


def test_a_guess_stays_while_a_point_moves(studio):
    before, after = drag_point(studio, 1, (0, -90), entry="projection", step="candidate")

    assert after.frame.numbers["beta"] == pytest.approx(before.frame.numbers["beta"])
    assert after.wish.beta is None


def test_changes_follow_their_table_to_other_scenes_only(studio):
    _, shot = drag_point(studio, 1, (0, -90), entry="projection", step="residual")

    assert studio.shot(Wish("loss-bowl", edits=shot.wish.edits)).cast.data.y[1] > 0
    assert not studio.shot(Wish("projection", table="mpg", edits=shot.wish.edits)).cast.edits


@pytest.mark.parametrize(
    ("entry", "table", "panel", "step"),
    [
        ("projection", "toy", "space", "candidate"),
        ("loss-bowl", "toy", "bowl", "gradient"),
        ("orthogonality", "mpg", "space", "pythagoras"),
    ],
)
def test_the_candidate_follows_the_pointer_where_it_is_not_called_the_fit(
    studio, entry, table, panel, step
):
    before = studio.shot(Wish(entry, -1, table=table))
    after = studio.shot(Wish(entry, -1, table=table, drag=Drag("candidate", panel, 0, (-60, 20))))

    assert after.step == step
    assert pixels_of(after, "candidate") == pytest.approx(
        pixels_of(before, "candidate") + (-60, 20)
    )
    r = load(table).y - load(table).X @ after.frame.numbers["beta"]
    assert after.frame.numbers["loss"] == pytest.approx(r @ r)
    assert r @ r > before.frame.numbers["loss"]


@pytest.mark.parametrize("entry", SCENES)
def test_every_scene_is_shown_and_all_its_handles_move(studio, entry):
    wish = Wish(entry)
    for grip, panel, _ in handles(studio.shot(wish)):
        dragged = studio.shot(wish.but(drag=Drag(grip, panel, 0, (30, -30))))
        assert Wire().message(dragged)["shapes"] != Wire().message(studio.shot(wish))["shapes"]
    assert Wire().written(studio.shot(wish))


def test_an_orbit_stops_at_the_pole(studio):
    shot = studio.shot(Wish("loss-bowl", "levels", drag=Drag("view", "bowl", 0, (0, 5000), 1000)))

    assert cameras(shot.frame)["bowl"][1:3] == (90, 20)
