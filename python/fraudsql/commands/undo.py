"""Withdraw a scored batch or a feedback file, by the name that was printed when it was stored.

examples:
  fraudsql undo 3f9a0c51d2e7
"""

import argparse

from fraudsql import store
from fraudsql.paths import StrPath


def undo(batch: str, *, db: StrPath | None = None) -> None:
    """Withdraws a scored batch or a feedback file, by its name."""
    with store.opened(db, writable=True) as macros, store.committing(macros):
        macros.withdraw(batch)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("batch", metavar="BATCH", help="as in `decisions` or `feedback`")


def run(options: argparse.Namespace) -> None:
    undo(options.batch, db=options.db)
