"""Record verdicts and chargebacks, for the history, the queue and the next training.

examples:
  fraudsql feedback verdicts.csv                  an id column, and is_fraud or verdict
  fraudsql feedback chargebacks.csv --label none  every listed id is a fraud
"""

import argparse
from collections.abc import Sequence
from typing import Any

from fraudsql import flags, settings, store
from fraudsql.commands import keywords
from fraudsql.frames import Data
from fraudsql.paths import StrPath, database_path


def feedback(
    data: Data,
    *,
    db: StrPath | None = None,
    id: str | None = None,
    label: str | None = None,
    fraud_value: str | None = None,
    authentic_values: Sequence[str] | None = None,
    reviewer: str | None = None,
    accept_changes: bool = False,
    **reading: Any,
) -> str | None:
    """Records the verdicts in a file or a table. With ids alone, every row is a fraud.

    The columns `reviewer` and `note` are kept; the keyword names the reviewer where they don't.
    Returns the batch's name, for `undo`, or None if no verdict was new.
    """
    with (
        settings.given(
            reading,
            ["reading"],
            database_path(db),
            feedback=data,
            id=id,
            label=label,
            fraud_value=fraud_value,
            authentic_values=authentic_values,
            reviewer=reviewer,
            accept_changes=accept_changes,
        ) as chosen,
        store.opened(db, chosen, writable=True) as macros,
    ):
        given = macros.named_relation(chosen["feedback"], "feedback")
        with store.committing(macros):
            batch: str | None = macros.record_feedback(given)
    return batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a glob")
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
    parser.add_argument("--reviewer", metavar="NAME", help="for rows without a column `reviewer`")
    parser.add_argument(
        "--accept-changes", action="store_true", help="take ids that look rounded as they are"
    )
    flags.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    feedback(**keywords(options))
