"""Record verdicts and chargebacks, for the history, the queue and the next training.

examples:
  fraudsql feedback verdicts.csv                  an id column, and is_fraud or verdict
  fraudsql feedback chargebacks.csv --label none  every listed id is a fraud
"""

import argparse

from fraudsql import settings, store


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
    with store.opened(options.db, chosen, writable=True, say=print) as macros:
        given = macros.named_relation(chosen["feedback"], "feedback")
        with store.transaction(macros.connection):
            macros.record_feedback(given)
