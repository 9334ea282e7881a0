import pytest
from hypothesis import given
from hypothesis import strategies as st

from geometry import InputError
from scenes.stage.digits import Digits, number, ticks
from scenes.stage.text import as_text, text
from scenes.stage.typeset import typeset, wrap
from scenes.stage.wording import LONGEST_NAME, shortened


@pytest.mark.parametrize("name", ["$x$", r"\frac{a}{b", "{n}", "a_b^c", "50% <b>"])
def test_a_name_is_never_read_as_notation(name):
    pieces = typeset(text("{name}", name=name)).pieces
    assert "".join(piece.glyphs.string for piece in pieces) == name
    assert not any(piece.glyphs.is_maths for piece in pieces)


@pytest.mark.parametrize("name", ["Ширина", "πλάτος", "რაოდენობა", "العمر", "גיל"])
def test_other_scripts_have_outlines(name):
    assert all(len(piece.glyphs.curves) for piece in typeset(as_text(name)).pieces)


def test_a_character_that_no_font_has_is_named():
    with pytest.raises(InputError, match=r"No installed font can draw .*U\+10FFFD"):
        typeset(as_text("a\U0010fffd"))


@given(st.sets(st.text("ab", min_size=1, max_size=3), min_size=2), st.integers(0, 40))
def test_long_names_stay_distinct(middles, before):
    names = ["x" * before + middle + "y" * 30 for middle in middles]
    short = shortened(names)
    assert len(set(short.values())) == len(names)
    assert max(map(len, short.values())) <= LONGEST_NAME + len(" (99)")


def test_wrapping_keeps_the_words_and_the_width():
    sentence = text("The fit $ŷ$ is the point of the plane that is closest to $y$.")
    lines = wrap(sentence, 10.0)
    assert " ".join(map(str, lines)) == str(sentence)
    assert max(typeset(line).width for line in lines) <= 10


@pytest.mark.parametrize(
    ("value", "written"),
    [(2.0, "2"), (-0.0076473, "−0.00765"), (12345.6, "12,346"), (3e-9, "3 × 10⁻⁹"), (0.0, "0")],
)
def test_numbers_in_sentences(value, written):
    assert str(number(value)) == written


def test_a_readout_never_shows_a_signed_zero():
    assert str(Digits(2)(-1e-16)) == "0.00"


def test_years_have_no_comma():
    assert [str(label) for _, label in ticks((1871, 1970), 5)] == [
        "1880",
        "1900",
        "1920",
        "1940",
        "1960",
    ]
