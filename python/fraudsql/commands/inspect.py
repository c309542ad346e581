"""Say how a file is understood, without training.

examples:
  fraudsql inspect transactions.csv
  fraudsql inspect export.xlsx --label chargeback --ignore notes --json
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import duckdb

from fraudsql import database, settings
from fraudsql.printing import table

ROLES = ("id", "time", "amount", "label", "card", "merchant")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--json", action="store_true", help="print JSON")
    settings.add_flags(parser, "columns", "labels", "reading")


def run(options: argparse.Namespace) -> None:
    from fraudsql.project import Project

    with tempfile.TemporaryDirectory(prefix="fraudsql-") as scratch:
        options.db = Path(scratch, "inspected.duckdb")
        chosen = {**settings.given(options), "stage": "inspect"}
        Project(options.db, chosen).dbt("run", "--select", "+features")
        with database.connect(options.db) as connection:
            found = _describe(connection)
    print(json.dumps(found, indent=2) if options.json else _in_words(found))


def _describe(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    def rows(sql: str) -> list[tuple[Any, ...]]:
        return connection.execute(sql).fetchall()

    ((count, frauds, amount_sum),) = rows(
        "select transactions, case when has_labels then frauds end, round(amount_sum, 6)"
        " from dataset"
    )
    roles = dict(rows("select role, name from stg_columns"))
    problems = rows("select column_name, problem from input_problems")
    left_out = dict(
        rows("select name, left_out from stg_columns where left_out is not null order by position")
        + rows(
            "select input, 'constant' from features group by input having bool_and(is_constant)"
            " and input not in (select name from stg_columns where role is not null)"
        )
        + [(column, "gives the label away") for column, _ in problems if column]
    )
    features = rows(
        "select staged_name, input from features where not is_constant"
        " group by all order by min(position)"
    )
    return {
        "rows": count,
        "frauds": frauds,
        "amount_sum": amount_sum,
        "roles": {role: roles.get(role) for role in ROLES},
        "features": [name for name, column in features if column not in left_out],
        "left_out": left_out,
        "problems": [problem for _, problem in problems],
    }


def _in_words(found: dict[str, Any]) -> str:
    totals = [f"{found['rows']:,} rows"]
    totals.append("no labels" if found["frauds"] is None else f"{found['frauds']:,} frauds")
    if found["amount_sum"] is not None:
        totals.append(f"amounts that add up to {found['amount_sum']:,.2f}")
    parts = [
        ", ".join(totals),
        table(["role", "column"], found["roles"].items()),
        f"{len(found['features'])} features: {', '.join(found['features'])}",
    ]
    if found["left_out"]:
        parts.append(table(["left out", "why"], found["left_out"].items()))
    parts += [f"Training would stop: {problem}" for problem in found["problems"]]
    return "\n\n".join(parts)
