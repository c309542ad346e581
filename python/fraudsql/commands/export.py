"""Print a saved model as one SELECT that needs only the rows to score and their history.

examples:
  fraudsql export --table new_transactions > score.sql
  fraudsql export --engine spark --table payments.today --history fraudsql.history
"""

import argparse

from fraudsql import store, templates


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
    with store.opened(options.db) as macros:
        model = macros.saved_model(options.detector, options.version)
        table, history = (
            ".".join(macros.quote(part, options.engine) for part in name.split("."))
            for name in (options.table, options.history)
        )
        query = macros.scoring_select(model, table, history, options.engine)
    print(f"-- fraudsql: {model['detector']}, version {model['version']}, for {options.engine}")
    if model["reads_history"]:
        currency = any(column["role"] == "currency" for column in model["source_columns"])
        facts = "time_seconds, amount, card, merchant" + ", currency" * currency
        print(f"-- The history needs the columns {facts} and is_fraud.")
    print(query)
