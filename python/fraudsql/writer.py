"""Writes a query's rows to a file: whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.messages import reason
from fraudsql.reader.order import keeping_order
from fraudsql.sql import identifier, literal

FORMATS = {
    ".csv": "format csv, header true, compression none",
    ".csv.gz": "format csv, header true, compression gzip",
    ".parquet": "format parquet",
}
FORMULA_START = r"^(?:[\t\r\n]|\s*[-=+@\x{FF0D}\x{FF1D}\x{FF0B}\x{FF20}])"
SIGNED_NUMBER = r"[+-](?:[0-9]+(?:[.,][0-9]*)?|[.][0-9]+)(?:[eE][+-]?[0-9]+)?"
TEXT_TYPES = ("varchar", "enum", "blob", "union", "variant")


def write(
    connection: DuckDBPyConnection,
    query: str,
    out: Path,
    inputs: Sequence[Path],
    before_it_appears: Callable[[], object] = lambda: None,
) -> int:
    """Writes the rows in the query's order, in the format of the suffix. Returns their number."""
    check_target(out, inputs)
    suffix = _suffix(out)
    if suffix != ".parquet":
        query = _safe_for_spreadsheets(connection, query)
    with replacing(out) as temporary, keeping_order(connection):
        try:
            copy = f"copy ({query}\n) to {literal(str(temporary))} ({FORMATS[suffix]})"
            ((rows,),) = connection.execute(copy).fetchall()
        except duckdb.IOException as error:
            raise InputError(f"{out} was not written: {reason(error)}.") from None
        before_it_appears()
    return int(rows)


def check_target(out: Path, inputs: Sequence[Path]) -> None:
    """Refuses a path that cannot take the output, so that a caller can ask before long work."""
    _check_replaceable(out)
    for path in inputs:
        if os.path.realpath(out) == os.path.realpath(path) or _same_file(out, path):
            raise InputError(f"The output {out} would overwrite the input {path}. Choose another.")


@contextmanager
def replacing(out: Path, *, is_new: bool = False) -> Iterator[Path]:
    """Yields a path, with no file at it yet, that replaces `out` if the block succeeds.

    With `is_new`, a file that another run has put there meanwhile stays.
    """
    _check_replaceable(out)
    target = Path(os.path.realpath(out))
    try:
        # A folder beside the target keeps the rename atomic and catches a writer's side files.
        with TemporaryDirectory(prefix=".fraudsql-", dir=target.parent) as folder:
            temporary = Path(folder, target.name)
            yield temporary
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
            if is_new:
                # Unlike a rename, a link fails if the name is taken. Some file systems have none.
                with suppress(OSError):
                    target.hardlink_to(temporary)
                    return
                if target.exists():
                    raise InputError(f"another run made {out} meanwhile. Run this one again.")
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
    except OSError as error:
        raise InputError(f"{out} was not written: {error.strerror or error}.") from error


def _check_replaceable(out: Path) -> None:
    folder = os.path.dirname(os.path.realpath(out))
    if os.path.isdir(out):
        raise InputError(f"The output {out} is a folder. Name a file in it.")
    if os.path.exists(out) and not os.path.isfile(out):
        raise InputError(f"The output {out} is a pipe or a device. Name an ordinary file.")
    if not os.path.isdir(folder):
        raise InputError(f"The folder of the output {out} does not exist. Create it first.")
    if not os.access(folder, os.W_OK) or (os.path.exists(out) and not os.access(out, os.W_OK)):
        raise InputError(f"There is no permission to write {out}. Choose another path.")


def _same_file(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def _suffix(out: Path) -> str:
    for suffix in FORMATS:
        if out.name.lower().endswith(suffix):
            return suffix
    raise InputError(f"The output {out} must end in one of {', '.join(FORMATS)}.")


def _safe_for_spreadsheets(connection: DuckDBPyConnection, query: str) -> str:
    relation = connection.sql(query)
    names = ", ".join(_defused(literal(name)) for name in relation.columns)
    (headers,) = connection.execute(f"select {names}").fetchall()
    cells = []
    for position, (header, type_) in enumerate(zip(headers, relation.types, strict=True), 1):
        cell = _defused(f"#{position}::varchar") if type_.id in TEXT_TYPES else f"#{position}"
        cells.append(f"{cell} as {identifier(header)}")
    return f"select {', '.join(cells)} from ({query}\n)"


def _defused(text: str) -> str:
    """SQL that puts an apostrophe before text that a spreadsheet would run as a formula."""
    return (
        f"case when regexp_matches({text}, '{FORMULA_START}') "
        f"and not regexp_full_match({text}, '{SIGNED_NUMBER}') then '''' || {text} else {text} end"
    )
