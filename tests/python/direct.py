"""Runs models on DuckDB as the command line runs macros, in a quarter of dbt's time.

dbt's own parse gives the order, the hooks and the materializations, and a model that reads what it
doesn't depend on fails here as it does there. The tests of dbt's part, and all on Spark, use dbt.
"""

from functools import cache
from graphlib import TopologicalSorter
from types import SimpleNamespace

from jinja2 import Environment

from fraudsql import database, store, templates
from fraudsql.macros import Macros
from fraudsql.paths import DIRECTORY


class Direct(Macros):
    def __init__(self, connection, manifest, settings, say):
        super().__init__(connection, settings, say)
        self.nodes = {n.name: n for n in manifest.nodes.values() if n.resource_type == "model"}
        self.node, self.model = None, SimpleNamespace()
        self._context |= {
            "model": self.model,
            "this": Name(self.model),
            "ref": lambda package, name: self.local_ref(name).removeprefix("main."),
            "execute": True,
            "adapter": SimpleNamespace(commit=lambda: None, drop_relation=self._drop),
            "load_relation": lambda name: name,
        }
        for name in ("gate", "hooks"):
            vars(self).update(
                templates.macros_in(DIRECTORY / f"macros/build/{name}.sql", self._context)
            )
        self._require_materializations = self.begin = lambda: None

    def build(self, select):
        """`select` is a list of models, with a + before those whose ancestors are wanted too."""
        parents = {
            name: [parent.split(".")[2] for parent in node.depends_on.nodes if "model." in parent]
            for name, node in self.nodes.items()
        }
        order = list(TopologicalSorter(parents).static_order())
        words = select.split() if select else order
        wanted = {word.lstrip("+") for word in words}
        with_parents = {word[1:] for word in words if word.startswith("+")}
        for name in reversed(order):
            if name in with_parents:
                with_parents.update(parents[name])
        unchosen = set(self.built_in_detectors()) - {"gaussian", *self.chosen_detectors()}
        for name in order:
            if name in wanted | with_parents and name.removesuffix("_parameters") not in unchosen:
                with store.transaction(self.connection):
                    self._build(self.nodes[name])

    def _build(self, node):
        self.node, self.model.name, config = node, node.name, node.config
        self._run_hooks(config.pre_hook)
        select = templates.render_model(node.name, self._context)
        if config.materialized == "fit":
            select = getattr(self, config.meta["fit"])() or select
        kind = {"view": "view", "ephemeral": "temporary view"}.get(config.materialized, "table")
        self.run(f"create or replace {kind} {node.name} as {select}")
        self._run_hooks(config.post_hook)

    def _run_hooks(self, hooks):
        for hook in hooks:
            _template(hook.sql).render(self._context)

    def _drop(self, name):
        self.run(f"drop table if exists {name}")

    def local_ref(self, name):
        assert f"model.fraudsql.{name}" in self.node.depends_on.nodes, (
            f"{self.node.name} reads {name}, of which dbt knows nothing"
        )
        return name if self.nodes[name].config.materialized == "ephemeral" else f"main.{name}"

    def model_select(self, name):
        return templates.render_model(name, {"fraudsql": self})

    def named_relation(self, path, view, trained_columns=()):
        return super().named_relation(path, view)

    def model_relation(self, name):
        return f"main.{name}"

    def running_model(self):
        return self.node.name

    def detector_node(self, name):
        return self.nodes[f"{name}_parameters"]

    def any_macro(self, name):
        return getattr(self, name, None)

    def release_files(self):
        """The connection's end frees them."""


class Name:
    """dbt's `this`, which follows the running model."""

    def __init__(self, model):
        self.model = model

    def __str__(self):
        return f"main.{self.model.name}"


@cache
def _template(text):
    return Environment().from_string(text)


def run(path, manifest, select, settings, say):
    with database.in_memory() as connection:
        connection.execute("set threads = 1")
        store.use(connection, path, writable=True)
        Direct(connection, manifest, settings, say).build(select)
