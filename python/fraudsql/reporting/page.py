"""Puts the sections, their data and the charting library into one file."""

from importlib.resources import files
from typing import Any

import vl_convert
from altair import SCHEMA_VERSION
from altair.utils.schemapi import debug_mode
from duckdb import DuckDBPyConnection
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fraudsql.reporting.blocks import Figure, Section, ThresholdControl
from fraudsql.reporting.drawing import CONFIG
from fraudsql.reporting.sections import (
    answer,
    data,
    detectors,
    features,
    gaussian,
    operations,
    queue,
    threshold,
)
from fraudsql.reporting.tables import Row, Tables

EXPORTS = "window.vegaEmbed = vegaEmbed;"


def page(connection: DuckDBPyConnection) -> str:
    tables = Tables(connection)
    parts = sections(tables)
    environment = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters["kind"] = lambda block: type(block).__name__
    vega_lite = ".".join(SCHEMA_VERSION.split(".")[:2])
    return environment.get_template("page.html").render(
        answer=answer.answer(tables),
        sections=parts,
        embedded=_embedded(parts),
        style=_asset("page.css"),
        library=Markup(vl_convert.javascript_bundle(EXPORTS, vega_lite)),
        script=_asset("page.js"),
    )


def sections(tables: Tables) -> list[Section]:
    # Altair would check every part of every chart against its schema, which takes seconds.
    with debug_mode(False):
        return [
            Section("data", "Data", [*data.blocks(tables), *features.blocks(tables)]),
            Section("gaussian", "Gaussian detector", [*gaussian.blocks(tables)]),
            Section("detectors", "All detectors", [*detectors.blocks(tables)]),
            Section("threshold", "Choosing a threshold", [*threshold.blocks(tables)]),
            Section("operations", "Operations", [*operations.blocks(tables), queue.block(tables)]),
        ]


def _embedded(parts: list[Section]) -> dict[str, Any]:
    embedded: dict[str, Any] = {"config": CONFIG, "figures": {}, "choices": {}}
    for block in (block for section in parts for block in section.blocks):
        if isinstance(block, Figure):
            embedded["figures"][block.name] = {
                "spec": block.chart.to_dict(validate=False),
                "panels": [_by_column(panel.rows) for panel in block.panels],
            }
        elif isinstance(block, ThresholdControl):
            embedded["choices"] = {name: _by_column(rows) for name, rows in block.choices.items()}
    return embedded


def _by_column(rows: list[Row]) -> dict[str, list[object]]:
    """Half the size of a list of rows, which repeats every name."""
    return {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath("assets", name).read_text(encoding="utf-8"))
