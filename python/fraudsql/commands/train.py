"""Fit and judge the detectors, save them as a new version, and print the leaderboard.

examples:
  fraudsql train                       the bundled ULB set
  fraudsql train history.csv --detector boosting --detector logistic
  fraudsql train history.csv --labels chargebacks.csv --only-frauds-labelled --refit

detectors:
  gaussian, gaussian_tails, mahalanobis, isolation_forest, logistic, logistic_undersampled,
  logistic_weighted, logistic_smote, forest_smote, forest_smote_trimmed, boosting, neural, blend
"""

import argparse
from dataclasses import replace

from fraudsql import database, settings
from fraudsql.printing import tell
from fraudsql.summary import summary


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
    settings.add_flags(
        parser, "columns", "labels", "training", "thresholds", "operations", "reading"
    )


def run(options: argparse.Namespace) -> None:
    chosen = settings.given(options)
    database.check_can_build(options.db)
    tell("Starting dbt")
    from fraudsql.project import Project

    project = Project(options.db, chosen, tell=tell, on_model=_show_progress)
    # dbt would save as soon as it could. This way, no later step can fail beside a new version.
    project.dbt("run", "--exclude", "saved_models+")
    if options.refit:
        tell("Fitting again on all labelled rows")
        refit = replace(project, settings={**chosen, "stage": "refit"}, schema="main_refit")
        try:
            refit.dbt("run", "--select", "+thresholds", "saved_models")
        finally:
            with database.connect(options.db, writable=True) as connection:
                connection.execute("drop schema if exists main_refit cascade")
    else:
        project.dbt("run", "--select", "saved_models+")
    with database.connect(options.db) as connection:
        print(summary(connection))


def _show_progress(number: int, total: int, model: str) -> None:
    steps = {
        "stg_columns": "Reading",
        "features": "Making features",
        "detector_scores": "Scoring",
        "metrics": "Judging",
    }
    if model.endswith("_parameters"):
        tell(f"[{number}/{total}] Fitting {model.removesuffix('_parameters')}")
    elif model in steps:
        tell(f"[{number}/{total}] {steps[model]}")
