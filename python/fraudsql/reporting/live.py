"""What the store knows of the live version. Several sections need each part, so it is read once."""

from functools import cached_property
from pathlib import Path

import duckdb

from fraudsql.errors import InputError, explained
from fraudsql.printing import tell
from fraudsql.reporting.tables import Row, Tables, shown


class Live:
    def __init__(self, tables: Tables, database: Path, *, compare: bool) -> None:
        self._tables, self._macros = tables, tables.macros
        self.database, self.compare = database, compare
        self.model: Row = self._macros.saved_model()
        self.policy: Row = self._macros.changed_policy(self.model, {})
        self.watch: Row = self._macros.watch_settings()
        self.period = "week" if self.watch["period_days"] == 7 else "period"
        # Names of temporary tables: each view reads the whole log.
        self.metrics: str = self._macros.work_table("metrics", "from live_metrics")
        self.drift: str = self._macros.work_table("drift", "from live_drift")

    @cached_property
    def trainings(self) -> list[Row]:
        """The newest first, which made the study. A new threshold adds only a version."""
        return self._tables.rows(
            f"""
            select
                training = ? as is_live,
                min(version) as first_version,
                max(version) as last_version,
                min(saved_at)::date as trained_on
            from {self._macros.stored("policies")}
            group by training
            order by first_version desc""",
            self.model["training"],
        )

    @cached_property
    def results(self) -> list[Row]:
        return self._tables.rows(f"from {self.metrics} order by period_start, version")

    @cached_property
    def leading_versions(self) -> str:
        """SQL for the one version that a chart shows of each period. None hides a problem."""
        return f"""(
            select period_start, version
            from {self.metrics}
            left join (
                select distinct period_start, version, is_problem from {self.drift} where is_problem
            ) using (period_start, version)
            qualify row_number() over (
                partition by period_start
                order by is_problem nulls last, transactions desc, version desc
            ) = 1
        )"""

    @cached_property
    def thresholds(self) -> list[Row]:
        return self._tables.rows(self._macros.threshold_menu(self.model), exact="threshold")

    @property
    def rival(self) -> int | None:
        """The last version of the newest training that is not live."""
        return next((row["last_version"] for row in self.trainings if not row["is_live"]), None)

    @cached_property
    def comparison(self) -> Row:
        """The result of compare_versions(), or its `error`. Empty if none is made."""
        if not (self.compare and self.rival):
            return {}
        versions = sorted([self.rival, self.model["version"]])
        tell("Comparing versions {} and {}. --no-compare skips this.".format(*versions))
        try:
            return dict(self._macros.compare_versions(*versions))
        except (InputError, duckdb.Error) as error:
            return {"error": shown(explained(str(error)))}
