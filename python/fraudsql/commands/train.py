"""Fit and judge the detectors, save them as a new version, and print the leaderboard.

examples:
  fraudsql train                       the bundled ULB set
  fraudsql train history.csv --detector boosting --detector logistic
  fraudsql train history.csv --labels chargebacks.csv --only-frauds-labelled --refit

detectors:
  gaussian, gaussian_tails, mahalanobis, isolation_forest, logistic, logistic_undersampled,
  logistic_weighted, logistic_smote, forest_smote, forest_smote_trimmed, boosting, neural, blend
  A labelled table of your own gets gaussian, logistic, boosting, neural and blend by default.
"""

import argparse

from fraudsql import database, settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        metavar="FILE",
        help="CSV, gzip, Parquet, xlsx, a quoted glob, or a table in the database",
    )
    parser.add_argument(
        "--refit", action="store_true", help="judge as usual, then fit on all labelled rows"
    )
    parser.add_argument(
        "--backtest",
        action="store_true",
        help="also replay the latest weeks; any --backtest-... flag implies it",
    )
    groups = ("columns", "labels", "training", "policy", "operations", "backtest", "reading")
    settings.add_flags(parser, *groups)


def run(options: argparse.Namespace) -> None:
    chosen = settings.given(options)
    database.check_can_build(options.db)
    backtest = options.backtest or not chosen.keys().isdisjoint(settings.names_in("backtest"))
    from fraudsql.training import train

    print(train(options.db, chosen, backtest=backtest, refit=options.refit))
