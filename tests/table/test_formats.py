"""One clean table, saved in each way, is the same table."""

import csv
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.errors import InputError
from reportgen.options import TableOptions
from reportgen.table import delimited, limits, read_rows, read_table, read_text
from tests.support import trace_of
from tests.table.saving import (
    COLUMNS,
    HEADER,
    ROWS,
    TABLE,
    as_bytes,
    cells,
    columns,
    noted,
    ods,
    text,
    xlsx,
    zipped,
)

CSV = text(TABLE)
ARFF = (
    "% the weather\n@RELATION w\n@attribute\toutlook {sunny, overcast, rain}\n"
    "@attribute 'temp' integer [0,40]\n@attribute windy{calm,'light wind'} % two kinds\n"
    "@attribute play {no,yes}\n@data\n" + text(ROWS).replace("light wind", "'light wind'")
)
MARKDOWN = "".join(f"| {' | '.join(map(str, row))} |\n" for row in [HEADER, [":--"] * 4, *ROWS])
SAVED = {
    "commas": CSV,
    "semicolons": text(TABLE, ";"),
    "decimal commas": text(TABLE, ";").replace(".", ","),
    "quoted decimal commas": text([[str(cell).replace(".", ",") for cell in r] for r in TABLE]),
    "tabs": text(TABLE, "\t"),
    "tabs to line up": text(TABLE, "\t").replace("rain\t", "rain\t\t"),
    "bars": text(TABLE, "|"),
    "spaces": text(TABLE, " "),
    "spaces to line up": "".join("".join(f"{cell!s:12}" for cell in r) + "\n" for r in TABLE),
    "full-width commas": CSV.replace(",", "，"),
    "enumeration commas": CSV.replace(",", "、"),
    "full-width spaces": CSV.replace(",", "\u3000\u3000"),
    "comments": "# rain, sun, wind, and play\n# week 3\n" + CSV,
    "both widths": CSV.replace("sunny,", "sunny，"),
    "padding": CSV.replace(",", " , ").replace("\n", "\xa0\n"),
    "all quoted": text(TABLE, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "trailing commas": CSV.replace("\n", ",\n"),
    "trailing commas in data": text([HEADER]) + text(ROWS).replace("\n", ",\n"),
    "hint for Excel": "sep=;\n" + text(TABLE, ";"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "doubled line ends": CSV.replace("\n", "\r\r\n"),
    "BOM": CSV.encode("utf-8-sig"),
    "UTF-16": text(TABLE, "\t").encode("utf-16"),
    "UTF-16 without a BOM": CSV.encode("utf-16-le"),
    "control characters": CSV.replace("rain", "ra\u200bin\0", 1).replace("yes", "\x1b[1myes", 1),
    "ARFF": ARFF,
    "Markdown": f"# Homework, week 3\n\nUse a | b, or not.\n\n{MARKDOWN}\nGood luck, all.\n",
    "ARFF with comments after rows": ARFF.replace("yes\n", "yes % it's 100%\n"),
    "ARFF with last commas": ARFF.replace("no\n", "no,\n").replace("@RELATION w", "@relation a b"),
    "ARFF with tabs": ARFF.replace(",calm,", "\tcalm\t"),
    "Markdown under an empty header": "| | | | |\n|-|-|-|-|\n" + MARKDOWN.replace(":--", "---"),
    "Markdown in italics": MARKDOWN.replace("play", "*play*"),
    "Markdown in bold": MARKDOWN.replace("play", "**play**"),
    "Markdown without outer bars": "\n".join(line[2:-2] for line in MARKDOWN.splitlines()),
    "code fence": f"```csv\n{CSV}```\n",
    "xlsx": xlsx(TABLE),
    "numbers as text": xlsx([list(map(str, row)) for row in TABLE]),
    "empty sheets first": xlsx([], [], TABLE),
    "notes sheet first": xlsx([["Read me"], ["Due on Monday"]], TABLE),
    "hidden sheet": xlsx([["a", "b"], [1, 2]], TABLE, hidden=[1]),
    "ods": ods(TABLE),
}


def trace(source):
    return {**trace_of(reportgen.solve(source)), "notes": None}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table_and_trace(read, save, way):
    table = read(SAVED[way])
    assert columns(table.data) == COLUMNS
    assert table.unlabelled is None
    assert trace(save(SAVED[way])) == trace(pd.DataFrame(COLUMNS))


@pytest.mark.parametrize(
    ("way", "notes"),
    [
        ("commas", []),
        ("xlsx", []),
        ("spaces", ["spaces"]),
        ("decimal commas", ["separator", "decimal_comma"]),
        ("UTF-16", ["encoding", "tabs"]),
        ("notes sheet first", ["sheet"]),
    ],
)
def test_what_was_decided_is_noted(read, way, notes):
    assert noted(read(SAVED[way])) == notes


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gb18030", "天气 晴 雨 打球 是 否"),
        ("gb18030", "x 是 否 y a b"),
        ("big5", "天氣 晴天 陰天 活動 進行 取消"),
        ("cp1252", "größe groß mäßig käufer ja nein"),
        ("big5", "結果 Yes No class 好 壞"),
        ("cp950", "價格 碁 恒 打球 是 否"),
        ("big5", "血型 A型 B型 y a b"),
        ("gb18030", "結果 Yes No class 好 壞"),
        ("cp1252", "Météo Pluie Soleil Kön man kvinna"),
        ("cp1252", "Año p q y a b"),
        ("cp1252", "°C p q y a b"),
        ("cp1252", "age 31…40 <=30 y a b"),
        ("utf-8", "x −a b y a b"),
        ("utf-8", "x √ × y a b"),
    ],
)
def test_encodings(read, save, encoding, names):
    x, p, q, y, a, b = names.split()
    content = text([[x, y], *[[p, a], [q, b], [p, b]] * 3])
    table = read(content.encode(encoding))
    assert columns(table.data) == {x: [p, q, p] * 3, y: [a, b, b] * 3}
    assert ("encoding" in noted(table)) == (encoding != "utf-8")
    assert read_text(save(content.replace("\n", "\r\n").encode(encoding))) == content


