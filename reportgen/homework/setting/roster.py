"""Who is in the class, and what their files are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path

from reportgen.errors import InputError
from reportgen.options import TableOptions
from reportgen.table import read_rows

MOST_STUDENTS = 2000
_LONGEST_STEM = 40
# A heading is looked for in this order: a student number comes before a mere counter.
_IDS = (
    r"student(id|no|number)|sis(user)?id|idnumber|matric.*|学号|學號|学籍号|考号",
    r"s?id|roll(no|number)?|uid|userid|username|login|netid|编号",
    r"no|number|序号",
)
_NAME = r"(student|full)?name|student|(学生)?(姓名|名字)|学生"
_NAME_PART = r"(first|given|last|family|sur|fore)name"
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # devices, on Windows


def numbered(count: int) -> dict[str, str]:
    """IDs of one width whatever the count, so that a larger class keeps them."""
    _check_size(count)
    return {f"{number:03}": "" for number in range(1, count + 1)}


def read_roster(path: Path) -> dict[str, str]:
    """Each student's name, by their ID. With no column of IDs, the name is the ID."""
    rows = [row for row in read_rows(path, TableOptions(no_header=True))[1] if any(row)]
    headings = [re.sub(r"[\W_]", "", cell).casefold() for cell in rows[0]] if rows else []

    def named(pattern: str) -> list[int]:
        return [at for at, each in enumerate(headings) if each and re.fullmatch(pattern, each)]

    ids, names = [at for each in _IDS for at in named(each)], named(_NAME)[:1] or named(_NAME_PART)
    if ids or names:
        rows = rows[1:]
    else:
        ids, names = [0], [1] * (len(headings) > 1)
    people = []
    for row in rows:
        name = " ".join(" ".join(row[at] for at in names).split())
        people.append((" ".join(row[ids[0]].split()) if ids else name, name))
    _check_size(len(people))
    for each, times in Counter(each for each, _ in people).items():
        if not each:
            raise InputError(f"{path} has a row with no {'ID' if ids else 'name'}. Fill it in.")
        if times > 1:
            raise InputError(
                f"{path} lists “{each}” {times} times. Give each student an ID of their own, in a "
                "column headed ID."
            )
    return dict(people)


def file_stem(student: str, taken: Collection[str]) -> str:
    """A name that is safe on any disk. `taken` holds the other stems, case-folded."""
    plain = unicodedata.normalize("NFKC", student)
    stem = re.sub(r"[^\w -]+", "_", plain)[:_LONGEST_STEM].strip(" -")
    if stem == student and not _RESERVED.fullmatch(stem) and stem.casefold() not in taken:
        return stem
    return f"{stem or '_'}-{sha256(student.encode()).hexdigest()[:6]}"


def _check_size(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise InputError(f"A class has 1 to {MOST_STUDENTS:,} students, not {count:,}.")
