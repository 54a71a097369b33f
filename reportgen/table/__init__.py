"""Reads a table as people save it: file → cells → header → typed columns → Dataset."""

from reportgen.table.reader import (
    Table,
    parse_number,
    read_like,
    read_rows,
    read_table,
    read_text,
    table_of,
)

__all__ = ["Table", "parse_number", "read_like", "read_rows", "read_table", "read_text", "table_of"]
