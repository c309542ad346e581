"""Save a copy of a version with other thresholds, without refitting, and score with it.

examples:
  fraudsql threshold 0.25
  fraudsql threshold --alerts-per-day 50 --block-precision 0.95
  fraudsql threshold 45 --detector gaussian --version 2
"""

import argparse

from fraudsql import flags, settings, store
from fraudsql.commands import keywords
from fraudsql.paths import StrPath


def threshold(
    value: float | None = None,
    *,
    db: StrPath | None = None,
    detector: str | None = None,
    version: int | None = None,
    **policy: float | str | None,
) -> int:
    """Saves a copy of a version with other thresholds, which scores from now on.

    Give a `value`, or settings of the policy: `alerts_per_day`, `min_precision`, `review_cost`,
    `block_precision` and the others that `train` takes. `"none"` takes one back.
    Returns the new version's number.
    """
    with (
        settings.given(policy, ["policy"]) as given,
        store.opened(db, writable=True) as macros,
        store.committing(macros),
    ):
        return int(macros.change_threshold(value, detector, version, given))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "value",
        type=float,
        nargs="?",
        metavar="THRESHOLD",
        help="a row with a higher score is flagged",
    )
    flags.add_model_flags(parser)
    flags.add_flags(parser, "policy")


def run(options: argparse.Namespace) -> None:
    threshold(**keywords(options))
