"""Parsing the project takes seconds, so the builds of one process share a parse."""

from contextlib import contextmanager
from unittest.mock import patch

import fraudsql.project
from fraudsql.macros import Macros
from fraudsql.project import Project


@contextmanager
def shared():
    """That parse has every detector, and a run leaves out those that its settings don't choose."""
    manifests, invoke = {}, Project.dbt

    def dbt(project, command, *arguments):
        macros = Macros(None, project.settings)
        known, chosen = set(macros.built_in_detectors()), set(macros.chosen_detectors())
        if command == "parse" or not chosen <= known:
            return invoke(project, command, *arguments)

        key = (fraudsql.project.DIRECTORY, project.database.name, project.schema, project.target)
        if key not in manifests:
            bare = Project(project.database, {}, project.schema, project.target)
            manifests[key] = invoke(bare, "parse")
        left_out = [f"{name}_parameters" for name in known - chosen - {"gaussian"}]
        if left_out and command in ("run", "build"):
            arguments += ("--exclude", *left_out)
        try:
            return invoke(project, command, *arguments, manifest=manifests[key])
        finally:
            forget_run(manifests[key])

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
