from itertools import combinations

import numpy as np
import pytest
from colorspacious import cspace_convert, deltaE

from geometry import InputError
from scenes.projection import Projection
from scenes.stage.shapes import Stroke, Words
from scenes.stage.theme import THEMES
from scenes.stage.theme_file import find_theme

MEANINGS = ["column", "y", "fit", "residual"]


def as_seen(rgb, kind):
    eye = {"name": "sRGB1+CVD", "cvd_type": kind, "severity": 100}
    return np.clip(cspace_convert(rgb, eye, "sRGB1"), 0, 1)


def luminance(rgb):
    return cspace_convert(rgb, "sRGB1", "XYZ1")[1]


@pytest.mark.parametrize("name", THEMES)
def test_text_has_enough_contrast(name):
    for role in ["ink", "muted", *MEANINGS]:
        dark, light = sorted(luminance(THEMES[name].rgb(each)) for each in (role, "background"))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, role


@pytest.mark.parametrize("kind", ["protanomaly", "deuteranomaly"])
@pytest.mark.parametrize("name", ["dark", "light"])
def test_meanings_stay_apart_without_red_or_green_cones(name, kind):
    seen = {role: as_seen(THEMES[name].rgb(role), kind) for role in MEANINGS}
    close = [(a, b) for a, b in combinations(seen, 2) if deltaE(seen[a], seen[b]) < 10]
    # The one weak pair, of which docs/figures.md warns.
    assert close == [("fit", "residual")] * ((name, kind) == ("dark", "deuteranomaly"))


def test_print_is_grey_and_tells_the_arrows_apart_by_dashes():
    layout = Projection.storyboard(theme="print").layout("residual")
    assert all(np.ptp(layout.theme.rgb(shape.role)) == 0 for shape in layout.shapes)
    shafts = [shape for shape in layout.shapes if isinstance(shape, Stroke) and shape.width == 7]
    dash = {shaft.role: np.linalg.norm(np.diff(shaft.points[0], axis=0)) for shaft in shafts}
    assert dash["y"] > 10 * dash["fit"] > 100 * dash["residual"]


def test_a_version_1_file_sets_colours_and_the_font():
    layout = Projection.storyboard(theme="examples/department.toml").layout("drop")
    assert (layout.theme.y, layout.theme.fit) == ("#8c1515", THEMES["light"].fit)
    title = next(s for s in layout.shapes if isinstance(s, Words) and "Least" in str(s.text))
    assert title.setting.pieces[0].glyphs.font.get_name() == "DejaVu Sans"


def test_a_file_as_people_type_it(tmp_path):
    file = tmp_path / "Dept.TOML"
    file.write_bytes('\ufeffBase = "Dark"\r\n[Colors]\r\nY = "8C1515"\r\nfit = "teal"\r\n'.encode())
    theme = find_theme(file)
    assert (theme.y, theme.fit, theme.ink) == ("#8c1515", "#008080", THEMES["dark"].ink)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ('[colours]\nresidaul = "red"', "Did you mean 'residual'"),
        ('[colours]\ny = "#12"', "not a colour"),
        ("[colours]\ny = #123456", "line 2"),
        ('y = "red"', r"under a line that says \[colours\]"),
        ('font = "DejaVu Snas"', "Did you mean 'DejaVu Sans'"),
        ('font = "absent.ttf"', "not a font"),
        ("version = 2", "Upgrade"),
    ],
)
def test_a_mistake_is_named_with_its_file(contents, message, tmp_path):
    (tmp_path / "mine.toml").write_text(contents)
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        find_theme(tmp_path / "mine.toml")
