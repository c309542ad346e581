"""Fit and judge the detectors, save them as a new version, and print the leaderboard.

examples:
  fraudsql train                       the bundled ULB set
  fraudsql train history.csv --detector boosting --detector logistic
  fraudsql train history.csv --labels chargebacks.csv --only-frauds-labelled --refit
  fraudsql train --from-store --refit  the stored rows and the feedback

detectors:
  gaussian, gaussian_tails, mahalanobis, isolation_forest, logistic, logistic_undersampled,
  logistic_weighted, logistic_smote, forest_smote, forest_smote_trimmed, boosting, neural, blend
  A labelled table of your own gets gaussian, logistic, boosting, neural and blend by default.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from fraudsql import database, flags, settings, store, writer
from fraudsql.commands import keywords
from fraudsql.errors import InputError
from fraudsql.frames import Data
from fraudsql.paths import StrPath, database_path
from fraudsql.printing import tell

if TYPE_CHECKING:
    import pandas as pd

GROUPS = ("columns", "labels", "training", "policy", "operations", "backtest", "reading")
COMMON = (
    *("label", "labels", "only_frauds_labelled", "labels_as_of", "ignore", "detectors"),
    *("alerts_per_day", "block_precision", "capacity"),
)


def train(
    data: Data | None = None,
    *,
    db: StrPath | None = None,
    refit: bool = False,
    backtest: bool = False,
    from_store: bool = False,
    **chosen: Any,
) -> pd.DataFrame:
    """Fits and judges the detectors, saves them as a new version, and returns the leaderboard.

    `data` is a file, a table, or the name of a table in the database; by default, the bundled set.
    `chosen` are settings, such as `detectors=["boosting"]`, or a `config` file.
    `refit` then fits on all labelled rows, and `backtest` also replays the latest weeks.
    `from_store` replaces `data` with the active version's rows and settings, and the log.
    """
    path = database_path(db)
    with (
        settings.given(chosen, GROUPS, path, source=data) as stated,
        _stored(path, stated) if from_store else nullcontext(stated) as given,
    ):
        database.check_can_build(path)
        backtest = backtest or not given.keys().isdisjoint(settings.names_in("backtest"))
        from fraudsql import training

        summary, leaderboard = training.train(path, given, backtest=backtest, refit=refit)
    print(summary)
    return leaderboard


@contextmanager
def _stored(path: Path, stated: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The settings of a training on the stored rows, which are copied to a temporary file."""
    if "source" in stated:
        raise InputError("--from-store takes the place of a file. Give one or the other.")
    with TemporaryDirectory(prefix="fraudsql-") as folder:
        rows = Path(folder, "stored_rows.parquet")
        with store.opened(path, stated) as macros:
            model = macros.saved_model()
            query = f"{macros.retraining_rows(model)} order by time_seconds, transaction_id"
            total = writer.write(macros.connection, query, rows, [])
            trained = macros.retraining_settings(model)
        if not total:
            raise InputError("the store has no rows to train on. Score some, or train on a file.")
        tell(f"Training on {total:,} stored rows, with the settings of version {model['version']}")
        yield trained | stated | {"source": str(rows)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [FILE] [options]"
    parser.description = (
        f"{parser.description}\n"
        "Most tables need only the first options. `fraudsql inspect FILE` shows what is found."
    )
    parser.add_argument(
        "data",
        nargs="?",
        metavar="FILE",
        help="CSV, gzip, Parquet, xlsx, a quoted glob, or a table in the database",
    )
    flags.add_flags(parser, *GROUPS, common=COMMON)
    parser.add_argument(
        "--from-store",
        action="store_true",
        help="in place of FILE, the active version's rows and the log, with its settings",
    )
    parser.add_argument(
        "--refit", action="store_true", help="judge as usual, then fit on all labelled rows"
    )
    parser.add_argument(
        "--backtest",
        action="store_true",
        help="also replay the latest weeks; any --backtest-... flag implies it",
    )


def run(options: argparse.Namespace) -> None:
    train(**keywords(options))
