"""Opening the DuckDB file, with plain messages for what can go wrong."""

import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import yaml
from jinja2 import Template

from fraudsql.errors import InputError
from fraudsql.paths import DIRECTORY
from fraudsql.printing import tell
from fraudsql.sql import literal


@contextmanager
def in_memory() -> Iterator[duckdb.DuckDBPyConnection]:
    """A database that spills to a temporary folder, with the settings of profiles.yml."""
    profiles = yaml.safe_load((DIRECTORY / "profiles.yml").read_text(encoding="utf-8"))
    profile = profiles["fraudsql"]["outputs"]["duckdb"]
    with tempfile.TemporaryDirectory(prefix="fraudsql-") as folder, duckdb.connect() as connection:
        connection.execute(f"set temp_directory = {literal(folder)}")
        for name, value in (profile["config_options"] | profile["settings"]).items():
            text = Template(str(value)).render(env_var=os.environ.get)
            connection.execute(f"set global {name} = {literal(text)}")
        yield connection


def attach(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    name: str,
    *,
    writable: bool = False,
    patience: float = 1,
) -> None:
    """Waits for a file that another process holds, `patience` times as long as usual."""
    _check_is_database(path)
    mode = "read_write" if writable else "read_only"
    deadline = time.monotonic() + patience * float(os.environ.get("FRAUDSQL_WAIT_SECONDS", "20"))
    has_told = False
    while True:
        try:
            connection.execute(f"attach {literal(str(path))} as {name} ({mode})")
            return
        except duckdb.Error as error:
            if "Could not set lock" not in str(error):
                raise InputError(f"can't open {path} as a DuckDB database: {error}") from None
            process = re.search(r"PID (\d+)", str(error))
        holder = f"process {process[1]}" if process else "another process"
        if time.monotonic() >= deadline:
            raise InputError(
                f"the database {path} is held open by {holder}, such as a duckdb shell."
                " Close it and try again."
            )
        if not has_told:
            tell(f"Waiting for {holder} to close {path}")
            has_told = True
        time.sleep(0.05)


def check_can_build(path: Path) -> None:
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise InputError(f"--db must name a file in a folder that exists, not {path}.")
    _check_name(path)


def check_usable(path: Path) -> None:
    """Refuses, before dbt connects, a database that stays locked or that dbt could not name."""
    _check_name(path)
    if path.is_file():
        with duckdb.connect() as connection:
            attach(connection, path, "tried", writable=True)


def _check_name(path: Path) -> None:
    name = path.name.split(".")[0]
    reserved = ("main", "main_store", "temp", "system", "fraudsql_files")
    if re.search(r"['\"]", name) or name.lower() in reserved:
        raise InputError(
            f"dbt can't work with a database called {name}. Give the file another name."
        )
    _check_is_database(path)


def _check_is_database(path: Path) -> None:
    # DuckDB would open a CSV or Parquet file as a database in memory, and a build would vanish.
    if path.suffix.lower() in (".csv", ".tsv", ".gz", ".parquet", ".json", ".xlsx"):
        raise InputError(f"{path} is a data file, not a DuckDB database.")
