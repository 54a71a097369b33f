"""Reads a column's numbers or dates under one convention, and refuses to guess between two."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportgen.options.table import TableOptions
from reportgen.table import dates
from reportgen.table.cells import HEAD, Words
from reportgen.table.dataset import NumberStyle, Numeric
from reportgen.table.grid import Field, Grid, excerpt
from reportgen.table.kinds import numbers_among
from reportgen.table.marks import is_mark
from reportgen.table.notes import Notes
from reportgen.table.numbers import Spelled, marks_shown, number_of, spelled


@dataclass(frozen=True)
class Convention:
    """How a table writes numbers and dates, where a column alone leaves a doubt."""

    decimal: str | None = None  # point or comma
    order: str | None = None  # dmy, mdy or ymd
    given: tuple[str | None, str | None] = (None, None)  # the two as options set them
    semicolons: bool = False


def parse_number(text: str) -> float | None:
    """A typed number, or a date with its year first, in the units of a column's cells."""
    if re.match(r"\s*\d{4}[-/年]\d\d?[-/月]\d", text):
        return dates.readings(text).get("ymd")
    return number_of(text)


def convention_of(grid: Grid, options: TableOptions, known: Convention) -> Convention:
    """What the options say, or the table's clear columns agree on, or was `known` before."""
    decimals: set[str] = set()
    orders: set[str] = set()
    for field in grid.fields:
        if not isinstance(field.cells, Words):
            decimals |= {field.cells.decimal} if field.cells.decimal else set()
            continue
        texts = [text for text in field.cells.texts[:HEAD] if not is_mark(text)]
        if all(map(spelled, texts)):
            decimals |= marks_shown(numbers_among(texts).values())
        elif all(map(dates.readings, texts)) and len(fitting := _orders(texts)) == 1:
            orders |= set(fitting)
    return Convention(
        decimals.pop() if len(decimals) == 1 else known.decimal,
        orders.pop() if len(orders) == 1 else known.order,
        (options.decimal, options.dates),
        grid.semicolons,
    )


def read_numbers(
    field: Field, texts: Sequence[str], convention: Convention, notes: Notes, model: Numeric | None
) -> tuple[dict[str, float], NumberStyle]:
    """Each text's number in full units. `model` is the training table's column, if any."""
    numbers = numbers_among(texts)
    for text in texts:
        found = numbers.get(text) or spelled(text)
        if found and (text in numbers or field.kind or (model and found.style == model.style)):
            numbers[text] = found
            continue
        fix = (
            ""
            if model or field.kind
            else f", or --categorical “{field.name}” if these are categories"
        )
        raise field.fault(
            text,
            f"which is not a number. Correct it, or say --missing “{excerpt(text)}” if it marks "
            f"an unknown value{fix}.",
        )
    _refuse_mixed_units(field, numbers, model)
    decimal = _decimal(field, numbers, convention, notes)
    values = {text: getattr(each, decimal) for text, each in numbers.items()}
    for text, value in values.items():
        if value is None:
            raise field.fault(text, f"but its decimal mark is a {decimal}. Write all alike.")
    styles = Counter(each.style for each in numbers.values())
    style = styles.most_common(1)[0][0] if styles else NumberStyle()
    if (
        not model
        and not field.kind
        and (example := next((t for t in texts if numbers[t].style != NumberStyle()), None))
    ):
        notes.add("units", field.name, example=example, number=NumberStyle().write(values[example]))
    return values, style


def _decimal(field: Field, numbers: Mapping[str, Spelled], known: Convention, notes: Notes) -> str:
    if known.given[0]:
        return known.given[0]
    shown = [mark for each in numbers.values() for mark in marks_shown([each])]
    doubtful = [
        text
        for text, each in numbers.items()
        if each.point != each.comma and None not in (each.point, each.comma)
    ]
    if not shown and not doubtful:
        return "point"
    decimal = Counter(shown).most_common(1)[0][0] if shown else known.decimal
    if decimal is None and known.semicolons:
        # Beside 950, the comma of 1,200 parts thousands, and the point of 1.200 may.
        hundreds = any(text.isdigit() and len(text) == 3 for text in numbers)
        if hundreds != ("," in doubtful[0]):
            raise field.fault(
                doubtful[0],
                "where the mark may be a decimal or part the thousands. Say --decimal point or "
                "--decimal comma.",
            )
    if decimal == "comma":
        notes.add("decimal_comma", field.name)
    elif not shown and "," in doubtful[0]:
        notes.add("thousands", field.name, example=doubtful[0])
    return decimal or "point"


def _refuse_mixed_units(
    field: Field, numbers: Mapping[str, Spelled], model: Numeric | None
) -> None:
    trained = model and spelled(model.style.write(1))
    every = {"": trained, **numbers} if trained else numbers
    scales = {each.scale for each in numbers.values()} - {""}
    for trait in ("prefix", "unit"):
        first = ""
        for text, each in every.items():
            # “1 day” and “2 days” have one unit.
            unit = getattr(each, trait).strip().lower().removesuffix("s" * (len(each.unit) > 2))
            first = first or unit
            if unit not in ("", first) or (unit == "m" and scales):
                raise field.fault(text, "in another unit than its other cells. Use one unit.")
    if scales & {"%", "‰"}:
        for text, each in numbers.items():
            if not each.scale and abs(each.either) > 1:
                raise field.fault(text, "without the % that its other cells have. Write all alike.")


def read_dates(
    field: Field, texts: Sequence[str], convention: Convention, notes: Notes
) -> tuple[dict[str, float], NumberStyle]:
    """Each text's days since 1970."""
    readings = {text: dates.readings(text) for text in texts}
    orders = [convention.given[1]] if convention.given[1] else ["dmy", "mdy", "ymd"]
    for text, ways in readings.items():
        if not (orders := [order for order in orders if order in ways]):
            trouble = "in another order than expected" if ways else "which is not a date"
            raise field.fault(text, f"{trouble}. Write dates as 2024-03-25.")
    orders = [convention.order] if convention.order in orders else _likely(orders)
    for text, ways in readings.items():
        if len({ways[order] for order in orders}) > 1:
            raise field.fault(
                text, "which may have the day or the month first. Say --dates dmy or --dates mdy."
            )
    if texts:
        notes.add("dates", field.name)
    return {text: ways[orders[0]] for text, ways in readings.items()}, dates.DateStyle()


def _orders(texts: Sequence[str]) -> list[str]:
    readings = [dates.readings(text) for text in texts]
    return _likely(
        [order for order in ("dmy", "mdy", "ymd") if all(order in each for each in readings)]
    )


def _likely(orders: list[str]) -> list[str]:
    """A year of two digits comes first only where nothing else fits."""
    return [order for order in orders if order != "ymd"] or orders
