"""Weka's ARFF, with the types and the order of values that it declares."""

import re

import numpy as np

from reportgen.errors import InputError
from reportgen.table import limits
from reportgen.table.cells import Cells, Figures, Words, clean
from reportgen.table.grid import Field, Grid

_NAME = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s{]++)"""
_ATTRIBUTE = re.compile(rf"(?im)^ *@attribute +({_NAME}) *(.*)")
_VALUE = r"""(?>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s,{}]*)"""
_VALUES = re.compile(rf"\{{ *+{_VALUE}(?: *+, *+{_VALUE})*+ *+\}}")
_RELATION = re.compile(r"(?im)^ *@relation .*")
_DATA = re.compile(r"(?im)^ *@data\b.*")
_TOKEN = re.compile(r"""%.*|(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|[^\s,%])++""")


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:\s++|%.*+)*+@relation\s", text))


def read_arff(text: str, source: str) -> Grid:
    import arff

    head, *body = _DATA.split(_RELATION.sub("@relation r", text.replace("\t", " "), 1), 1)
    lines = _ATTRIBUTE.sub(_declaration, head + "@data" * len(body)).split("\n")
    lines += map(_row, "".join(body).split("\n")[1:])
    try:
        parsed = arff.loads(lines)
    except arff.ArffException as error:
        cause = error.message.replace("%d", str(error.line)).replace("%%", "%")
        raise InputError(f"{source} is not valid ARFF: {cause}") from error
    except (ValueError, IndexError, NameError) as error:  # from a bad escape or sparse row
        raise InputError(f"{source} is not valid ARFF: {error}") from error
    limits.hold(source, len(parsed["attributes"]), limits.MOST_COLUMNS, "columns")
    numbers, fields = np.arange(1, len(parsed["data"]) + 1), []
    for at, (name, declared) in enumerate(parsed["attributes"]):
        values = [row[at] for row in parsed["data"]]
        cells: Cells = (
            Figures(np.array(values, float)) if declared == "NUMERIC" else Words.of(values)
        )
        nominal = declared if isinstance(declared, list) else ()
        fields.append(
            Field(
                clean(name),
                cells,
                numbers,
                f"data row {{}} of {source}",
                "numeric" if declared == "NUMERIC" else "categorical" if nominal else None,
                tuple(dict.fromkeys(clean(each) for each in nominal if each and clean(each))),
            )
        )
    return Grid(source, tuple(fields))


def _row(line: str) -> str:
    """The row as the parser wants it. Weka also allows spaces, a last comma and a comment."""
    if not re.search(r"[ %]|,$", line) or re.search(r"^ *\{|, *,", line):
        return line
    return ",".join(each for each in _TOKEN.findall(line) if not each.startswith("%"))


def _declaration(found: re.Match[str]) -> str:
    """The line in the forms that the parser knows: it has no dates, ranges or comments there."""
    name, declared = found.groups()
    if values := _VALUES.match(declared):
        return f"@attribute {name} {values[0]}"
    if re.match(r"(?i)(numeric|real|integer)\b", declared):
        return f"@attribute {name} numeric"
    known = re.match(r"(?i)(string|date)\b", declared)
    return f"@attribute {name} {'string' if known else 'unreadable'}"
