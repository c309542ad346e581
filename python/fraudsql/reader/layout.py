"""Finding a text file's separator and header from its first lines."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from statistics import median_high

from fraudsql.errors import InputError
from fraudsql.reader.conversion import is_number_or_date
from fraudsql.reader.lines import BadQuotes, Record, TextFile, records
from fraudsql.reader.names import check_width, clean_header

# The comma is last, to lose ties: the others seldom occur in every line by chance.
SEPARATORS = ("\t", ";", "|", ",")
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Layout:
    file: TextFile
    separator: str
    header_line: int
    names: list[str]
    #: The first rows below the header.
    sample: list[list[str]]
    #: Whether DuckDB can find the first row by skipping lines of the file as it is.
    direct: bool


def find_layout(file: TextFile, separator: str | None = None) -> Layout:
    lines = _first_lines(file)
    readings = {s: _parse(lines, s) for s in ((separator,) if separator else SEPARATORS)}
    separator = max(readings, key=lambda s: _agreement(readings[s]))
    if _agreement(readings[separator]) == 0:
        separator = ","
    rows = readings[separator]
    if not rows:
        raise InputError(f"{file.name} is empty. Export the data again.")
    check_width(file.name, len(rows[0].cells))
    _check_not_wrapped(file, rows)
    header = _find_header(file, rows)
    below = [row.cells for row in rows if row.line > header.line]
    names = clean_header(file.name, _without_stray_separators(header.cells, below))
    sample = [cells for cells in below if len(cells) >= len(names)]
    quoted_title = any('"' in line for line in lines[: header.line - 1])
    return Layout(file, separator, header.line, names, sample, file.is_utf8 and not quoted_title)


def _first_lines(file: TextFile) -> list[str]:
    lines: list[str] = []
    size = filled = 0
    with closing(file.lines()) as source:
        for line in source:
            lines.append(line)
            size += len(line)
            filled += bool(line.strip(",;| \t\r\n"))
            if filled >= SAMPLE_LINES or size >= SAMPLE_CHARACTERS:
                break
    return lines


def _parse(lines: list[str], separator: str) -> list[Record]:
    rows: list[Record] = []
    with suppress(BadQuotes):
        rows.extend(records(lines, separator))
    return rows


def _agreement(rows: list[Record]) -> float:
    """How many rows split into the same number of fields, if most rows split at all."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths or (widths.total() * 2 <= len(rows) and len(rows[-1].cells) == 1):
        return 0
    # Rows that are split inside a quoted field keep stray quotes.
    stray = sum(any(cell.count('"') % 2 for cell in row.cells) for row in rows)
    return max(widths.values()) - stray / (len(rows) + 1)


def _check_not_wrapped(file: TextFile, rows: list[Record]) -> None:
    if len(rows) < 2 or any(len(row.cells) > 1 for row in rows):
        return
    if any(all(separator in row.cells[0] for row in rows) for separator in SEPARATORS):
        raise InputError(
            f"{file.name}, line {rows[0].line} has 1 field: every line, header included, is "
            "wrapped whole in quotes. Export the file again with each value in its own column."
        )


def _find_header(file: TextFile, rows: list[Record]) -> Record:
    """The fullest row above the first full row that holds a number or a date."""
    usual = median_high(len(row.filled) for row in rows)
    start = next(
        (i for i, row in enumerate(rows) if len(row.filled) >= usual and _values(row)), len(rows)
    )
    above = max(rows[:start], key=lambda row: len(row.filled), default=None)
    if above and (start == len(rows) or not _is_title(above, usual)):
        return above
    if _may_be_names(rows[start], rows[start + 1 :]):
        return rows[start]
    if above and len(above.cells) == len(rows[start].cells) <= 2:
        return above
    raise InputError(
        f"{file.name} has no header: line {rows[start].line} holds values where column names "
        "should be. Add a line of names above it."
    )


def _without_stray_separators(header: list[str], below: list[list[str]]) -> list[str]:
    """Drops the nameless end of a header that is longer than every row."""
    widest = max(map(len, below), default=0)
    return header if any(map(str.strip, header[widest:])) else header[:widest]


def _is_title(row: Record, usual: int) -> bool:
    """Whether the row is too empty to be a header. A header may have nameless columns."""
    if len(row.filled) > 1:
        return len(row.filled) * 3 <= usual
    return usual > 1 and bool(row.cells[0].strip())


def _values(row: Record) -> list[str]:
    return [cell for cell in row.filled if is_number_or_date(cell)]


def _may_be_names(row: Record, below: list[Record]) -> bool:
    """Columns may be named by whole numbers, as in 0,1,2,Class or id,amount,2024."""
    values = _values(row)
    if not all(value.isdecimal() and len(value) <= 4 for value in values):
        return False
    numbers = [int(value) for value in values]
    counting = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if len(values) == len(row.filled):
        return counting and len(numbers) > 2
    return (counting and len(numbers) > 1) or all(len(_values(r)) > len(values) for r in below[:1])