def test_options_override_what_is_sniffed(read):
    content = "цвет:y\nда:a\nнет:b\nда:a\n".encode("koi8-r")
    table = read(content, encoding="koi8-r", separator=":")
    assert columns(table.data) == {"цвет": ["да", "нет", "да"], "y": ["a", "b", "a"]}
    assert table.notes == ()


def test_arff_keeps_its_types_order_and_spellings(read):
    table = read(
        "@relation r\n@attribute a {Yes,yes,NA,never}\n@attribute b numeric\n@attribute c {3,2,1}\n"
        "@attribute y {q,p}\n@data\nyes,0,1,p\nYes,1,2,q\nNA,?,3,p\n?,1,1,q\n"
    )
    a, b, c = table.data.attributes
    assert (a.values, cells(a)) == (("Yes", "yes", "NA", "never"), ["yes", "Yes", "NA", None])
    assert cells(b) == [0, 1, None, 1]
    assert (c.values, table.data.classes) == (("3", "2", "1"), ("q", "p"))


def test_a_sheet_or_markdown_table_is_picked_by_name_or_number(read):
    other = [["a", "b"], [1, "x"], [2, "y"]]
    assert columns(read(xlsx(other, TABLE), sheet="s2").data) == COLUMNS
    assert columns(read(xlsx(other, TABLE), sheet="2").data) == COLUMNS
    assert columns(read(f"|a|b|\n|-|-|\n|1|x|\n\n{MARKDOWN}", sheet="2").data) == COLUMNS


