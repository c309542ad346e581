"""Opening the DuckDB file, with plain messages for what can go wrong."""

import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import yaml
from jinja2 import Template

from fraudsql.errors import InputError
from fraudsql.paths import DIRECTORY
from fraudsql.printing import tell
from fraudsql.sql import literal

#: A command waits this many times longer for another command, as a finished training always does.
LONG_WAIT = 30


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
    """Waits for a file that is held, `patience` times as long as usual."""
    _check_is_database(path)
    mode = "read_write" if writable else "read_only"
    start, told = time.monotonic(), None
    while True:
        try:
            connection.execute(f"attach {literal(str(path))} as {name} ({mode})")
            return
        except duckdb.Error as error:
            if not re.search("Could not set lock|Unique file handle conflict", str(error)):
                raise InputError(f"can't open {path} as a DuckDB database: {error}") from None
            holder, is_command = _holder(str(error))
        # Another command ends by itself. A shell may stay open all day.
        patience = max(patience, LONG_WAIT if is_command else 1)
        seconds = patience * float(os.environ.get("FRAUDSQL_WAIT_SECONDS", "20"))
        if time.monotonic() - start >= seconds:
            raise InputError(
                f"the database {path} is held open by {holder}. Close it or let it end, and try"
                " again. FRAUDSQL_WAIT_SECONDS sets how long to wait."
            )
        if holder != told:
            tell(f"Waiting up to {seconds:g} seconds for {holder} to close {path}")
            told = holder
        time.sleep(0.05)


def _holder(message: str) -> tuple[str, bool]:
    """Who holds a file, by DuckDB's message, and whether that is a command of fraudsql."""
    if "Unique file handle conflict" in message:
        return "another connection or thread of this process", False
    if not (held := re.search(r"held in (.*) \(PID (\d+)\)", message)):
        return "another process", False
    words = [Path(held[1]).name]
    with suppress(OSError):
        words = os.fsdecode(Path("/proc", held[2], "cmdline").read_bytes()).split("\0")
    # Only the program and its verb are shown: an argument may be a card number or a secret.
    names = " ".join(Path(word).name for word in words[:4])
    known = re.search(r"(?:^| )((fraudsql|dbt) [a-z-]+)(?: |$)", names)
    program = known[1] if known else Path(held[1]).name
    return f"process {held[2]} ({program})", program.startswith("fraudsql ")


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
