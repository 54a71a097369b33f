import pytest

from reportgen.errors import InputError
from tests.table.saving import COLUMNS, HEADER, ROWS, TABLE, cells, columns, noted, text

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def with_first(name, values):
    return text([first, *row] for first, row in zip([name, *values], TABLE, strict=True))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, range(1, 9)) for name in ("编号", "Tid", "Day", "No.", "#", "", "Unnamed: 0")),
        ("", [5, 3, 9, 0, 7, 2, 8, 1]),
        ("PassengerId", [5, 3, 9, 10, 7, 2, 8, 1]),
        ("customer_id", [101, 102, 103, 103, 105, 106, 107, 108]),
        ("学号", [f"00{at}" for at in range(8)]),
        ("Day", [f"D{at}" for at in range(1, 9)]),
        ("No", [1, 2, 7, 15, 19, 30, 31, 44]),
        ("who", NAMES),
        ("用户", range(1, 9)),
        ("日期", [f"3月{at}日" for at in range(1, 9)]),
        ("when", [f"0{at}/01/2024" for at in range(1, 9)]),
    ],
)
def test_an_id_is_left_out_and_names_the_rows(read, name, values):
    table = read(with_first(name, values))
    assert columns(table.data) == COLUMNS
    assert list(table.data.labels) == list(map(str, values))
    assert (table.ignored, noted(table)) == ((table.data.label_name,), ["id"])
    ignored = read(with_first(name, values), ignore="1")
    assert (ignored.data.label_name, ignored.notes) == (table.data.label_name, ())
    for option in ("keep", "categorical"):
        assert (
            len(read(with_first(name, values), dates="dmy", **{option: "1"}).data.attributes) == 4
        )


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("hours", range(1, 9)),
        ("age", [23, 31, 45, 19, 52, 38, 27, 60]),
        ("income", [f"{at}0k" for at in range(1, 9)]),
        ("Body mass index", [23, 31, 45, 19, 52, 38, 27, 60]),
        ("index", [at + 0.5 for at in range(8)]),
        ("Day", ["Mon", "Tue"] * 4),
        ("Day", [3, 17, 5, 28, 11, 9, 30, 21]),
        ("shop_id", [1, 2] * 4),
        ("Humid", range(60, 68)),
        ("band", [f"{at}0-{at}9" for at in range(1, 9)]),
    ],
)
def test_a_real_attribute_stays(read, name, values):
    table = read(with_first(name, values))
    assert table.ignored == ()
    assert list(table.data.labels) == list(range(1, 9))


@pytest.mark.parametrize(
    ("last", "note"),
    [
        (["ID", *range(8)], "id"),
        (["", *range(8)], "id"),
        (["备注", "late", *[""] * 7], "remarks"),
        (["count", *[2, 1] * 4], "weight"),
    ],
)
def test_the_default_target_is_not_an_id_remarks_or_a_count(read, last, note):
    table = read(text([row[0], row[3], cell] for row, cell in zip(TABLE, last, strict=True)))
    assert (list(columns(table.data)), noted(table)) == (["outlook", "play"], [note])


def test_a_count_beside_measurements_is_the_target(read):
    rows = [["temp", "sky", "count"], *([row[1], row[0], 10 * at] for at, row in enumerate(ROWS))]
    assert read(text(rows)).data.target.name == "count"


def test_a_class_column_that_is_not_last_is_pointed_out(read):
    assert noted(read(with_first("class", "abababab"))) == ["target"]


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ("0 1 1 0", {}, ["0", "1", "1", "0"]),
        ("1.0 2.0 3.0 1.0", {}, ["1", "2", "3", "1"]),
        ("10 20 30 10 20 30", {}, ["10", "20", "30"] * 2),
        ("25 30 46 45 52 30", {}, [25, 30, 46, 45, 52, 30]),
        ("0.5 1.5 0.5 1.5", {}, [0.5, 1.5] * 2),
        ("$1 $2 $1 $2", {}, [1, 2] * 2),
        ("0 1 1 0", {"regression": True}, [0, 1, 1, 0]),
        ("0 1 1 0", {"numeric": "y"}, [0, 1, 1, 0]),
        ("0.5 1.5", {"categorical": "y"}, ["0.5", "1.5"]),
        ("0.5 1.5", {"classes": "1.5,0.5"}, ["0.5", "1.5"]),
        ("a a", {}, ["a", "a"]),
    ],
)
def test_the_target_is_classes_or_a_measurement(read, values, options, expected):
    content = text([["x", "y"], *(["p", value] for value in values.split())])
    assert cells(read(content, **options).data.target) == expected


def test_rows_without_a_target_or_a_weight_add_no_values(read):
    table = read("x,n,y\nnew,1,?\ngone,0,w\nb,2,v\na,1.5,u\nb,,\n", weight="n")
    (x,), (asked,) = table.data.attributes, table.unlabelled.attributes
    assert (x.values, table.data.classes) == (("b", "a"), ("v", "u"))
    assert (list(table.data.weights), list(table.data.labels)) == ([2, 1.5], [3, 4])
    assert (asked.values, cells(asked)) == (("b", "a", "new"), ["new", "b"])
    assert cells(table.unlabelled.target) == [None, None]
    assert noted(table) == ["unlabelled", "weightless"]


def test_declared_classes_keep_their_order(read):
    assert read(text(TABLE), classes="Yes,No,Maybe").data.classes == ("Yes", "No", "Maybe")


def test_columns_are_named_loosely_or_by_position(read):
    table = read(text(TABLE), target="WINDY", ignore="2,play")
    assert (list(columns(table.data)), table.ignored) == (["outlook", "windy"], ("temp", "play"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TABLE, {"target": "paly"}, "Did you mean “play”.*outlook, temp, windy, play"),
        (TABLE, {"ignore": "9"}, "no column “9”"),
        (TABLE, {"numeric": "temp", "categorical": "temp"}, "cannot both"),
        (TABLE, {"target": "play", "ignore": "play"}, "cannot both"),
        (TABLE, {"numeric": "windy"}, "“calm” in line 2"),
        (TABLE, {"regression": True}, "“no” in line 2"),
        (TABLE, {"classes": "yes,never"}, "“no” in line 2.*--classes"),
        (TABLE, {"header": True, "no_header": True}, "contradict"),
        ([HEADER, *([*row[:3], ""] for row in ROWS)], {}, "“play” has no values"),
        ([["x", "n", "y"], ["a", -1, "u"]], {"weight": "n"}, "“-1” in line 2.*negative"),
        ([["x", "n", "y"], ["a", 1, "u"], ["b", "", "v"]], {"weight": "n"}, "line 3.*no weight"),
        ([["x", "n", "y"], ["a", 0, "u"]], {"weight": "n"}, "weight of 0"),
        ([["y"], ["a"], ["b"]], {}, "needs an attribute"),
        ([["ID", "y"], [1, "a"], [2, "b"], [3, "a"]], {}, "no attribute.*--keep"),
    ],
)
def test_refusals(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(text(content), **options)
