"""Files as people save them."""

import datetime
import io

import openpyxl
import pytest

from geometry import InputError
from geometry.design import limits, load

PLAIN = "größe,y\n1.5,2\n2,1200.25\n4,7\n"
X, Y = [1.5, 2, 4], [2, 1200.25, 7]

FORMS = {
    "semicolons": "größe;y\n1,5;2\n2;1200,25\n4;7\n",
    "grouped with points": "größe;y\n1,5;2\n2;1.200,25\n4;7\n",
    "grouped with spaces": "größe;y\n1,5;2\n2;1\u202f200,25\n4;7\n",
    "grouped with commas": 'größe,y\n1.5,2\n2,"1,200.25"\n4,7\n',
    "quoted decimal commas": 'größe,y\n"1,5",2\n2,"1200,25"\n4,7\n',
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "aligned with spaces": "größe        y\n  1.5        2\n    2  1200.25\n    4        7\n",
    "windows lines": PLAIN.replace("\n", "\r\n"),
    "old mac lines": PLAIN.replace("\n", "\r"),
    "title": "Growth in the spring\n\n" + PLAIN,
    "padded title": "Growth,\n,\n" + PLAIN,
    "more comments than rows": "".join("#" + " note" * words + "\n" for words in range(9)) + PLAIN,
    "excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "empty rows": PLAIN.replace("\n", "\n\n,\n"),
    "spaces": PLAIN.replace(",", " ,  "),
    "spaces after quotes": '"größe" , "y" \n1.5,2\n2,1200.25\n4,7\n',
    "spaces at the ends": PLAIN.replace(",", " ").replace("2\n", "2  \n").replace("7", "7 "),
    "trailing commas": PLAIN.replace("\n", ",\n"),
    "row labels": '"","größe","y"\n"1",1.5,2\n"2",2,1200.25\n"3",4,7\n',
    "capitals": PLAIN.replace("größe,y", "GRÖSSE,Y"),
    "decomposed accent": PLAIN.replace("ö", "o\u0308"),
}


@pytest.mark.parametrize("formula", ["y ~ größe", None])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(saved, form, formula):
    model = load(saved(FORMS[form]), formula)

    assert (model.X[:, 1].tolist(), model.y.tolist(), model.left_out) == (X, Y, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(saved, encoding):
    model = load(saved(PLAIN.replace("y", "€"), encoding))

    assert (model.names[1], model.response, model.y.tolist()) == ("größe", "€", Y)


def test_the_formula_finds_the_header_under_a_title_as_wide_as_the_table(saved):
    model = load(saved("Exported by,Ana\nYear,2024\n" + PLAIN), "y ~ größe")

    assert model.y.tolist() == Y
    assert "row 3" in model.notices[0]


def test_two_numeric_columns_need_no_formula(saved):
    model = load(saved("Days of sun,Leaf area\n1,2\n2,4\n"))

    assert model.formula == "Leaf area ~ Days of sun"
    assert "`Leaf area` ~ `Days of sun`" in model.notices[0]


def test_other_files_are_shown_their_columns_and_a_formula(saved):
    with pytest.raises(InputError, match=r'id, a, b\. .* --formula "b ~ a"'):
        load(saved("id,a,b\nu,1,2\nv,2,4\n"))


def test_a_row_that_ends_early_is_reported(saved):
    model = load(saved("x,y,z\n1,2,3\n2,5\n4,1,1\n"), "y ~ x")

    assert model.notices == ("These rows end early, so their last cells count as gaps: 3.",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "no rows"),
        ("1,2\n3,4\n", "names the columns"),
        ("x,y\n1,2\n2,3,5\n4,4\n", "Row 3 .* 3 cells"),
        ('x,y,z\n1,2,"a\n2,3,b\n4,4,c\n', "row 2 .* quotation marks"),
        ("# x y z\n1 2 3\n2 5 1\n4 4 0\n", "Row 2 .* fewer cells"),
        ("x,y,x\n1,2,3\n", "2 columns .* named 'x'"),
        ("who,x,y\na,1,2\nb,2,5\nTotal,3,7\nSource: us\n", "Row 4 .* 'Total'"),
        (b"\xd0\xcf\x11\xe0\0\0\0\0", "Save it as CSV"),
        (b"PK\x03\x04 cut short", "Cannot open .* as xlsx"),
    ],
)
def test_broken_file(saved, content, message):
    with pytest.raises(InputError, match=message):
        load(saved(content), "y ~ x")


def test_absent_file_and_folder(tmp_path):
    with pytest.raises(InputError, match=r"no file 'cars'.* mpg"):
        load("cars")
    with pytest.raises(InputError, match="Cannot read"):
        load(tmp_path)


def test_too_many_rows(saved, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 2)

    with pytest.raises(InputError, match="more than 2 rows"):
        load(saved(PLAIN))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("decimal", [None, "comma"])
def test_workbook(saved, decimal):
    rows = [["Growth"], [], [None, "x", "y"], [None, 1.234, 2, "odd"], [None, "2", "#N/A"]]
    content = workbook(About=[["Read me"]], Rows=[*rows, [None, 4.567, True]])

    model = load(saved(content, name="book.xlsx"), "y ~ x", decimal=decimal)

    assert (model.X[:, 1].tolist(), model.y.tolist()) == ([1.234, 4.567], [2, 1])
    assert "'Rows'" in model.notices[0]
    assert model.notices[-1].endswith("row 5.")


def test_dates_are_not_taken_for_levels(saved):
    rows = [[datetime.date(2024, 1, day), day] for day in (1, 2, 3)]

    with pytest.raises(InputError, match="row 2 has '2024-01-01"):
        load(saved(workbook(A=[["x", "y"], *rows]), name="book.xlsx"), "y ~ x")
