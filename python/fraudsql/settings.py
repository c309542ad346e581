"""The settings that a user gave. macros/settings/settings.sql lists them all."""

import glob
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from fraudsql import config, frames, reader, templates
from fraudsql.errors import InputError


def known() -> dict[str, dict[str, Any]]:
    return dict(templates.pure_macro("settings")())


def names_in(group: str) -> list[str]:
    return [name for name, about in known().items() if about.get("group") == group]


@contextmanager
def given(
    keywords: Mapping[str, Any],
    groups: Sequence[str],
    db: Path | None = None,
    **others: Any,
) -> Iterator[dict[str, Any]]:
    """The settings that the user gave, with each table made a file and each path absolute.

    `keywords` must be of these groups, and `others` are the settings that the function names
    itself. With `db`, the name of a table in it may stand for a file.
    """
    allowed = [name for group in groups for name in names_in(group)]
    allowed += ["config"] * ("columns" in groups)
    if unknown := sorted(keywords.keys() - allowed):
        raise InputError(
            f"there is no setting {unknown[0]} here. The settings are {', '.join(sorted(allowed))}."
        )
    stated = config.read(Path(keywords["config"]), known()) if keywords.get("config") else {}
    stated |= {name: value for name, value in {**keywords, **others}.items() if value is not None}
    with ExitStack() as copies:
        values: dict[str, Any] = {}
        for name, about in known().items():
            if (value := stated.get(name)) is None:
                continue
            if about["kind"] == "file":
                called = "the table" if name == "source" else f"the table of {name}"
                path = copies.enter_context(frames.as_file(value, called))
                values[name] = _located(path, db is not None and db.exists())
            else:
                values[name] = _plain(value, about["kind"])
        _refuse_unused_reading(values)
        yield values


def _plain(value: Any, kind: str) -> Any:
    """The value in JSON's types, which dbt can take, and not NumPy's or a date's."""
    value = json.loads(
        json.dumps(value, default=lambda one: one.tolist() if hasattr(one, "tolist") else str(one))
    )
    if kind in ("columns", "names"):
        listed = map(str, value if isinstance(value, list) else [value])
        return [part for one in listed for part in (one.split(",") if kind == "names" else [one])]
    return dict(value) if kind in ("rules", "features") and isinstance(value, list) else value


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
    source = os.path.expanduser(source)
    if os.path.exists(source):
        return os.path.abspath(source)
    if may_be_table and re.fullmatch(r"\w+(\.\w+)?", source):
        return source
    reader.matching_files(source)
    return os.path.join(glob.escape(os.getcwd()), source)
