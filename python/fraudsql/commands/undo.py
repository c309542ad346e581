"""Withdraw a scored batch or a feedback file, by the name that was printed when it was stored.

examples:
  fraudsql undo 3f9a0c51d2e7
"""

import argparse

from fraudsql import store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("batch", metavar="BATCH", help="as in `decisions` or `feedback`")


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db, writable=True) as macros, store.committing(macros):
        macros.withdraw(options.batch)
