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
from typing import TYPE_CHECKING, Any

from fraudsql import database, settings
from fraudsql.commands import keywords
from fraudsql.frames import Data
from fraudsql.paths import StrPath, database_path

if TYPE_CHECKING:
    import pandas as pd

GROUPS = ("columns", "labels", "training", "policy", "operations", "backtest", "reading")


def train(
    data: Data | None = None,
    *,
    db: StrPath | None = None,
    refit: bool = False,
    backtest: bool = False,
    **chosen: Any,
) -> pd.DataFrame:
    """Fits and judges the detectors, saves them as a new version, and returns the leaderboard.

    `data` is a file, a table, or the name of a table in the database; by default, the bundled set.
    `chosen` are settings, such as `detectors=["boosting"]`, or a `config` file.
    `refit` then fits on all labelled rows, and `backtest` also replays the latest weeks.
    """
    path = database_path(db)
    with settings.given(chosen, GROUPS, path, source=data) as given:
        database.check_can_build(path)
        backtest = backtest or not given.keys().isdisjoint(settings.names_in("backtest"))
        from fraudsql import training

        summary, leaderboard = training.train(path, given, backtest=backtest, refit=refit)
    print(summary)
    return leaderboard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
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
    settings.add_flags(parser, *GROUPS)


def run(options: argparse.Namespace) -> None:
    train(**keywords(options))
