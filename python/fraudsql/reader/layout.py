"""Finding the separator and the header in a text file's first lines, as DuckDB splits them.

DuckDB's sniffer is no help here: one ragged line makes it skip the rows above as titles, or read
the whole file as one column.
"""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median_high

from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.conversion import is_value
from fraudsql.reader.files import path_literal
from fraudsql.reader.names import Table, check_width, clean_header
from fraudsql.reader.staged import MISSING

# The comma is last, to lose ties: the others seldom occur in every line by chance.
SEPARATORS = "\t;|,"
QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
MAX_LINE_LENGTH = 1_000_000


@dataclass(frozen=True)
class TextTable(Table):
    copy: Path
    separator: str
    #: The lines of the titles and the header.
    skip: int


def scan(path: Path, separator: str, fields: dict[str, str], options: str) -> str:
    return f"""read_csv(
        {path_literal(path)}, columns = {fields}, auto_detect = false, header = false,
        delim = '{separator}', quote = '"', escape = '"', comment = '', new_line = '\\n',
        hive_partitioning = false, {options})"""


def find_layout(connection: DuckDBPyConnection, path: Path, copy: Path) -> TextTable:
    head, last_line = _ends(copy)
    separator, width = _separator(head)
    check_width(path, width)

    def split(text: str) -> list[list[str]]:
        """The cells of each row. A blank line gives a row too, so that lines can be counted."""
        part = copy.with_suffix(".part")
        part.write_text(re.sub("(?m)^$", separator, text), "utf-8", newline="")
        fields = {f"f{at}": "VARCHAR" for at in range(width + 1)}
        options = "null_padding = true, strict_mode = false, parallel = false, nullstr = chr(1)"
        rows = connection.execute(f"from {scan(part, separator, fields, options)}").fetchall()
        return [[cell for cell in row if cell is not None] for row in rows]

    records = split(head)
    filled = [at for at, row in enumerate(records) if any(map(str.strip, row))]
    rows = [[cell.strip() for cell in records[at]] for at in filled]
    _check_is_table(path, rows)
    at = _find_header(path, rows)
    header, below = rows[at], rows[at + 1 :]
    # Separators that end the header, but no row, are stray.
    if not any(header[(widest := max(map(len, below), default=0)) :]):
        header = header[:widest]
    padded = ((row + [""] * len(header))[: len(header)] for row in [*below, split(last_line)[0]])
    *sample, last = (["" if c in MISSING else c for c in map(str.strip, row)] for row in padded)
    skip = sum(1 + "".join(row).count("\n") for row in records[: filled[at] + 1])
    # DuckDB's skip follows quotes, which a title may leave open.
    with copy.open("r+", encoding="utf-8", newline="") as file:
        file.write("\n".join(head.split("\n")[:skip]).replace('"', " "))
    return TextTable(path, clean_header(path, header), sample, last, copy, separator, skip)


def _ends(copy: Path) -> tuple[str, str]:
    """The first lines, and the last unless it ends a value that takes several."""
    with copy.open("rb") as file:
        start = file.read(MAX_LINE_LENGTH).decode(errors="ignore").rstrip("\n")
        file.seek(max(0, copy.stat().st_size - MAX_LINE_LENGTH))
        last = file.read().rstrip().rpartition(b"\n")[2].decode(errors="ignore")
    return "".join(re.findall("\n*+.+", start)[:300]), "" if last.count('"') % 2 else last


def _separator(head: str) -> tuple[str, int]:
    """The separator that splits most lines alike, and the most fields that it gives."""
    lines = [line for line in QUOTED.sub('""', head).split("\n") if line]
    counts = {s: Counter(line.count(s) for line in lines if s in line) for s in SEPARATORS}
    best = max(counts, key=lambda s: max(counts[s].values(), default=0))
    if counts[best].total() * 2 <= len(lines) and best not in "".join(lines[-1:]):
        best = ","
    return best, max(counts[best], default=0) + 1


def _check_is_table(path: Path, rows: list[list[str]]) -> None:
    if not (cells := [cell for row in rows for cell in row]):
        raise InputError(f"{path} is empty. Export the data again.")
    widths = {len(row) for row in rows}
    is_note = len(rows) < 20 and not any(is_value(cell) for row in rows[1:] for cell in row)
    is_prose = any(re.search(r"://|[:!]$|( \S+){3}", cell) for cell in rows[0])
    has_link = re.search(r"://|www\.", " ".join(cells))
    if is_note and has_link and (is_prose or len(widths) > 1 or widths == {1}):
        raise InputError(f"{path} holds no table, only text and a link. Fetch the data itself.")
    if widths == {1} and rows[1:] and any(all(s in cell for cell in cells) for s in SEPARATORS):
        raise InputError(
            f"{path}, line 1 has 1 field: every line, header included, is wrapped whole in "
            "quotes. Export the file again with each value in its own column."
        )


def _find_header(path: Path, rows: list[list[str]]) -> int:
    """The fullest row above the first full row that holds a number or a date."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = median_high(filled)
    full = (at for at, row in enumerate(rows) if filled[at] >= usual and any(map(is_value, row)))
    start = next(full, len(rows))
    above = max(range(start), key=filled.__getitem__, default=0)
    # A header may have nameless columns, but a title has little else.
    is_title = filled[above] * 3 <= usual if filled[above] > 1 else usual > 1 and rows[above][0]
    if start == len(rows) or (start and not is_title):
        return above
    # Columns may be named by whole numbers, as in 0,1,2,Class or id,amount,2024.
    values = [cell for cell in rows[start] if is_value(cell)]
    if all(value.isdecimal() and len(value) <= 4 for value in values):
        has_words = len(values) < filled[start]
        counting = all(int(value) - int(values[0]) == step for step, value in enumerate(values))
        fewer = all(sum(map(is_value, row)) > len(values) for row in rows[start + 1 :][:1])
        if (counting and len(values) + has_words > 2) or (has_words and fewer):
            return start
    if start and len(rows[above]) == len(rows[start]) <= 2:
        return above
    raise InputError(
        f"{path} has no header: its first row holds values where column names should be. "
        "Add a line of names above it."
    )
