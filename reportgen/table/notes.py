"""The reader's decisions, gathered so that one sentence covers all the columns that it fits."""

from collections.abc import Iterable

from reportgen.phrases import Note

_MOST_NAMED = 12


class Notes:
    def __init__(self) -> None:
        self._columns: dict[tuple[str, tuple[tuple[str, object], ...]], dict[str, None]] = {}

    def add(self, key: str, column: str, **fields: object) -> None:
        self._columns.setdefault((key, tuple(fields.items())), {})[column] = None

    def gathered(self) -> list[Note]:
        return [
            Note(f"reading.{key}", {"names": some(names), **dict(fields)})
            for (key, fields), names in self._columns.items()
        ]


def some(names: Iterable[str]) -> tuple[str, ...]:
    listed = tuple(names)
    return listed if len(listed) <= _MOST_NAMED else (*listed[:_MOST_NAMED], "…")
