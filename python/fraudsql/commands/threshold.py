"""Save a copy of a version with another threshold, without refitting, and score with it.

examples:
  fraudsql threshold 0.25
  fraudsql threshold 45 --detector gaussian --version 2
"""

import argparse

from fraudsql import database, saved


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("threshold", type=float, help="a row with a higher score is flagged")
    saved.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    with database.connect(options.db) as connection:
        model = saved.load(connection, options.detector, options.version)
    from fraudsql.project import Project

    Project(options.db, tell=print).operation(
        "set_threshold", threshold=options.threshold, detector=model.detector, version=model.version
    )
