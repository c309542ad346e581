"""Opens a built database for the macros that read and append to its store."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from fraudsql import database
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.paths import StrPath, database_path
from fraudsql.printing import tell


@contextmanager
def opened(
    db: StrPath | None,
    settings: Mapping[str, Any] | None = None,
    *,
    writable: bool = False,
    say: Callable[[str], None] = tell,
) -> Iterator[Macros]:
    """The macros, on a connection whose default database is the file, in today's format."""
    path = database_path(db)
    if not path.is_file():
        raise InputError(
            f"there is no database {path}. Run `fraudsql train`, or name it with --db."
        )
    with database.in_memory() as connection:
        macros = Macros(connection, settings, say)
        use(connection, path, writable=writable)
        if not (macros.is_store_open() or macros.is_format_1(relations(macros))):
            raise InputError(f"nothing is built in {path}. Run `fraudsql train` first.")
        if not (macros.is_store_open() and relations(macros).keys() >= set(macros.live_views())):
            use(connection, path, writable=True)
            with transaction(connection):
                prepare(macros)
            use(connection, path, writable=writable)
        yield macros


def use(connection: DuckDBPyConnection, path: Path, *, writable: bool, patience: float = 1) -> None:
    """Makes the file the connection's default database, in place of any other."""
    connection.execute("use memory; detach database if exists saved")
    database.attach(connection, path, "saved", writable=writable, patience=patience)
    connection.execute("use saved")


def prepare(macros: Macros) -> None:
    """Makes the store, or migrates to it, and the views over it."""
    if not macros.is_store_open():
        macros.create_store()
    macros.create_live_views()


@contextmanager
def transaction(connection: DuckDBPyConnection) -> Iterator[None]:
    """If the block fails, nothing is committed, and closing the connection undoes it all."""
    connection.begin()
    yield
    connection.commit()


@contextmanager
def committing(macros: Macros) -> Iterator[None]:
    """A transaction. What the macros say of it is printed once it is true."""
    said: list[str] = []
    macros.say = said.append
    with transaction(macros.connection):
        yield
    print(*said, sep="\n")


def relations(macros: Macros) -> dict[str, str]:
    return dict(macros.relations_beside(macros.live("dataset")))


def require_whole_study(macros: Macros) -> None:
    if not ("finished_build" in relations(macros) and macros.fetch("from finished_build")):
        raise InputError(
            "the last build did not finish, so its tables may be of two runs."
            " Run `fraudsql train` or `dbt build`."
        )
