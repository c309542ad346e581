"""Runs the dbt project in this process, and turns its failures into short messages."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
import yaml

from fraudsql.errors import BuildError, InputError
from fraudsql.macros import Macros
from fraudsql.paths import DIRECTORY, cache_folder


@dataclass
class Project:
    """The dbt project, with settings, pointed at one database."""

    database: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    schema: str = "main"
    target: str = "duckdb"
    tell: Callable[[str], None] = lambda line: None
    on_model: Callable[[int, int, str], None] = lambda number, total, name: None

    def dbt(self, command: str, *arguments: str) -> Any:
        """Runs one dbt command on the kept parse, and returns its result."""
        macros = Macros(duckdb.default_connection(), self.settings)
        known, chosen = macros.built_in_detectors(), macros.chosen_detectors()
        if unknown := [name for name in chosen if name not in known]:
            raise InputError(f"there is no detector {unknown[0]}. `fraudsql train -h` lists them.")
        left_out = [f"{name}_parameters" for name in known if name not in ("gaussian", *chosen)]
        if left_out and command in ("run", "build"):
            arguments += ("--exclude", *left_out)
        return self._invoke([command, *arguments], self.parsed())

    def parsed(self) -> Any:
        """The manifest with every detector.

        dbt parses anew whenever the vars or the database's path change, so it is told neither.
        """
        plain = Project(Path("/", self.database.name), {}, self.schema, self.target)
        return plain._invoke(["parse"], target_path=cache_folder(DIRECTORY))

    def _invoke(
        self, arguments: Sequence[str], manifest: Any = None, target_path: Path | None = None
    ) -> Any:
        errors: list[str] = []

        def on_event(event: Any) -> None:
            match event.info.name:
                case "JinjaLogInfo":
                    self.tell(event.data.msg.removeprefix("fraudsql: "))
                case "LogStartLine":
                    self.on_model(
                        event.data.index, event.data.total, event.data.node_info.node_name
                    )
                # An ephemeral model has no result, so only this event tells of its error.
                case "RunResultError":
                    errors.append(event.data.msg)

        variables = {f"fraudsql_{name}": value for name, value in self.settings.items()}
        environment = {"FRAUDSQL_DB": str(self.database.resolve()), "FRAUDSQL_SCHEMA": self.schema}
        with tempfile.TemporaryDirectory(prefix="fraudsql-") as scratch, _set(environment):
            # dbt reads some variables as it is imported.
            from dbt.adapters.duckdb.connections import DuckDBConnectionManager
            from dbt.cli.main import dbtRunner

            options = [
                *("--project-dir", str(DIRECTORY), "--profiles-dir", str(DIRECTORY)),
                *("--target", self.target, "--vars", yaml.safe_dump(variables)),
                *("--target-path", str(target_path or scratch), "--log-path", scratch),
                *("--log-level", "none", "--log-level-file", "none"),
                *("--no-write-json", "--no-static-parser"),
            ]
            try:
                outcome = dbtRunner(manifest, [on_event]).invoke([*arguments, *options])
            finally:
                DuckDBConnectionManager.close_all_connections()
        if not outcome.success:
            raise _failure(outcome, errors)
        return outcome.result


@contextmanager
def _set(environment: Mapping[str, str]) -> Iterator[None]:
    """These variables, and none of the DBT_* ones that the user has set for other projects."""
    before = dict(os.environ)
    os.environ.clear()
    os.environ.update(
        {name: value for name, value in before.items() if not name.startswith("DBT_")}
    )
    os.environ.update(environment)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _failure(outcome: Any, errors: Sequence[str]) -> BaseException:
    if isinstance(outcome.exception, KeyboardInterrupt):
        return outcome.exception
    results: Sequence[Any] = outcome.result or ()
    if failed := [result.node.name for result in results if result.status == "fail"]:
        return BuildError(f"the test {', '.join(failed)} failed, so no version is saved.")
    messages = [str(outcome.exception)] if outcome.exception else []
    messages += [result.message or "" for result in results if result.status == "error"]
    messages += errors
    for message in messages:
        if stop := re.search(r"fraudsql: (.*?) \[stopped\]", message, re.DOTALL):
            return InputError(re.sub(r"\n\s+", "\n", stop[1]))
    return BuildError(next(filter(None, messages), "dbt failed, and gave no reason."))
