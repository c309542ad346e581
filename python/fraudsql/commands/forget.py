"""Erase a card's rows, or the rows before a date, from the database for good.

examples:
  fraudsql forget --before 2025-01-01 --dry-run
  fraudsql forget --card 4111111111111111
"""

import argparse
from datetime import date

from fraudsql import database, store, writer
from fraudsql.commands import keywords
from fraudsql.macros import Macros
from fraudsql.paths import StrPath, database_path


def forget(
    *,
    db: StrPath | None = None,
    before: date | str | None = None,
    card: str | int | None = None,
    dry_run: bool = False,
) -> dict[str, int]:
    """Erases rows from the store and the study. Returns how many, by table."""
    day = None if before is None else str(before).removesuffix(" 00:00:00")
    with store.opened(db, writable=not dry_run) as macros:
        with store.committing(macros):
            erased = dict(macros.erase(day, card, dry_run))
        if not dry_run:
            _rewrite(macros, db)
    return erased


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--before", metavar="DATE", help="the first day to keep, as 2026-03-31")
    parser.add_argument("--card", metavar="KEY", help="as in `decisions`; a|b for several columns")
    parser.add_argument("--dry-run", action="store_true", help="only count the rows")


def run(options: argparse.Namespace) -> None:
    forget(**keywords(options))


def _rewrite(macros: Macros, db: StrPath | None) -> None:
    """DuckDB only marks a row as deleted, so a copy of what is left takes the file's place."""
    macros.run("checkpoint saved")
    with writer.replacing(database_path(db)) as copy:
        database.attach(macros.connection, copy, "rewritten", writable=True)
        macros.run("copy from database saved to rewritten; detach rewritten")
