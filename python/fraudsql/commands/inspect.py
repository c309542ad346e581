"""Say how a file is understood, without training.

examples:
  fraudsql inspect transactions.csv
  fraudsql inspect export.xlsx --label chargeback --ignore notes --json
"""

import argparse
import json
from typing import Any

from fraudsql import database, settings
from fraudsql.macros import EPHEMERAL, Macros
from fraudsql.printing import table

ROLES = ("id", "time", "amount", "label", "card", "merchant", "label_time")
# The models up to `features`, each after those that it reads.
MODELS = (
    *("verdicts", "stg_columns", "stg_transactions", "split_plan", "split_rows", "row_features"),
    *("transactions", "input_columns", "dataset", "parted_rows", "category_encodings", "features"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--json", action="store_true", help="print JSON")
    settings.add_flags(parser, "columns", "labels", "reading")


def run(options: argparse.Namespace) -> None:
    with database.in_memory() as connection:
        chosen = settings.given(options, tables=False) | {"stage": "inspect"}
        macros = Macros(connection, chosen, say=lambda line: None)
        macros.create_store()
        for model in MODELS:
            kind = "view" if model in (*EPHEMERAL, "parted_rows") else "table"
            macros.run(f"create {kind} {model} as {macros.model_select(model)}")
        found = _describe(macros)
    print(json.dumps(found, indent=2) if options.json else _in_words(found))


def _describe(macros: Macros) -> dict[str, Any]:
    def rows(sql: str) -> list[tuple[Any, ...]]:
        return macros.connection.execute(sql).fetchall()

    ((count, frauds, amount_sum),) = rows(
        "select transactions, case when has_labels then frauds end, round(amount_sum, 6)"
        " from dataset"
    )
    roles = dict(rows("select role, name from stg_columns"))
    problems = macros.input_problems("transactions")["problems"]
    left_out = dict(
        rows("select name, left_out from stg_columns where left_out is not null order by position")
        + rows(
            "select input, 'constant' from features group by input having bool_and(is_constant)"
            " and input not in (select name from stg_columns where role is not null)"
        )
        + [(one["column_name"], "gives the label away") for one in problems if "column_name" in one]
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
        "problems": [one["problem"] for one in problems],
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
