"""Builds in this process, for the benchmarks that compare detection or time one model."""

from dataclasses import dataclass
from typing import Any

import duckdb
import pandas as pd

from fraudsql.project import Project
from measure import new_database


@dataclass(frozen=True)
class Study:
    project: Project
    seconds: dict[str, float]

    def query(self, sql: str) -> pd.DataFrame:
        with duckdb.connect(self.project.database) as connection:
            return connection.execute(sql).df()

    def on_test(self, metric: str | list[str]) -> Any:
        return self.query("from metrics where split = 'test'").set_index("detector")[metric]


def study(source: object, detectors: list[str], select: str = "+metrics", **settings: Any) -> Study:
    project = Project(new_database(), {"source": str(source), "detectors": detectors, **settings})
    results = project.dbt("run", "--select", select)
    return Study(project, {result.node.name: result.execution_time for result in results})
