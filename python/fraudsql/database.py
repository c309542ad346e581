"""Opening the DuckDB file, with plain messages for what can go wrong."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from fraudsql.errors import InputError
from fraudsql.sql import literal

# As in profiles.yml, which gives the reasons.
SETTINGS = {"disabled_compression_methods": "alp,alprd,rle", "enable_external_file_cache": "false"}


def connect(path: Path, *, writable: bool = False) -> duckdb.DuckDBPyConnection:
    """A connection to a database that a build has made."""
    _check_is_built(path)
    try:
        return duckdb.connect(str(path), read_only=not writable)
    except duckdb.Error as error:
        raise _refusal(str(path), error) from None


def attach(connection: duckdb.DuckDBPyConnection, path: Path, *, writable: bool = False) -> None:
    """Makes a built database the connection's default, under the name `saved`."""
    _check_is_built(path)
    mode = "read_write" if writable else "read_only"
    try:
        connection.execute(f"attach {literal(str(path))} as saved ({mode}); use saved")
    except duckdb.Error as error:
        advice = " With --no-log, scoring only reads it." if writable else ""
        raise InputError(f"{_refusal(str(path), error)}{advice}") from None


@contextmanager
def scratch() -> Iterator[duckdb.DuckDBPyConnection]:
    """A database in memory, which spills to a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="fraudsql-") as folder:
        limit = os.environ.get("FRAUDSQL_MEMORY_LIMIT", "2.5GB")
        with duckdb.connect(
            config={"temp_directory": folder, "memory_limit": limit, **SETTINGS}
        ) as connection:
            yield connection


def check_can_build(path: Path) -> None:
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise InputError(f"--db must name a file in a folder that exists, not {path}.")
    check_usable(str(path))


def check_usable(path: str) -> None:
    """Refuses a database that is locked, or that dbt could not name in SQL."""
    name = Path(path).name.split(".")[0]
    if re.search(r"['\"]", name) or name.lower() in ("main", "temp", "system", "fraudsql_files"):
        raise InputError(
            f"dbt can't work with a database called {name}. Give the file another name."
        )
    _check_is_database(Path(path))
    if Path(path).is_file():
        try:
            duckdb.connect(path).close()
        except duckdb.IOException as error:
            raise _refusal(path, error) from None


def require_table(connection: duckdb.DuckDBPyConnection, table: str) -> None:
    found = connection.execute(
        "select 1 from information_schema.tables"
        f" where table_schema = current_schema() and table_name = {literal(table)}"
    ).fetchall()
    if not found:
        raise InputError(f"the database has no table {table}. Run `fraudsql train` first.")


def _check_is_built(path: Path) -> None:
    if not path.is_file():
        raise InputError(
            f"there is no database {path}. Run `fraudsql train`, or name it with --db."
        )
    _check_is_database(path)


def _check_is_database(path: Path) -> None:
    # DuckDB would open a CSV or Parquet file as a database in memory, and a build would vanish.
    if path.suffix.lower() in (".csv", ".tsv", ".gz", ".parquet", ".json", ".xlsx"):
        raise InputError(f"{path} is a data file, not a DuckDB database.")


def _refusal(path: str, error: duckdb.Error) -> InputError:
    if "Could not set lock" not in str(error):
        return InputError(f"can't open {path} as a DuckDB database: {error}")
    process = re.search(r"PID (\d+)", str(error))
    holder = f"process {process[1]}" if process else "another process"
    return InputError(
        f"the database {path} is held open by {holder}, such as a duckdb shell."
        " Close it and try again."
    )
