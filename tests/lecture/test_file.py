import pytest

from geometry import InputError
from olsgeo.lecture import BUNDLED_LECTURES
from olsgeo.lecture.file import read_lecture
from olsgeo.lecture.spoken import spoken
from tests.command import output_of


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_version_1_file_opens_whole(file):
    card, scene, question = read_lecture(file).parts
    assert [step.name for step in scene.steps] == ["columns", "residual"]
    assert (scene.title, scene.steps[1].notes) == ("Dropping y", 'Say "this".')
    assert scene.texts["residual"] == "What is <left> costs $5 & $6."
    assert scene.recordings == {"columns": file.with_name("columns.wav")}
    assert "Left out 1 of 5 rows" in scene.notices[0]
    assert (card.source.theme.background, len(question.steps)) == ("#ffffff", 2)


def test_scenes_share_the_lectures_table_unless_they_have_their_own(file):
    top = 'title = "T"\ndata = "cars.csv"\nformula = "distance ~ speed"\nmissing = "-"\n'
    own = ["", 'formula = "speed ~ distance"', 'data = "mpg"']
    file.write_text(top + "".join(f'[[part]]\nscene = "projection"\n{each}\n' for each in own))
    tables = [part.written.table() for part in read_lecture(file, lays_out=False).parts]
    assert [(table.formula, len(table.y)) for table in tables] == [
        ("distance ~ speed", 4),
        ("speed ~ distance", 4),
        ("mpg ~ weight", 392),
    ]


def test_a_file_as_people_save_it(file):
    clean = [part.texts for part in read_lecture(file).parts]
    text = file.read_text().replace("[[part]]", "[[Part]]").replace('scene = "p', 'Scene = "P')
    file.write_text(text.replace('"residual"]', '"Residual"]'), "utf-8-sig", newline="\r\n")
    assert [part.texts for part in read_lecture(file).parts] == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"projection"', '"projecton"', r"part 2 \(line 11\).*Did you mean 'projection'"),
        ("captions.residual", "captions.residaul", "part 2.*Did you mean 'residual'"),
        ("points =", "pionts =", r"part 1 \(line 5\).*Did you mean 'points'"),
        ("question =", "qestion =", "part 3.*Did you mean 'question'"),
        ("distance ~ speed", "distance ~ sped", "part 2.*Did you mean 'speed'"),
        ('answer = "Because."', "", "part 3.*missing required field answer"),
        ('["columns", "residual"]', '"columns"', "part 2.*Expected array.*steps"),
        ("columns.wav", "gone.wav", "part 2.*no recording"),
        (r"\hat{y}", r"\hta{y}", "part 1.*formula cannot be set"),
        ("One {point}", "word " * 900, "part 1.*too much text"),
        ("Welcome.", r"\beta", "part 1.*notes has a control character"),
        ("version = 1", "version = 2", "Upgrade"),
        ('theme = "light"', "theme = light", "line 3"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_placed_before_anything_renders(old, new, message, file):
    edit(file, old, new)
    with pytest.raises(InputError, match=f"my talk.toml.*{message}"):
        output_of("lecture", file, "--out", file.with_name("out"))
    assert not file.with_name("out").exists()


def test_code_runs_only_with_trust(file):
    ran = file.with_name("ran")
    code = f"from scenes.projection import Projection\nopen({str(ran)!r}, 'w').close()"
    file.with_name("mine.py").write_text(code)
    edit(file, '"projection"', '"mine.py:Projection"')
    with pytest.raises(InputError, match="--trust"):
        read_lecture(file)
    assert not ran.exists()
    assert len(read_lecture(file, is_trusted=True).parts) == 3
    assert ran.exists()


def test_the_starter_is_a_lecture_and_never_overwrites(tmp_path):
    output_of("lecture", "--init", tmp_path / "new.toml")
    assert len(read_lecture(tmp_path / "new.toml").parts) == 3
    (tmp_path / "new.toml").write_text("mine")
    with pytest.raises(InputError, match="exists"):
        output_of("lecture", "--init", tmp_path / "new.toml")
    assert (tmp_path / "new.toml").read_text() == "mine"


@pytest.mark.parametrize("name", BUNDLED_LECTURES)
def test_a_bundled_lecture_is_a_short_lecture_that_can_be_spoken(name):
    parts = read_lecture(BUNDLED_LECTURES[name]).parts
    steps = [step for part in parts for step in part.steps]
    assert len(parts) >= 6
    assert 6 * 60 <= sum(step.duration for step in steps) <= 15 * 60
    assert [said for step in steps if not (said := spoken(step.notes)).isascii()] == []


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("‖y − ŷ‖² falls 12%.", "the squared length of y minus y hat, falls 12 percent."),
        ("(XᵀX)⁻¹ at 90°", "(X transpose X) inverse at 90 degrees"),
        ("3 × 10⁻¹² or 10²", "3 times 10 to the minus 12 or 10 to the 2"),
        ("held-out RMSE of -8 on 1970–1979", "held-out R-M-S-E of minus 8 on 1970 to 1979"),
    ],
)
def test_symbols_are_said_as_a_lecturer_says_them(written, said):
    assert spoken(written) == said
