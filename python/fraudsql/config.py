"""A YAML file of settings, so that a team settles them once."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from fraudsql import writer
from fraudsql.errors import InputError

_TEXTS = ("column", "name", "date", "file")


def read(path: Path, known: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The file's settings. A path in it counts from the file's own folder."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        given, spelled = yaml.safe_load(text) or {}, yaml.load(text, yaml.BaseLoader)
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise InputError(f"the config file {path} can't be read: {error}") from None
    if not isinstance(given, dict):
        raise InputError(f"the config file {path} must hold lines such as `label: chargeback`.")

    allowed = sorted(name for name, about in known.items() if "group" in about or name == "source")
    values = {}
    for key, value in given.items():
        if (name := str(key).replace("-", "_")) not in allowed:
            raise InputError(
                f"the config file {path} has {key}, which is no setting."
                f" The settings are {', '.join(allowed)}."
            )
        if value is None:
            continue
        # YAML would make a boolean of a column called No, and a number of one called 010.
        kind, value_as_text = known[name]["kind"], spelled[key]
        if kind in ("columns", "names"):
            value = value_as_text if isinstance(value, list) else [value_as_text]
        elif kind in (*_TEXTS, "value"):
            value = value_as_text
        items = value if kind in ("columns", "names") else [value]
        if kind not in ("options", "rules", "features") and any(
            isinstance(one, list | dict) for one in items
        ):
            raise InputError(f"in the config file {path}, {key} must be plain, not {value}.")
        if kind == "file" and (os.path.exists(path.parent / value) or "*" in value):
            value = str(path.parent / value)
        values[name] = value
    return values


def write(path: Path, values: Mapping[str, Any]) -> None:
    """The file of labels is named from the config's folder, so that the two can move together."""
    if os.path.isabs(labels := values.get("labels", "")):
        values = {**values, "labels": os.path.relpath(labels, path.resolve().parent)}
    with writer.replacing(path) as temporary:
        text = yaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True)
        Path(temporary).write_text(text, encoding="utf-8")
