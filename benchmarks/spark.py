"""The Gaussian study on Spark: how its time grows, and a run on separate executors."""

import os
import sys
import tempfile
import time
from pathlib import Path

import inputs
from fraudsql.project import Project
from measure import report, run


def build(master: str, sizes: list[int]) -> None:
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as warehouse:
        options = {"spark.master": master, "spark.sql.warehouse.dir": warehouse}
        options |= {"spark.driver.memory": "4g", "spark.log.level": "ERROR"}
        session = SparkSession.builder.config(map=options).getOrCreate()
        project = Project(Path("unused"), {"detectors": ["gaussian"]}, "ulb", "spark")

        # The bundled set goes first, and warms the engine up.
        project.dbt("run", "--select", "+metrics")
        figures = session.sql(
            "select split, alpha, tn, fp, fn, tp, format_number(f2, 6) from ulb.metrics"
            " cross join (select alpha from ulb.f2_by_threshold where is_best)"
            " where split in ('validation', 'test')"
        ).collect()
        headers = ["split", "alpha", "tn", "fp", "fn", "tp", "F2"]
        report(f"The reference split on {master}", headers, figures)

        rows = []
        for times in sizes:
            file = inputs.ulb(times)
            session.sql(f"create or replace view ulb.given as select * from parquet.`{file}`")
            project.settings = {**project.settings, "source": "ulb.given"}
            start = time.perf_counter()
            project.dbt("run", "--select", "+scores +metrics")
            seconds = time.perf_counter() - start
            rows.append((f"{times}x", round(seconds), round(seconds / times, 1)))
        if rows:
            report(
                "Spark, from staging to scores and metrics", ["rows", "s", "s for each 1x"], rows
            )


def main() -> None:
    # A process has one Spark master for life.
    for arguments in (["local[2]", 1, 10, 30], ["local-cluster[2,1,2048]"]):
        print(run("python", Path(__file__).resolve(), *arguments).output, end="")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        build(sys.argv[1], [int(size) for size in sys.argv[2:]])
    else:
        main()
