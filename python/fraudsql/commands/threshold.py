"""Save a copy of a version with another threshold, without refitting, and score with it.

examples:
  fraudsql threshold 0.25
  fraudsql threshold 45 --detector gaussian --version 2
"""

import argparse

from fraudsql import store
from fraudsql.commands import keywords
from fraudsql.paths import StrPath


def threshold(
    value: float,
    *,
    db: StrPath | None = None,
    detector: str | None = None,
    version: int | None = None,
) -> None:
    """Saves a copy of a version with another threshold, which scores from now on."""
    with store.opened(db, writable=True) as macros, store.committing(macros):
        macros.change_threshold(value, detector, version)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("value", type=float, help="a row with a higher score is flagged")
    store.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    threshold(**keywords(options))
