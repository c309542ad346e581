"""Keeping rows in order, whatever the connection is set to."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection


@contextmanager
def keeping_order(connection: DuckDBPyConnection) -> Iterator[None]:
    query = "select current_setting('preserve_insertion_order')"
    if connection.execute(query).fetchall()[0][0]:
        yield
        return
    connection.execute("set preserve_insertion_order = true")
    try:
        yield
    finally:
        connection.execute("set preserve_insertion_order = false")
