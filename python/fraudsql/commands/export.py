"""Print a saved model as one SELECT that needs only the rows to score and their history.

examples:
  fraudsql export --table new_transactions > score.sql
  fraudsql export --engine spark --table payments.today --history fraudsql.history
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
    parser.add_argument(
        "--history",
        default="history",
        metavar="NAME",
        help="the table of earlier transactions, for history features (default: %(default)s)",
    )
    saved.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    with database.connect(options.db) as connection:
        model = saved.load(connection, options.detector, options.version, options.engine)
    print(f"-- fraudsql: {model.detector}, version {model.version}, for {options.engine}")
    if model.reads_history:
        print("-- The history needs the columns time_seconds, amount, card, merchant and is_fraud.")
    mark = QUOTES[options.engine]
    print(model.reading_from(_quoted(options.table, mark), _quoted(options.history, mark)))


def _quoted(table: str, mark: str) -> str:
    return ".".join(mark + part.replace(mark, mark * 2) + mark for part in table.split("."))
