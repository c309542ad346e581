"""Takes a pandas, Polars or Arrow table where a file is expected."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import duckdb

from fraudsql import database
from fraudsql.errors import InputError
from fraudsql.paths import StrPath
from fraudsql.reader.messages import reason
from fraudsql.reader.order import keeping_order
from fraudsql.sql import literal


class Table(Protocol):
    """A table of pandas, Polars, PyArrow or any other library that speaks Arrow."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


type Data = StrPath | Table


@contextmanager
def as_file(data: Data, called: str = "the table") -> Iterator[str]:
    """A path. A table is copied to Parquet, so that it is read and checked as any file is."""
    if isinstance(data, str | os.PathLike):
        yield os.fspath(data)
        return
    with TemporaryDirectory(prefix="fraudsql-") as folder:
        path = str(Path(folder, "table.parquet"))
        _write(data, path, called)
        try:
            yield path
        except InputError as error:
            error.args = (str(error).replace(path, called),)
            raise


def is_pandas(data: object) -> bool:
    return "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame)


def _write(table: Any, path: str, called: str) -> None:
    if is_pandas(table):
        # An index with a name is a column, such as the id.
        named = [name for name in table.index.names if name is not None and name not in table]
        table = table.reset_index(named) if named else table
        names = [str(name).lower() for name in table.columns]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{called} has two columns called {twice[0]}. Rename one.")
    elif hasattr(table, "__arrow_c_stream__"):
        table = table.__arrow_c_stream__()
    else:
        raise InputError(
            f"{called} must be a path or a pandas, Polars or Arrow table,"
            f" not a {type(table).__name__}."
        )
    with database.in_memory() as connection, keeping_order(connection):
        try:
            # A type guessed from a sample of Python objects could round the others.
            connection.execute(f"set pandas_analyze_sample = {2**62}")
            connection.register("given", table)
            connection.execute(f"copy given to {literal(path)} (format parquet)")
        except (duckdb.InvalidInputException, duckdb.NotImplementedException) as error:
            raise InputError(f"{called} can't be read: {reason(error)}.") from None
