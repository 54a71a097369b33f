"""Gives a field its type: each distinct text is read once, and the rows follow by their codes."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.options.table import TableOptions
from reportgen.table import dates, kinds, marks
from reportgen.table.cells import HEAD, Figures, Words, clean, code_type, fold
from reportgen.table.dataset import MISSING, Categorical, Column, NumberStyle, Numeric
from reportgen.table.grid import Field, excerpt
from reportgen.table.headings import says
from reportgen.table.notes import Notes, some
from reportgen.table.numbers import number_of, spelled
from reportgen.table.quantities import Convention, read_dates, read_numbers
from reportgen.table.spellings import case_matters, spellings


@dataclass(frozen=True)
class Typist:
    """Types the columns of one table, and notes what it decides."""

    options: TableOptions
    convention: Convention
    notes: Notes = field(default_factory=Notes)

    def attribute(self, field: Field) -> Column:
        column = self._guess(field)
        if field.kind or isinstance(column, Categorical) or column.style != NumberStyle():
            return column
        if kinds.is_zero_or_one(column.cells):
            self.notes.add("zero_one", field.name)
            return self._classes(field, column)
        return column

    def target(self, field: Field, rows: float) -> Column:
        column = self._guess(field)
        if field.kind or isinstance(column, Categorical):
            return column
        if isinstance(column.style, dates.DateStyle):
            return self.categorical(field)
        if column.style != NumberStyle() or not kinds.are_classes(column.cells, rows):
            return column
        if not kinds.is_zero_or_one(column.cells):
            self.notes.add("numbered_classes", field.name)
        return self._classes(field, column)

    def like(self, field: Field, model: Column) -> Column:
        """The field typed as a column of the training table was."""
        if isinstance(model, Numeric):
            return replace(self.numeric(field, model), name=model.name, style=model.style)
        return replace(self.categorical(replace(field, values=model.values)), name=model.name)

    def _guess(self, field: Field) -> Column:
        if field.kind == "categorical":
            return self.categorical(field)
        field = _with_compact_dates(field)
        if field.kind == "numeric" or isinstance(field.cells, Figures):
            return self.numeric(field)
        texts = [text for text in field.cells.texts if not self._is_mark(text)]
        if not any(spelled(text) or dates.readings(text) for text in texts[:HEAD]):
            return self.categorical(field)
        counts = dict(zip(field.cells.texts, field.cells.counts, strict=True))
        # Among a few small numbers, “none” is more likely a step of the scale than a gap.
        nones = [text for text in counts if fold(text) == "none" and not self._is_named(text)]
        counts = {text: counts[text] for text in texts + nones}
        numbers = kinds.numbers_among(counts)
        if kinds.holds_codes(texts):
            self.notes.add("codes", field.name)
        elif kinds.holds_numbers(counts, numbers) or kinds.holds_dates(texts):
            return self.numeric(field)
        elif words := kinds.odd_words(counts, numbers):
            self.notes.add("mixed", field.name, word=excerpt(words[0]))
        return self.categorical(field)

    def numeric(self, field: Field, model: Numeric | None = None) -> Numeric:
        field = _with_compact_dates(field)
        cells, style = field.cells, NumberStyle()
        if isinstance(model and model.style, dates.DateStyle):
            cells = cells.words
        if isinstance(cells, Figures):
            numbers, gaps = np.ascontiguousarray(cells.numbers, float), cells.marks
            if cells.decimal == "comma":
                self.notes.add("decimal_comma", field.name)
        else:
            gaps = tuple(filter(self._is_mark, cells.texts))
            texts = [text for text in cells.texts if text not in gaps]
            if isinstance(model.style, dates.DateStyle) if model else kinds.holds_dates(texts):
                values, style = read_dates(field, texts, self.convention, self.notes)
            else:
                values, style = read_numbers(field, texts, self.convention, self.notes, model)
            numbers = np.array([values.get(text, np.nan) for text in cells.texts]).take(cells.codes)
        self._note_missing(field, gaps)
        for mark in self.options.missing:
            if (number := number_of(mark)) is not None:
                numbers = np.where(numbers == number, np.nan, numbers)
        if (infinite := np.isinf(numbers)).any():
            raise field.fault(
                infinite, "which is infinite. Correct it, or write ? if it is unknown."
            )
        if model and model.style.exponent < 0 and not style.suffix:
            beyond = numbers > np.nanmax(model.cells, initial=1)
            if beyond.any():
                raise field.fault(
                    beyond, f"but the table has it in {model.style.suffix.strip()}. Add the sign."
                )
        return Numeric(field.name, numbers, style)

    def categorical(self, field: Field) -> Categorical:
        cells = _with_compact_dates(field).cells.words
        gaps = self._gaps(field, cells.texts)
        texts = [text for text in cells.texts if text not in gaps]
        for text in filter(marks.is_error, texts):
            if text not in self.options.not_missing:
                raise field.fault(
                    text, f"a formula's error. Correct it, or say --missing “{text}”."
                )
        names = self._values(field, cells, texts)
        values = tuple(dict.fromkeys([*field.values, *(names[text] for text in texts)]))
        index = {value: at for at, value in enumerate(values)}
        codes = [index[names[text]] if text in names else MISSING for text in cells.texts]
        lookup = np.array(codes, code_type(len(values)))
        same = lookup.dtype == cells.codes.dtype and codes == list(range(len(codes)))
        return Categorical(field.name, cells.codes if same else lookup.take(cells.codes), values)

    def _classes(self, field: Field, column: Numeric) -> Categorical:
        """A category for each whole number, so that 1, 1.0 and 1e0 are one."""
        small = column.known.all() and np.abs(column.cells).max() < 2**31
        cells = Figures(column.cells.astype(np.int32) if small else column.cells)
        return self.categorical(replace(field, cells=cells))

    def _values(self, field: Field, cells: Words, texts: Sequence[str]) -> Mapping[str, str]:
        """The value that each text spells."""
        same = {text: text for text in texts}
        if self.options.exact_spelling or set(texts) <= set(field.values):
            return same
        if all(map(dates.readings, texts)) and not _undated(field.values):
            days, style = read_dates(field, texts, self.convention, Notes())
            return {text: style.write(day) for text, day in days.items()}
        if case_matters(texts):
            self.notes.add("case", field.name)
        names = spellings(Counter(texts), field.values)
        if all(names[text] == text for text in texts):
            return same
        counts = dict(zip(cells.texts, cells.counts, strict=True))
        names = spellings({text: counts[text] for text in texts}, field.values)
        merged = some(f"{text} → {names[text]}" for text in texts if names[text] != text)
        self.notes.add("spellings", field.name, merged=merged)
        return {text: names[text] for text in texts}

    def _gaps(self, field: Field, texts: Collection[str]) -> set[str]:
        """Which of a column's categories are missing marks."""
        kept = {*field.values, *self.options.not_missing} - {""}
        gaps = {
            text
            for text in texts
            if self._is_named(text) or (text not in kept and marks.is_always_mark(text))
        }
        doubtful = [text for text in texts if marks.is_doubtful(text)]
        others = [
            text for text in field.values or texts if text not in gaps and text not in doubtful
        ]
        for text in doubtful:
            if text in kept or text in gaps:
                continue
            if marks.is_value(text, others):
                self.notes.add("value", field.name, mark=text)
            else:
                gaps.add(text)
        self._note_missing(field, [text for text in texts if text in gaps])
        return gaps

    def _note_missing(self, field: Field, gaps: Sequence[str]) -> None:
        for text in gaps:
            if text not in marks.UNSAID and not self._is_named(text):
                self.notes.add("missing", field.name, mark=text)

    def _is_named(self, text: str) -> bool:
        """Whether --missing names it."""
        return any(
            text == clean(mark) or number_of(text) == number_of(mark) is not None
            for mark in self.options.missing
        )

    def _is_mark(self, text: str) -> bool:
        kept = text and text in self.options.not_missing
        return self._is_named(text) or (marks.is_mark(text) and not kept)


def _undated(values: Sequence[str]) -> bool:
    """Whether these fixed values are anything but dates in the reader's own spelling."""
    return not all(re.fullmatch(r"\d{4}-\d\d-\d\d( [\d:.]+)?", value) for value in values)


def _with_compact_dates(field: Field) -> Field:
    """20240305 is a date under a heading that says so."""
    if not says(field.heading, "date"):
        return field
    compact = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)")
    head = field.cells.take(slice(HEAD)).words.texts
    if not any(head) or not all(compact.fullmatch(text) or marks.is_mark(text) for text in head):
        return field
    cells = field.cells.words
    texts = [compact.sub(r"\1-\2-\3", text) for text in cells.texts]
    return replace(field, cells=Words.coded(cells.codes, texts))
