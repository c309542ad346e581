"""Print a saved model as one SELECT that needs only the rows to score and their history.

examples:
  fraudsql export --table new_transactions > score.sql
  fraudsql export --engine spark --table payments.today --history fraudsql.history
  fraudsql export --engine postgres --function | psql
"""

import argparse

from fraudsql import flags, store, templates
from fraudsql.commands import keywords
from fraudsql.errors import InputError
from fraudsql.paths import StrPath


def export(
    *,
    db: StrPath | None = None,
    engine: str = "duckdb",
    table: str = "new_transactions",
    history: str = "history",
    detector: str | None = None,
    version: int | None = None,
    function: bool = False,
) -> str:
    """A saved model as one SELECT for the engine, over the tables `table` and `history`.

    With `function`, a script for psql that installs the model and its history in PostgreSQL.
    """
    if function and engine != "postgres":
        raise InputError("--function is for PostgreSQL. Add --engine postgres.")
    written_for = "duckdb" if engine == "postgres" else engine
    with store.opened(db) as macros:
        macros.dialect(written_for)
        model = macros.saved_model(detector, version)
        table, history = (
            ".".join(macros.quote(part, written_for) for part in name.split("."))
            for name in (table, history)
        )
        if engine == "postgres":
            from fraudsql import postgres  # SQLGlot takes a while to import.

            query = postgres.exported(
                macros.connection, model, None if function else (table, history)
            )
        else:
            query = macros.scoring_select(model, table, history, engine)
        needed = ", ".join(macros.needed_history(model))
    lines = [f"-- fraudsql: {model['detector']}, version {model['version']}, for {engine}"]
    if model["reads_history"] and not function:
        lines.append(f"-- The history needs the columns {needed}.")
    return "\n".join([*lines, query])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    engines = [*templates.pure_macro("engines")(), "postgres"]
    parser.add_argument("--engine", choices=engines, default="duckdb")
    parser.add_argument(
        "--function",
        action="store_true",
        help="for postgres: a script that installs fraudsql_score(), which decides on one payment",
    )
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
    flags.add_model_flags(parser)


def run(options: argparse.Namespace) -> None:
    print(export(**keywords(options)))
