"""The flags that several commands share: the settings, and the choice of a saved model."""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fraudsql.settings import known, names_in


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


def _named_sql(text: str) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"\s*(\w[\w -]*?)\s*=(.+)", text, re.DOTALL)):
        raise argparse.ArgumentTypeError("give a name and some SQL, as in 'large=amount > 220'")
    return parts[1], parts[2].strip()


# What argparse needs to know of each kind of setting. Any other is text.
_KINDS: dict[str, dict[str, Any]] = {
    "columns": {"action": "append", "metavar": "COLUMN"},
    "names": {"action": "append", "metavar": "NAME"},
    "rules": {"action": "append", "type": _named_sql, "metavar": "NAME=CONDITION"},
    "features": {"action": "append", "type": _named_sql, "metavar": "NAME=SQL"},
    "options": {"type": json_object, "metavar": "JSON"},
    "switch": {"action": argparse.BooleanOptionalAction},
    **{kind: {"type": number, "metavar": "N"} for kind in ("count", "number", "quantity")},
    **{kind: {"type": number, "metavar": "SHARE"} for kind in ("share", "precision")},
}


_ABOUT_GROUPS = {
    "columns": "Roles are found by name and values. a+b joins columns, and `none` gives the\n"
    "role to no column.",
    "policy": "How scores become alerts and blocks. These carry over to the next training,\n"
    "and `none` takes one back.",
}


def add_flags(parser: argparse.ArgumentParser, *titles: str, common: Sequence[str] = ()) -> None:
    """Adds the flags of these groups. The `common` ones come first, with the command's own."""
    if "columns" in titles:
        parser.add_argument(
            "--config", type=Path, metavar="FILE", help="a YAML file of settings; flags override it"
        )
    sections: list[tuple[argparse._ActionsContainer, Sequence[str]]] = [(parser, common)]
    for title in titles:
        group = parser.add_argument_group(title, _ABOUT_GROUPS.get(title))
        sections.append((group, [name for name in names_in(title) if name not in common]))
    for section, names in sections:
        for name in names:
            about = known()[name]
            details = _KINDS.get(about["kind"], {"metavar": about["kind"].upper()})
            if "choices" in about:
                details = {"choices": about["choices"]}
            note = " (repeats)" if details.get("action") == "append" else ""
            if about.get("default"):
                note = f" (default: {'on' if about['default'] is True else about['default']})"
            flags = filter(None, [about.get("flag"), "--" + name.replace("_", "-")])
            section.add_argument(*flags, dest=name, help=about["help"] + note, **details)


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--detector", metavar="NAME", help="default: the champion")
    parser.add_argument(
        "--version", type=int, metavar="N", help="default: the promoted one, else the latest"
    )
