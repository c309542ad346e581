"""Print a saved model as one SELECT that needs nothing but the rows to score.

examples:
  fraudsql export --table new_transactions > score.sql
  fraudsql export --engine spark --table payments.today --detector boosting
"""

import argparse

from fraudsql import database, saved

QUOTES = {"duckdb": '"', "spark": "`"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", choices=list(QUOTES), default="duckdb")
    parser.add_argument(
        "--table",
        default="new_transactions",
        metavar="NAME",
        help="the table to score, such as schema.table (default: %(default)s)",
    )
    saved.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    with database.connect(options.db) as connection:
        model = saved.load(connection, options.detector, options.version, options.engine)
    mark = QUOTES[options.engine]
    parts = [mark + part.replace(mark, mark * 2) + mark for part in options.table.split(".")]
    print(f"-- fraudsql: {model.detector}, version {model.version}, for {options.engine}")
    print(model.reading_from(".".join(parts)))
