"""The settings as flags. Their defaults and checks are in the macros, for dbt users too."""

import argparse
import glob
import json
import os
import re
from pathlib import Path
from typing import Any

from fraudsql import reader


def json_object(text: str) -> dict[str, Any]:
    value = json.loads(text)
    if not isinstance(value, dict):
        raise ValueError(text)
    return value


_COLUMN: dict[str, Any] = {"metavar": "COLUMN"}
_COLUMNS: dict[str, Any] = {"metavar": "COLUMN", "action": "append"}
_ROLE = "found by its usual names; `none` switches it off"


def _rule(text: str) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"\s*(\w[\w -]*?)\s*=(.+)", text, re.DOTALL)):
        raise argparse.ArgumentTypeError("give a name and a condition, as in 'large=amount > 220'")
    return parts[1], parts[2].strip()


READING: dict[str, dict[str, Any]] = {
    "date_order": {"choices": ["dmy", "mdy", "ymd"], "help": "for dates such as 03/04/2026"},
    "decimal": {"choices": ["point", "comma"], "help": "for numbers such as 1,234"},
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
    "encoding": {"metavar": "NAME", "help": "of a CSV file (default: utf-8)"},
}
COLUMNS: dict[str, dict[str, Any]] = {
    "id": {**_COLUMN, "help": f"what identifies a transaction; {_ROLE}"},
    "time": {**_COLUMN, "help": "seconds or a timestamp; likewise"},
    "amount": {**_COLUMN, "help": "the amount; likewise"},
    "label": {**_COLUMN, "help": "whether it was fraud; likewise"},
    "card": {**_COLUMN, "help": "the card or customer; likewise"},
    "merchant": {**_COLUMN, "help": "the merchant or terminal; likewise"},
    "ignore": {**_COLUMNS, "help": "leave a column out (repeats)"},
    "keep": {**_COLUMNS, "help": "use a column that would be left out or refused (repeats)"},
    "split_column": {**_COLUMN, "help": "holds train, validation, test or nothing"},
}
LABELS: dict[str, dict[str, Any]] = {
    "fraud_value": {"metavar": "VALUE", "help": "the label that means fraud (default: 1 or true)"},
    "labels": {"metavar": "FILE", "help": "chargebacks or labels to join by id"},
    "only_frauds_labelled": {
        "action": "store_const",
        "const": True,
        "help": "a row without a label is authentic",
    },
    "label_delay_days": {"type": float, "metavar": "DAYS", "help": "until a label arrives (7)"},
    "labels_as_of": {"metavar": "DATE", "help": "when the labels were taken"},
}
TRAINING: dict[str, dict[str, Any]] = {
    "detectors": {
        "flags": ["--detector", "--detectors"],
        "action": "append",
        "metavar": "NAME",
        "help": "fit this one (repeats; default: all that the data allows)",
    },
    "options": {"type": json_object, "metavar": "JSON", "help": '{"boosting": {"depth": 3}}'},
    "gaussian_features": {**_COLUMNS, "help": "a feature of `gaussian` (repeats)"},
    "split": {"choices": ["anomaly", "holdout", "time"], "help": "default: time if dated"},
    "seed": {"type": int, "metavar": "N", "help": "changes every hashed choice (default: 0)"},
    "folds": {"type": int, "metavar": "N", "help": "of cross-validation (default: 3)"},
    "fraud_rate": {"type": float, "metavar": "SHARE", "help": "in real traffic, for a sample"},
    "flag_share": {"type": float, "metavar": "SHARE", "help": "to flag without labels (0.01)"},
    "history": {
        "action": argparse.BooleanOptionalAction,
        "help": "features from a card's and a merchant's past (default: on)",
    },
    "capacity": {"type": int, "metavar": "CARDS", "help": "that the team checks a day (100)"},
    "bootstrap_rounds": {"type": int, "metavar": "N", "help": "for the intervals (default: 200)"},
}
THRESHOLDS: dict[str, dict[str, Any]] = {
    "beta": {"type": float, "metavar": "BETA", "help": "aim at the best F-beta (default: 2)"},
    "review_cost": {"type": float, "metavar": "PRICE", "help": "aim at the least cost instead"},
    "fraud_cost": {"type": float, "metavar": "PRICE", "help": "of a miss, on top of its amount"},
    "alerts_per_day": {"type": float, "metavar": "N", "help": "raise at most this many"},
    "min_precision": {"type": float, "metavar": "SHARE", "help": "of alerts that must be fraud"},
    "block_precision": {
        "type": float,
        "metavar": "SHARE",
        "help": "of blocked rows that must be fraud (default: never block)",
    },
}
OPERATIONS: dict[str, dict[str, Any]] = {
    "explained_alerts": {"type": int, "metavar": "N", "help": "given reasons, a detector (1000)"},
    "drift_days": {"type": int, "metavar": "DAYS", "help": "in a period (7; 1 for a short table)"},
    "drift_limit": {"type": float, "metavar": "PSI", "help": "that counts as drift (0.25)"},
    "rules": {
        "flags": ["--rule", "--rules"],
        "action": "append",
        "type": _rule,
        "metavar": "NAME=CONDITION",
        "help": "judge a SQL condition beside the detectors: 'large=amount > 220' (repeats)",
    },
    "backtest_detectors": {
        "action": "append",
        "metavar": "NAME",
        "help": "backtest this one, or `all`, beside the champion (repeats)",
    },
    "backtest_periods": {"type": int, "metavar": "N", "help": "to test on; 0 for none (3)"},
    "backtest_days": {"type": int, "metavar": "DAYS", "help": "tested in each period (7)"},
    "backtest_train_days": {"type": int, "metavar": "DAYS", "help": "trained on, at most (28)"},
    "backtest_until": {"metavar": "DATE", "help": "the last day tested (the last with labels)"},
}
GROUPS = {
    "reading": READING,
    "columns": COLUMNS,
    "labels": LABELS,
    "training": TRAINING,
    "thresholds": THRESHOLDS,
    "operations": OPERATIONS,
}


def add_flags(parser: argparse.ArgumentParser, *titles: str) -> None:
    for title in titles:
        group = parser.add_argument_group(title)
        for name, details in GROUPS[title].items():
            keywords = {key: value for key, value in details.items() if key != "flags"}
            flags = details.get("flags", ["--" + name.replace("_", "-")])
            group.add_argument(*flags, dest=name, **keywords)


def given(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that the user gave, with paths made absolute."""
    names = ["source", "feedback", *(name for group in GROUPS.values() for name in group)]
    values = {name: value for name in names if (value := vars(options).get(name)) is not None}
    for name in values.keys() & {"source", "labels", "feedback"}:
        values[name] = _located(values[name], options.db)
    for name in values.keys() & {"detectors", "backtest_detectors", "gaussian_features"}:
        values[name] = [part for value in values[name] for part in value.split(",")]
    if "rules" in values:
        values["rules"] = dict(values["rules"])
    return values


def read_options(options: argparse.Namespace) -> reader.ReadOptions:
    return reader.ReadOptions(**{name: v for name in READING if (v := vars(options)[name])})


def _located(source: str, database: Path) -> str:
    if os.path.exists(source):
        return os.path.abspath(source)
    if database.exists() and re.fullmatch(r"\w+(\.\w+)?", source):
        return source  # It may be a table in the database.
    reader.matching_files(source)
    return os.path.join(glob.escape(os.getcwd()), source)
