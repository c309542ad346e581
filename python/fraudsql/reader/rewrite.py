"""The slow path for text that DuckDB will not read: refuse it by line, or copy it tidily."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fraudsql.errors import InputError
from fraudsql.reader.layout import Layout
from fraudsql.reader.lines import BadQuotes, Record, TextFile, records


def check_rows(layout: Layout) -> None:
    for _ in _rows(layout):
        pass


def tidy_copy(layout: Layout, path: Path) -> Layout:
    """Writes the table as UTF-8 with one kind of line end, and no title or blank lines."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=layout.separator)
        writer.writerow(range(len(layout.names)))
        writer.writerows(_rows(layout))
    return replace(layout, file=TextFile(layout.file.name, path), header_line=1, direct=True)


def _rows(layout: Layout) -> Iterator[list[str]]:
    width = len(layout.names)
    # Titles are blanked, not skipped, so that lines keep their numbers.
    numbered = enumerate(layout.file.lines(), 1)
    lines = (line if number >= layout.header_line else "\n" for number, line in numbered)
    rows = records(lines, layout.separator, strict=True)
    try:
        next(rows)
        for row in rows:
            if len(row.cells) < width or any(map(str.strip, row.cells[width:])):
                raise _wrong_width(layout, row, rows)
            yield row.cells[:width]
    except BadQuotes as error:
        raise InputError(
            f"{layout.file.name}, line {error.line} has a quote that is not closed where its "
            "field ends. Correct the line, or export the file again if it is cut off."
        ) from None


def _wrong_width(layout: Layout, row: Record, rest: Iterator[Record]) -> InputError:
    found, width = len(row.cells), len(layout.names)
    if found > width:
        advice = f". Put quotes around values that contain {layout.separator!r}"
    elif _is_exhausted(rest):
        advice = (
            ": the file is cut off mid-row, or ends in a note. Export it again, or remove the line"
        )
    else:
        advice = ". Correct or remove the line"
    return InputError(
        f"{layout.file.name}, line {row.line} has {found} field{'s' * (found != 1)} "
        f"where the header has {width}{advice}."
    )


def _is_exhausted(rows: Iterator[Record]) -> bool:
    try:
        return next(rows, None) is None
    except BadQuotes:
        return False
