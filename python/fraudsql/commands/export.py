"""Print a saved model as one SELECT that needs only the rows to score and their history.

examples:
  fraudsql export --table new_transactions > score.sql
  fraudsql export --engine spark --table payments.today --history fraudsql.history
"""

import argparse

from fraudsql import store, templates
from fraudsql.commands import keywords
from fraudsql.paths import StrPath


def export(
    *,
    db: StrPath | None = None,
    engine: str = "duckdb",
    table: str = "new_transactions",
    history: str = "history",
    detector: str | None = None,
    version: int | None = None,
) -> str:
    """A saved model as one SELECT for the engine, over the tables `table` and `history`."""
    with store.opened(db) as macros:
        macros.dialect(engine)
        model = macros.saved_model(detector, version)
        table, history = (
            ".".join(macros.quote(part, engine) for part in name.split("."))
            for name in (table, history)
        )
        query = macros.scoring_select(model, table, history, engine)
        needed = ", ".join(macros.needed_history(model))
    lines = [f"-- fraudsql: {model['detector']}, version {model['version']}, for {engine}"]
    if model["reads_history"]:
        lines.append(f"-- The history needs the columns {needed}.")
    return "\n".join([*lines, query])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", choices=templates.pure_macro("engines")(), default="duckdb")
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
    store.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    print(export(**keywords(options)))
