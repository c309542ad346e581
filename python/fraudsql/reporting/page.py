"""Puts the sections, their data and the charting library into one file."""

from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

import vl_convert
from altair import SCHEMA_VERSION
from altair.utils.schemapi import debug_mode
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fraudsql.macros import Macros
from fraudsql.reporting.blocks import Figure, Section, ThresholdControl
from fraudsql.reporting.drawing import CONFIG
from fraudsql.reporting.live import Live
from fraudsql.reporting.sections import (
    answer,
    backtest,
    comparison,
    data,
    detectors,
    drift,
    features,
    gaussian,
    importance,
    queue,
    results,
    threshold,
)
from fraudsql.reporting.tables import Row, Tables

EXPORTS = "window.vegaEmbed = vegaEmbed;"


def page(macros: Macros, database: Path, *, compare: bool) -> str:
    tables = Tables(macros)
    live = Live(tables, database, compare=compare)
    parts = sections(tables, live)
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
        answer=answer.answer(tables, live),
        sections=parts,
        embedded=_embedded(parts),
        style=_asset("page.css"),
        library=Markup(vl_convert.javascript_bundle(EXPORTS, vega_lite)),
        script=_asset("threshold.js") + _asset("page.js"),
    )


def sections(tables: Tables, live: Live) -> list[Section]:
    """What to act on comes first, and then the last training, from its results back to its data."""
    in_use = chain(
        results.blocks(tables, live), drift.in_the_log(tables, live), comparison.blocks(live)
    )
    # Altair would check every part of every chart against its schema, which takes seconds.
    with debug_mode(False):
        return [
            Section("live", "Live results", [*in_use]),
            Section("review", "Review queue", [queue.block(tables, live)]),
            Section("threshold", "Choosing a threshold", [*threshold.blocks(live)]),
            Section("features", "Which features matter", [*importance.blocks(tables)]),
            Section("detectors", "All detectors", [*detectors.blocks(tables)]),
            Section(
                "past",
                "Backtest and drift",
                [*backtest.blocks(tables), *drift.in_the_study(tables)],
            ),
            Section("data", "Data", [*data.blocks(tables), *features.blocks(tables)]),
            Section("gaussian", "Gaussian detector", [*gaussian.blocks(tables)]),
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
