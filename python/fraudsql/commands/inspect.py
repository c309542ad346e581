"""Say how a file is understood, without training.

examples:
  fraudsql inspect transactions.csv
  fraudsql inspect export.xlsx --label chargeback --ignore notes --json
  fraudsql inspect export.csv --card User+Card --write-config fraudsql.yml
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from textwrap import fill
from typing import Any

from fraudsql import config, database, flags, settings
from fraudsql.commands import keywords
from fraudsql.errors import InputError
from fraudsql.frames import Data
from fraudsql.macros import EPHEMERAL, Macros
from fraudsql.paths import StrPath
from fraudsql.printing import table

# The models up to `features`, each after those that it reads.
MODELS = (
    "verdicts",
    "stg_columns",
    "stg_transactions",
    "split_plan",
    "split_rows",
    "row_features",
    "settled_rows",
    "feature_gains",
    "transactions",
    "input_columns",
    "dataset",
    "parted_rows",
    "category_encodings",
    "features",
)
GROUPS = ("columns", "labels", "reading")


def inspect(data: Data, *, write_config: StrPath | None = None, **chosen: Any) -> dict[str, Any]:
    """How a file or a table is understood: its roles, its features and its problems.

    `chosen` are the settings of columns, labels and reading, or a `config` file of them.
    `write_config` names a YAML file in which to save what was given and found.
    """
    if write_config and Path(write_config).suffix not in (".yml", ".yaml"):
        raise InputError(f"--write-config takes a .yml or .yaml file, not {write_config}.")
    with settings.given(chosen, GROUPS, source=data) as given, database.in_memory() as connection:
        macros = Macros(connection, given | {"stage": "inspect"}, say=lambda line: None)
        macros.create_store()
        for model in MODELS:
            create_model(macros, model)
        found = _describe(macros)
        if write_config:
            config.write(Path(write_config), _settled(macros, given, found))
    return found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--write-config", type=Path, metavar="FILE", help="save what was given and found, as YAML"
    )
    flags.add_flags(parser, *GROUPS)


def run(options: argparse.Namespace) -> None:
    found = inspect(**keywords(options, "db", "json"))
    print(json.dumps(found, indent=2) if options.json else _in_words(found))


def create_model(macros: Macros, model: str) -> None:
    kind = "view" if model in (*EPHEMERAL, "parted_rows") else "table"
    macros.run(f"create {kind} {model} as {macros.model_select(model)}")


def _describe(macros: Macros) -> dict[str, Any]:
    def rows(sql: str) -> list[tuple[Any, ...]]:
        return macros.connection.execute(sql).fetchall()

    ((count, frauds, amount_sum),) = rows(
        "select transactions, case when has_labels then frauds end, round(amount_sum, 6)"
        " from dataset"
    )
    columns = macros.input_columns()
    roles = macros.by_role(columns)
    made = macros.made_features(columns)
    place: list[dict[str, Any]] = next(iter(macros.places(columns)), [{}, {}])
    parties = [roles[key]["name"] for key in ("card", "merchant") if f"key_{key}" in made["terms"]]
    problems = macros.input_problems("transactions")["problems"]
    left_out = dict(
        rows("select name, left_out from stg_columns where left_out is not null order by position")
        + rows(
            "select input, 'constant' from features group by input having bool_and(is_constant)"
            " and input is not null"
            " and input not in (select name from stg_columns where role is not null)"
        )
        + [(one["column_name"], one["reason"]) for one in problems if "column_name" in one]
    )
    named = {role: roles.get(role, {}).get("name") for role in [*macros.role_names(), "label_time"]}
    if macros.has_label_times(roles):  # They may be in the table of labels.
        named["label_time"] = named["label_time"] or macros.setting("label_time")
    features = rows(
        "select staged_name, input from features where not is_constant and input is not null"
        " and name not like 'amount for %' group by all order by min(position)"
    )
    return {
        "rows": count,
        "frauds": frauds,
        "amount_sum": amount_sum,
        "roles": named | {"latitude": place[0].get("name"), "longitude": place[1].get("name")},
        "time_unit": next((one["time_unit"] for one in _time_parts(roles)), None),
        "holds_dates": roles.get("time", {}).get("holds_dates", False),
        "entities": [*parties, *macros.other_entities(columns)],
        "categories": [
            column["name"]
            for column in columns
            if column["use"] == "category" and not column["role"] and column["name"] not in left_out
        ],
        "features": [name for name, column in features if column not in left_out]
        + [name for name, feature in made["features"].items() if feature["is_named"]],
        "candidates": dict(Counter(feature["family"] for feature in made["features"].values())),
        "left_out": left_out,
        "problems": [one["problem"] for one in problems],
    }


def _time_parts(roles: dict[str, Any]) -> list[dict[str, Any]]:
    return list(roles["time"].get("parts", [roles["time"]])) if "time" in roles else []


def _settled(macros: Macros, given: dict[str, Any], found: dict[str, Any]) -> dict[str, Any]:
    """The settings under which another file with these columns is understood as this one was."""
    columns = macros.input_columns()
    unit = {"spreadsheet days": "days"}.get(found["time_unit"], found["time_unit"])
    codes = [c["name"] for c in columns if c["name"] in found["categories"] and c["type"] != "text"]
    values = found["roles"] | {
        "time_unit": unit if unit in macros.unit_seconds() else None,
        "categories": list(dict.fromkeys(given.get("categories", []) + codes)),
        "entities": list(macros.other_entities(columns)),
        "date_order": columns[0]["date_order"],
        "decimal": columns[0]["decimal_mark"],
    }
    values = {name: value for name, value in values.items() if value}
    return values | {name: given[name] for name in given if name not in ("source", "categories")}


def _in_words(found: dict[str, Any]) -> str:
    totals = [f"{found['rows']:,} rows"]
    totals.append("no labels" if found["frauds"] is None else f"{found['frauds']:,} frauds")
    if found["amount_sum"] is not None:
        totals.append(f"amounts that add up to {found['amount_sum']:,.2f}")
    roles = dict(found["roles"])
    if found["frauds"] is not None and not roles["label"]:
        roles["label"] = "(from the table of labels)"
    if found["time_unit"] and "+" not in roles["time"]:
        roles["time"] += (
            f" ({'dates, as' if found['holds_dates'] else 'counts'} {found['time_unit']})"
        )
    parts = [
        ", ".join(totals),
        table(["role", "column"], roles.items()),
        fill(f"{len(found['features'])} features: {', '.join(found['features'])}", 100),
    ]
    if found["entities"]:
        parts.append(f"Entities, whose past is measured: {', '.join(found['entities'])}")
    if found["candidates"]:
        parts.append(
            table(["features that training will try", "how many"], found["candidates"].items())
        )
    if found["categories"]:
        parts.append(f"Categories: {', '.join(found['categories'])}")
    if found["left_out"]:
        parts.append(table(["left out", "why"], found["left_out"].items()))
    parts += [f"Training would stop: {problem}" for problem in found["problems"]]
    return "\n\n".join(parts)
