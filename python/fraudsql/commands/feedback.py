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
    parser.add_argument(
        "--authentic-value",
        "--authentic-values",
        dest="authentic_values",
        action="append",
        metavar="VALUE",
        help="a verdict that means authentic (repeats)",
    )
    parser.add_argument(
        "--accept-changes", action="store_true", help="take ids that look rounded as they are"
    )
    settings.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    chosen = settings.given(options)
    with store.opened(options.db, chosen, writable=True) as macros:
        given = macros.named_relation(chosen["feedback"], "feedback")
        with store.committing(macros):
            macros.record_feedback(given)
