"""Save a copy of a version with another threshold, without refitting, and score with it.

examples:
  fraudsql threshold 0.25
  fraudsql threshold 45 --detector gaussian --version 2
"""

import argparse

from fraudsql import store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("threshold", type=float, help="a row with a higher score is flagged")
    store.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db, writable=True) as macros, store.committing(macros):
        macros.change_threshold(options.threshold, options.detector, options.version)
