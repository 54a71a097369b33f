"""Files that other people saved, read with no options."""

import json
from collections import Counter

from reportgen.table.dataset import Numeric
from tests.table.saving import cells


def names(columns):
    return [name if isinstance(name, str) else f"A{name}" for name in columns]


def test_saved_tables(corpus, read):
    cases = json.loads((corpus / "tables/index.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        table = read(corpus / "tables" / case["file"])
        data, prefix = table.data, "" if case["header"] else "A"
        kinds = {each.name: type(each).__name__.lower() for each in data.attributes}
        assert kinds == {prefix + name: kind for name, kind in case["attributes"].items()}
        assert [data.target.name, *table.ignored] == names([case["target"], *case["ignore"]])
        assert Counter(cells(data.target)) == case["class_counts"]
        assert len(data) + len(table.unlabelled or ()) == case["rows"]
        assert "missing_marks" in case or all(each.known.all() for each in data.attributes)


def test_textbook_tables(corpus, read):
    folders = list((corpus / "textbook").glob("*/"))
    assert folders
    for folder in folders:
        case = json.loads((folder / "case.json").read_text(encoding="utf-8"))
        table = read(folder / "data.csv")
        data = table.data
        assert [data.target.name, *table.ignored] == [case["target"], *case["ignore"]]
        assert [e.name for e in data.attributes if isinstance(e, Numeric)] == case["numeric"]
        assert (data.weight and data.weight.name) == case.get("weight")
        assert all(each.known.all() for each in data.attributes) == (not case.get("missing"))
