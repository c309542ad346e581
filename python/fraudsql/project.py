"""Runs the dbt project in this process, and turns its failures into short messages."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from fraudsql.errors import BuildError, InputError

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the dbt project. In a checkout, it is the checkout.
DIRECTORY = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]

_manifests: dict[str, Any] = {}


@dataclass
class Project:
    """The dbt project, with settings, pointed at one database."""

    database: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    schema: str = "main"
    target: str = "duckdb"
    tell: Callable[[str], None] = lambda line: None
    on_model: Callable[[int, int, str], None] = lambda number, total, name: None

    def dbt(self, *arguments: str) -> Any:
        """Runs one dbt command, which leaves no file but the database, and returns its result."""
        if arguments[0] == "compile":
            return self._invoke(None, arguments)  # An inline query would stay in a shared manifest.
        # Parsing takes seconds, and only these few things change its result.
        parsed = [self.settings.get(name) for name in ("detectors", "extra_detectors")]
        parsed.append(self.settings.get("options", {}).get("blend"))
        key = repr([self.database.resolve().name, self.schema, self.target, parsed])
        if key not in _manifests:
            _manifests[key] = self._invoke(None, ["parse"])
        return self._invoke(_manifests[key], arguments)

    def _invoke(self, manifest: Any, arguments: Sequence[str]) -> Any:
        variables = {f"fraudsql_{name}": value for name, value in self.settings.items()}
        environment = {"FRAUDSQL_DB": str(self.database.resolve()), "FRAUDSQL_SCHEMA": self.schema}
        with tempfile.TemporaryDirectory(prefix="fraudsql-") as scratch, _set(environment):
            options = [
                *("--project-dir", str(DIRECTORY), "--profiles-dir", str(DIRECTORY)),
                *("--target", self.target, "--vars", yaml.safe_dump(variables)),
                *("--target-path", scratch, "--log-path", scratch),
                *("--log-level", "none", "--log-level-file", "none"),
                *("--no-write-json", "--no-partial-parse", "--no-static-parser"),
            ]
            try:
                outcome = dbtRunner(manifest, [self._on_event]).invoke([*arguments, *options])
            finally:
                DuckDBConnectionManager.close_all_connections()
        if not outcome.success:
            raise _failure(outcome)
        return outcome.result

    def operation(self, macro: str, **arguments: Any) -> None:
        self.dbt("run-operation", macro, "--args", yaml.safe_dump(arguments))

    def _on_event(self, event: Any) -> None:
        if event.info.name == "JinjaLogInfo":
            self.tell(event.data.msg.removeprefix("fraudsql: "))
        elif event.info.name == "LogStartLine":
            self.on_model(event.data.index, event.data.total, event.data.node_info.node_name)


@contextmanager
def _set(environment: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(environment)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _failure(outcome: Any) -> BaseException:
    if isinstance(outcome.exception, KeyboardInterrupt):
        return outcome.exception
    results: Sequence[Any] = outcome.result or ()
    messages = [str(outcome.exception)] if outcome.exception else []
    messages += [f"{result.message}" for result in results if result.status in ("error", "fail")]
    for message in messages:
        if stop := re.search(r"fraudsql: (.*?) \[stopped\]", message, re.DOTALL):
            return InputError(re.sub(r"\n\s+", "\n", stop[1]))
        if missing := re.search(r"node named '(\w+)_parameters'.* was not found", message):
            return InputError(f"there is no detector {missing[1]}. `fraudsql train -h` lists them.")
    return BuildError("\n".join(messages[:1]))
