"""The settings as flags. macros/settings/settings.sql lists them, for dbt and for this module."""

import argparse
import glob
import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fraudsql import config, reader, templates
from fraudsql.errors import InputError


def _known() -> dict[str, dict[str, Any]]:
    return dict(templates.pure_macro("settings")())


def number(text: str) -> float | str:
    """A number, whole if it can be, or `none`, which takes back a part of the policy."""
    if text.lower() == "none":
        return "none"
    return int(text) if re.fullmatch(r"[-+]?\d+", text) else float(text)


def json_object(text: str) -> dict[str, Any]:
    value = json.loads(text)
    if not isinstance(value, dict):
        raise ValueError(text)
    return value


def _rule(text: str) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"\s*(\w[\w -]*?)\s*=(.+)", text, re.DOTALL)):
        raise argparse.ArgumentTypeError("give a name and a condition, as in 'large=amount > 220'")
    return parts[1], parts[2].strip()


# What argparse needs to know of each kind of setting. Any other is text.
_KINDS: dict[str, dict[str, Any]] = {
    "columns": {"action": "append", "metavar": "COLUMN"},
    "names": {"action": "append", "metavar": "NAME"},
    "rules": {"action": "append", "type": _rule, "metavar": "NAME=CONDITION"},
    "options": {"type": json_object, "metavar": "JSON"},
    "switch": {"action": argparse.BooleanOptionalAction},
    **{kind: {"type": number, "metavar": "N"} for kind in ("count", "number", "quantity")},
    **{kind: {"type": number, "metavar": "SHARE"} for kind in ("share", "precision")},
}


def add_flags(parser: argparse.ArgumentParser, *titles: str) -> None:
    if "columns" in titles:
        parser.add_argument(
            "--config", type=Path, metavar="FILE", help="a YAML file of settings; flags override it"
        )
    for title in titles:
        group = parser.add_argument_group(title)
        for name in names_in(title):
            about = _known()[name]
            details = _KINDS.get(about["kind"], {"metavar": about["kind"].upper()})
            if "choices" in about:
                details = {"choices": about["choices"]}
            note = " (repeats)" if details.get("action") == "append" else ""
            if about.get("default"):
                note = f" (default: {'on' if about['default'] is True else about['default']})"
            flags = filter(None, [about.get("flag"), "--" + name.replace("_", "-")])
            group.add_argument(*flags, dest=name, help=about["help"] + note, **details)


def names_in(group: str) -> list[str]:
    return [name for name, about in _known().items() if about.get("group") == group]


def given(options: argparse.Namespace, *, tables: bool = True) -> dict[str, Any]:
    """The settings that the user gave, with paths made absolute. `tables` may stand for files."""
    path = vars(options).get("config")
    stated = config.read(path, _known()) if path else {}
    stated |= {name: value for name, value in vars(options).items() if value is not None}
    values = {}
    for name, about in _known().items():
        if (value := stated.get(name)) is None:
            continue
        match about["kind"]:
            case "file":
                value = _located(value, tables and options.db.exists())
            case "names":
                value = [part for listed in value for part in listed.split(",")]
            case "rules" if isinstance(value, list):
                value = dict(value)
        values[name] = value
    _refuse_unused_reading(values)
    return values


def _refuse_unused_reading(values: Mapping[str, Any]) -> None:
    paths = (values.get(name, "") for name in ("source", "labels", "feedback"))
    files = (file for path in filter(os.path.isabs, paths) for file in reader.matching_files(path))
    formats = set(map(reader.format_of, files))
    for name, needed, suited in [
        ("sheet", "a workbook", formats & {"workbook"}),
        ("encoding", "a CSV file", formats - {"workbook", "parquet"}),
        ("date_order", "a file", formats),
        ("decimal", "a file", formats),
    ]:
        if name in values and not suited:
            raise InputError(f"--{name.replace('_', '-')} is for {needed}, and none is being read.")


def read_options(
    given: Mapping[str, Any], trained: Sequence[Mapping[str, Any]] = ()
) -> reader.ReadOptions:
    """`trained` are a saved model's source columns, which say how its files were read."""
    usual = trained[0] if trained else {}
    return reader.ReadOptions(
        **{name: given[name] for name in names_in("reading") if given.get(name)},
        usual_date_order=usual.get("date_order"),
        usual_decimal=usual.get("decimal_mark"),
    )


def _located(source: str, may_be_table: bool) -> str:
    if os.path.exists(source):
        return os.path.abspath(source)
    if may_be_table and re.fullmatch(r"\w+(\.\w+)?", source):
        return source
    reader.matching_files(source)
    return os.path.join(glob.escape(os.getcwd()), source)