def test_a_workbook_reads_as_it_shows(read):
    table = read(xlsx([["x", "b", "y"], [0.1 + 0.2, True, 1], ["#N/A", False, 0], [2, True, 1]]))
    assert columns(table.data) == {
        "x": [0.3, None, 2],
        "b": ["TRUE", "FALSE", "TRUE"],
        "y": ["1", "0", "1"],
    }


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        (" \n,,\n", {}, "is empty"),
        (xlsx([], []), {}, "is empty"),
        ("a,b,y\n", {}, "no rows of data"),
        (bytes(range(256)) * 4, {}, "not"),
        (b"%PDF-1.7\na,b\n1,2\n", {}, "not a table"),
        ("<html><table><tr><td>a,b</td>", {}, "not a table"),
        ('[{"a": 1, "y": 2},\n{"a": 2, "y": 3}]', {}, "not a table"),
        (zipped({"word/document.xml": ""}), {}, "not a workbook"),
        (xlsx(TABLE)[:2000], {}, "cut short"),
        (CSV[:-12], {}, "4 columns, but line 9 .* has 2"),
        (CSV[:-2], {}, "cut short in line 9.*“ye”"),
        ("[[1, 2], [3, 4]]", {}, "not a table"),
        (CSV[:-14], {}, "4 columns, but line 9 .* has 1"),
        (CSV.replace("calm,yes", 'calm,"yes', 1), {}, "starts in line 4"),
        (xlsx(TABLE, TABLE), {}, "2 filled sheets: S1, S2.*--sheet"),
        (xlsx(TABLE), {"sheet": "S11"}, "Did you mean “S1”"),
        (MARKDOWN + "\n" + MARKDOWN, {}, "2 tables"),
        (MARKDOWN + "| a | b |\n", {}, "line 11"),
        (xlsx([*TABLE, ["rain", "=B2+1", "calm", "no"]]), {}, "B10 .* never been calculated"),
        (xlsx([*TABLE, ["rain", "#DIV/0!", "calm", "no"]]), {}, "#DIV/0!” in cell B10"),
        (xlsx([*TABLE, ["#REF!", 1, "calm", "no"]]), {}, "#REF!” in cell A10"),
        (ARFF + "snow,1,calm,no\n", {}, "snow .* line 16"),
        ("@relation r\n@attribute a {" + "x," * 60 + "\n@data\n", {}, "line 2"),
        ("天气,打球\n晴,是\n雨,否\n晴,否\n雨,是".encode("gbk")[:-1], {}, "cut short"),
        (CSV, {"encoding": "utf-9"}, "no encoding"),
        ("é,y\n".encode("cp1252"), {"encoding": "utf-8"}, "not all in utf-8"),
        (CSV, {"separator": "::"}, "one character"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 40 else "",
)
def test_bad_files_are_refused_with_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("limit", "most", "content"),
    [
        ("MOST_ROWS", 5, CSV + text(ROWS) * 20),
        ("MOST_ROWS", 5, pd.DataFrame(COLUMNS)),
        ("MOST_COLUMNS", 3, CSV),
        ("MOST_COLUMNS", 3, xlsx(TABLE)),
        ("MOST_BYTES", 100, CSV),
        ("MOST_LINE", 10, CSV),
        ("MOST_UNPACKED", 1000, xlsx(TABLE)),
        ("MOST_SHEET", 35, xlsx(TABLE)),
        ("MOST_SHEET", 35, ods(TABLE)),
    ],
    ids=lambda each: type(each).__name__,
)
def test_limits(read, monkeypatch, limit, most, content):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(InputError, match=f"the limit is {most:,} "):
        read(content)


