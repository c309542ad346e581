"""Even a kept parse takes a second to load, so the builds of one process share it."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import fraudsql.project
from fraudsql.project import Project

_parse, _manifests = Project.parsed, {}


def parsed(project=None):
    project = project or Project(Path("fraudsql.duckdb"))
    key = (fraudsql.project.DIRECTORY, project.database.name, project.schema, project.target)
    if key not in _manifests:
        _manifests[key] = _parse(project)
    forget_run(_manifests[key])
    return _manifests[key]


@contextmanager
def shared():
    with patch.object(Project, "parsed", parsed):
        yield


def forget_run(manifest):
    """dbt leaves an inline query in the manifest, and would reuse an ephemeral model's SQL."""
    for name, node in list(manifest.nodes.items()):
        if node.resource_type == "sql_operation":
            del manifest.nodes[name]
            manifest._ref_lookup = None
        elif node.resource_type == "model":
            node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []
