"""Turns CSV, Parquet and Excel files into a typed DuckDB view, without changing a value."""

from fraudsql.reader.files import format_of, matching_files
from fraudsql.reader.names import ROW_NUMBER
from fraudsql.reader.options import Kind, ReadOptions
from fraudsql.reader.view import Loaded, load

__all__ = ["ROW_NUMBER", "Kind", "Loaded", "ReadOptions", "format_of", "load", "matching_files"]
