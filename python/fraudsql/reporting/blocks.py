"""What a section of the page is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fraudsql.reporting.tables import Row
from fraudsql.reporting.wording import NO_VALUE

# Any Altair chart, layered or not.
Chart = Any


@dataclass(frozen=True)
class Panel:
    rows: list[Row]
    title: str = ""
    subtitle: str = ""
    badge: str = ""


@dataclass(frozen=True)
class Legend:
    title: str
    colours: Mapping[str, str]


@dataclass(frozen=True)
class Figure:
    """One chart, drawn once for each panel."""

    name: str
    title: str
    note: str
    chart: Chart
    panels: list[Panel]
    legend: Legend | None = None
    width: Literal["full", "half"] = "full"
    panel_size: Literal["whole", "large", "medium", "small"] = "whole"


@dataclass(frozen=True)
class Table:
    """A cell's lines after the first are printed smaller."""

    name: str
    title: str
    note: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Comparison:
    """A menu that picks the detector which the curves set against the champion."""

    detectors: list[str]


@dataclass(frozen=True)
class ThresholdControl:
    """A slider over each detector's thresholds, with the readings and the command of one."""

    choices: dict[str, list[Row]]
    readings: dict[str, str]
    flags: str
    note: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class LeftOut:
    subject: str
    needs: str


Block = Figure | Table | Comparison | ThresholdControl | Note | LeftOut


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    blocks: list[Block]


def panels(rows: list[Row], by: str) -> list[Panel]:
    """A panel for each value of a column, in the order of the rows."""
    return [Panel(group, title) for title, group in grouped(rows, by).items()]


def table(name: str, title: str, note: str, records: list[dict[str, str | None]]) -> Table:
    """A table of the records' keys, less those that no record has a value for."""
    headers = [header for header in records[0] if any(record[header] for record in records)]
    rows = [[record[header] or NO_VALUE for header in headers] for record in records]
    return Table(name, title, note, headers, rows)


def grouped(rows: list[Row], by: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[by], []).append(row)
    return groups
