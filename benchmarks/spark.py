"""Spark with two executor processes: what a million more rows cost, from two sizes of a table."""

import argparse
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb
from pyspark.sql import SparkSession

import inputs
from fraudsql.project import Project
from measure import WORK, new_database, report

MASTER = "local-cluster[2,1,3072]"
BOOSTING = {"rounds": 1, "trees_per_round": 2, "depth": 4}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ulb", type=int, nargs="*", default=[1, 4], metavar="COPIES")
    parser.add_argument("--issuer", type=int, nargs="*", default=[1, 5], metavar="COPIES")
    parser.add_argument("--where", default="true", metavar="SQL", help="the issuer's rows to copy")
    sizes = parser.parse_args()

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["FRAUDSQL_SPARK_MASTER"] = MASTER
    with tempfile.TemporaryDirectory() as warehouse:
        options = {
            "spark.master": MASTER,
            "spark.driver.memory": "4g",
            "spark.executor.memory": "3g",
            "spark.sql.warehouse.dir": warehouse,
            "spark.log.level": "ERROR",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
        }
        with SparkSession.builder.config(map=options).getOrCreate() as session:
            if sizes.ulb:
                gaussian(session, sizes.ulb)
            if sizes.issuer:
                history_and_boosting(session, sizes.issuer, sizes.where)


def gaussian(session: SparkSession, sizes: Sequence[int]) -> None:
    project = Project(Path("unused"), {"detectors": ["gaussian"]}, "ulb", "spark")

    # The bundled set goes first, and warms the engine up.
    project.dbt("run", "--select", "+metrics")
    figures = session.sql(
        "select split, alpha, tn, fp, fn, tp, format_number(f2, 6) from ulb.metrics"
        " cross join (select alpha from ulb.f2_by_threshold where is_best)"
        " where split in ('validation', 'test')"
    ).collect()
    headers = ["split", "alpha", "tn", "fp", "fn", "tp", "F2"]
    report(f"The reference split on {MASTER}", headers, figures)

    steps = {"from staging to scores and metrics": ["--select", "+scores +metrics"]}
    growth("The Gaussian study", session, project, [*map(inputs.ulb, sizes)], steps)


def history_and_boosting(session: SparkSession, sizes: Sequence[int], where: str) -> None:
    """DuckDB runs the trial, whose sample is bounded, so that all sizes make the same features."""
    # Spark doesn't read nanoseconds.
    reported = "fraud_reported_at::timestamp as fraud_reported_at"
    files = [
        inputs.made(f"spark_{file.name}", f"select * replace ({reported}) from '{file}'")
        for file in (inputs.issuer(times, where) for times in sizes)
    ]
    settings = {"card": "card_id", "detectors": ["boosting"], "options": {"boosting": BOOSTING}}
    trial = Project(new_database(), {**settings, "source": str(files[0])})
    trial.dbt("run", "--select", "+feature_gains")
    with duckdb.connect(trial.database) as connection:
        connection.table("feature_gains").to_parquet(str(WORK / "gains.parquet"))
    gains = session.read.parquet(str(WORK / "gains.parquet"))

    # A first build makes the schema fraudsql's own, and warms the engine up.
    session.sql(f"create view default.issuer as select * from parquet.`{files[0]}`")
    project = Project(Path("unused"), {**settings, "source": "default.issuer"}, "issuer", "spark")
    project.dbt("run", "--select", "+stg_columns")
    gains.write.saveAsTable("issuer.feature_gains")

    steps = {
        "staging and history features": ["--select", "+transactions", "--exclude", "feature_gains"],
        "encoding, boosting and scoring": [
            *("--select", "+detector_scores", "--exclude", "+transactions")
        ],
    }
    growth("The issuer's table", session, project, files, steps)
    print(
        f"\nA trial on DuckDB kept {gains.where('is_kept').count()} features."
        f" boosting was made small: {BOOSTING}."
    )


def growth(
    title: str,
    session: SparkSession,
    project: Project,
    files: Sequence[Path],
    steps: Mapping[str, Sequence[str]],
) -> None:
    """Core-seconds are the executors' time in tasks, which leaves out the driver's planning."""
    given, counts = f"{project.schema}.given", []
    project.settings = {**project.settings, "source": given}
    costs: dict[str, list[tuple[float, float]]] = {step: [] for step in steps}
    for file in files:
        session.sql(f"create or replace view {given} as select * from parquet.`{file}`")
        counts.append(session.table(given).count())
        for step, arguments in steps.items():
            start, before = time.perf_counter(), task_seconds(session)
            project.dbt("run", *arguments)
            costs[step].append((time.perf_counter() - start, task_seconds(session) - before))

    millions = (counts[-1] - counts[0]) / 1e6
    rows = [
        [
            step,
            *(f"{elapsed:.0f} s, {in_tasks:.0f} core-s" for elapsed, in_tasks in cost),
            round((cost[-1][1] - cost[0][1]) / millions),
        ]
        for step, cost in costs.items()
    ]
    headers = ["step", *(f"{count:,} rows" for count in counts), "core-s for a million more"]
    report(f"{title} on {MASTER}", headers, rows)


def task_seconds(session: SparkSession) -> float:
    context = session.sparkContext._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    executors = context.statusStore().executorList(False)
    return sum(executors.apply(index).totalDuration() for index in range(executors.size())) / 1000


if __name__ == "__main__":
    main()
