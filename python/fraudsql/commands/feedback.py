"""Record verdicts and chargebacks, for the history, the queue and the next training.

examples:
  fraudsql feedback verdicts.csv                  an id column, and is_fraud or verdict
  fraudsql feedback chargebacks.csv --label none  every listed id is a fraud
"""

import argparse

from fraudsql import database, settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("feedback", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a glob")
    parser.add_argument("--id", metavar="COLUMN", help="default: training's, or transaction_id")
    parser.add_argument(
        "--label", metavar="COLUMN", help="the verdicts; `none` makes every row a fraud"
    )
    parser.add_argument("--fraud-value", metavar="VALUE", help="the verdict that means fraud")
    settings.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    chosen = settings.given(options)
    with database.connect(options.db) as connection:
        database.require_table(connection, "transactions")
    from fraudsql.project import Project

    Project(options.db, chosen, tell=print).dbt("run", "--select", "feedback")