@pytest.mark.parametrize("way", ["commas", "xlsx"])
def test_a_small_table_is_read_from_standard_input_without_pandas(way):
    script = (
        "import sys; from reportgen.table import *; from reportgen.options import *;"
        "print(len(read_table('-', TableOptions()).data), 'pandas' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=as_bytes(SAVED[way]), stdout=-1)
    assert done.stdout.split() == [b"8", b"False"]


@pytest.mark.parametrize(
    ("content", "header", "rows"),
    [
        ("学号,姓名\n007,张三\n008, 李四\n", ["学号", "姓名"], [["007", "张三"], ["008", "李四"]]),
        ("Name\nAnn Lee\nBo Ray\n", ["Name"], [["Ann Lee"], ["Bo Ray"]]),
        ("Ann Lee\nBo Ray\nCy Day\n", ["A1"], [["Ann Lee"], ["Bo Ray"], ["Cy Day"]]),
        ("001 张三\n002 李四\n", ["A1", "A2"], [["001", "张三"], ["002", "李四"]]),
        ("Ann\n", ["A1"], [["Ann"]]),
        (xlsx([["Class 3"], ["ID", "Name"], [2024001, "NA"]]), ["ID", "Name"], [["2024001", "NA"]]),
        (xlsx([["三班名单"], [], ["姓名"], ["张三"], ["李四"]]), ["姓名"], [["张三"], ["李四"]]),
    ],
    ids=range(7),
)
def test_rosters_stay_text(save, content, header, rows):
    assert read_rows(save(content)) == (header, rows)


LONG = [["id", *HEADER[:3], "cost", "code", "play"]] + [
    [at, outlook, temp + at / 64, windy, f"{at % 7}k", f"{at % 3:03}", play]
    for at, (outlook, temp, windy, play) in enumerate(ROWS * 60, 1)
]


def changed(row, at, cell):
    return [[*r[:at], cell, *r[at + 1 :]] if r[0] == row else r for r in LONG]


@pytest.mark.parametrize(
    "content",
    [
        text(LONG),
        text(LONG).replace("\n", "\r\n").encode("utf-8-sig"),
        text(LONG).replace("\n", "\r"),
        text(LONG).replace("\n", "\n\n"),
        text(LONG).replace("\n", ",\n"),
        text(LONG).replace(",", "，"),
        text(LONG).replace(",", " , "),
        text(LONG, " "),
        text(LONG, "\t").encode("utf-16"),
        text(LONG, ";").replace(".", ","),
        text(LONG[1:]),
        text(LONG) + "\n\n",
        text(LONG).replace("calm", "TRUE").replace("light wind", "FALSE"),
        f"A title\n\n{text(LONG)}\nSource: a book\n\n",
        text(LONG) + ",,,,,,\n" * 50,
        text([*LONG[:400], [], *LONG[400:]]),
        *(text(changed(400, 2, cell)) for cell in ("?", "NA", "-", "oops", "inf", "1,200", "True")),
        text(changed(400, 1, "two\nlines")),
        text(changed(480, 1, "two\nlines")),
        text(changed(400, 1, "RAIN")),
        text(changed(400, 6, "")),
        text([*LONG[:400], LONG[400][1:], *LONG[401:]]),
        text([*LONG[:400], [*LONG[400], "more"], *LONG[401:]]),
        text([*LONG[:400], LONG[0], *LONG[400:]]),
        text(LONG)[:-9],
    ],
    ids=lambda _: "",
)
def test_pandas_reads_a_long_body_as_the_csv_module_does(save, monkeypatch, content):
    path = save(content)

    def outcome():
        try:
            table = read_table(path, TableOptions())
        except InputError as error:
            return str(error)
        return columns(table.data), list(map(str, table.data.labels)), table.ignored

    slowly = outcome()
    monkeypatch.setattr(delimited, "LONG", 10_000)
    assert outcome() == slowly


def is_table_or_refused(path, content):
    path.write_bytes(content)
    try:
        data = read_table(path, TableOptions()).data
    except InputError:
        return
    assert len(data) and data.target.known.all()
    assert all(len(each.cells) == len(data) for each in data.attributes)


@given(st.binary(max_size=200))
def test_any_bytes_give_a_table_or_our_error(tmp_path, content):
    is_table_or_refused(tmp_path / "any", content)


@given(st.randoms(use_true_random=True))
def test_damaged_files_give_a_table_or_our_error(tmp_path, random):
    pieces = [*"\n\n,,;\t |\"-?0.%{}'\0é", "", "NA", "1e999", "1/2/03", "total", "---", "count"]
    for way in random.sample(list(SAVED), 5):
        content = bytearray(as_bytes(SAVED[way]))
        for _ in range(random.randint(1, 8)):
            at = random.randrange(len(content) + 1)
            content[at : at + random.choice([0, 1, 5, 40])] = random.choice(pieces).encode()
        is_table_or_refused(tmp_path / "any", content)
