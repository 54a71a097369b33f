"""Reads a table as people save it: file → cells → header → typed columns → Dataset."""

from reportgen.table.further import read_like
from reportgen.table.quantities import parse_number
from reportgen.table.reader import Table, read_rows, read_table, table_of
from reportgen.table.text import read_text

__all__ = ["Table", "parse_number", "read_like", "read_rows", "read_table", "read_text", "table_of"]
