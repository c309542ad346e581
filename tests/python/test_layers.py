"""The macros form layers, and only the outermost two need dbt."""

import re

from fraudsql.macros import EPHEMERAL
from fraudsql.paths import DIRECTORY
from fraudsql.templates import pure_macro

LAYERS = [
    *("host", "engines", "sql", "settings", "staging", "features", "algebra", "sampling"),
    *("evaluation", "detectors", "store", "postgres", "backtest", "build"),
]
FILES = {
    path.relative_to(DIRECTORY / "macros"): re.sub(r"(?s){#.*?#}", "", path.read_text())
    for path in DIRECTORY.glob("macros/**/*.sql")
}
HOME = {name: path for path, text in FILES.items() for name in re.findall(r"{% macro (\w+)", text)}


def called_in(text):
    return set(re.findall(r"\bfraudsql\.(\w+)", text)) & HOME.keys()


def test_each_folder_calls_only_those_below_it():
    upward = [
        (str(path), name)
        for path, text in FILES.items()
        for name in called_in(text)
        if LAYERS.index(HOME[name].parts[0]) > LAYERS.index(path.parts[0])
    ]
    assert upward == []


def test_only_host_and_build_use_the_adapter_or_the_graph():
    uses_dbt = re.compile(r"\b(adapter|graph|target|flags|api|exceptions)\.\w")
    found = {path.parts[0] for path, text in FILES.items() if uses_dbt.search(text)}
    assert found == {"host", "build"}


def test_the_lists_of_models_are_those_of_the_project(manifest):
    nodes = manifest.nodes
    models = {node.name: node for node in nodes.values() if node.resource_type == "model"}
    live = {name for name, node in models.items() if node.fqn[1] == "live"}
    assert set(pure_macro("live_views")()) == live
    assert set(EPHEMERAL) == {name for name, node in models.items() if node.is_ephemeral}

    waiting, before_the_last = [models["finished_build"]], set()
    while waiting:
        before_the_last.add((node := waiting.pop()).name)
        parents = [nodes[name] for name in node.depends_on.nodes if name in nodes]
        waiting += [parent for parent in parents if parent.name not in before_the_last]
    assert models.keys() - before_the_last - live == {"decisions_on_new_rows"}
