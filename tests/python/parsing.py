"""Parsing the project takes seconds, so the builds of one process share a parse."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import fraudsql.project
from fraudsql.macros import Macros
from fraudsql.project import Project

_invoke, _manifests = Project.dbt, {}


def parsed(database=Path("fraudsql.duckdb"), schema="main", target="duckdb"):
    """The project with its default settings, and so with every detector."""
    key = (fraudsql.project.DIRECTORY, database.name, schema, target)
    if key not in _manifests:
        _manifests[key] = _invoke(Project(database, {}, schema, target), "parse")
    return _manifests[key]


@contextmanager
def shared():
    """A run uses that parse, and leaves out the detectors that its settings don't choose."""

    def dbt(project, command, *arguments):
        macros = Macros(None, project.settings)
        known, chosen = set(macros.built_in_detectors()), set(macros.chosen_detectors())
        if command == "parse" or not chosen <= known:
            return _invoke(project, command, *arguments)

        manifest = parsed(project.database, project.schema, project.target)
        left_out = [f"{name}_parameters" for name in known - chosen - {"gaussian"}]
        if left_out and command in ("run", "build"):
            arguments += ("--exclude", *left_out)
        try:
            return _invoke(project, command, *arguments, manifest=manifest)
        finally:
            forget_run(manifest)

    with patch.object(Project, "dbt", dbt):
        yield


def forget_run(manifest):
    """dbt leaves an inline query in the manifest, and would reuse an ephemeral model's SQL."""
    for name, node in list(manifest.nodes.items()):
        if node.resource_type == "sql_operation":
            del manifest.nodes[name]
            manifest._ref_lookup = None
        elif node.resource_type == "model":
            node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []
