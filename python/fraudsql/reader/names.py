"""Column names: cleaning a header, and finding the columns that the caller wants in it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fraudsql.errors import InputError
from fraudsql.reader.messages import listed, shown
from fraudsql.reader.options import Kind

ROW_NUMBER = "fraudsql_row"
NAMELESS = "Unnamed: "
MAX_COLUMNS = 2_000


@dataclass(frozen=True)
class Column:
    """A column of the view. Until the view names it, SQL calls it `slot`."""

    name: str
    kind: Kind
    slot: str


@dataclass(frozen=True)
class Table:
    """One file's column names by their keys, and its first and last rows as text."""

    path: Path
    names: dict[str, str]
    sample: list[list[str]]
    last: list[str]

    def position(self, column: Column) -> int:
        return [*self.names].index(key(column.name))


def key(name: str) -> str:
    """What is left of a name without letter case and stray spaces."""
    return " ".join(name.split()).casefold()


def check_width(path: Path, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            f"{path} has {width:,} columns, and the limit is {MAX_COLUMNS:,}. Export fewer columns."
        )


def clean_header(path: Path, cells: Sequence[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for index, cell in enumerate(cells):
        if key(name := cell.strip() or f"{NAMELESS}{index}") in names:
            raise InputError(
                f"{path} has a duplicate column name: columns {[*names].index(key(name)) + 1} and "
                f"{index + 1} are both {shown(name)}, ignoring letter case. Rename or remove one."
            )
        names[key(name)] = name
    return names


def choose_columns(
    tables: Sequence[Table], wanted: Mapping[str, Kind], optional: Collection[str]
) -> list[Column]:
    """The view's columns. Each is in every file, though not always in the same position."""
    names = [n for n in wanted if n not in optional or any(key(n) in t.names for t in tables)]
    for table in tables:
        if missing := [name for name in names if key(name) not in table.names]:
            has = listed([*table.names.values()])
            raise InputError(
                f"{table.path} has no column {listed(missing)}. Its columns are {has}."
            )
    if ROW_NUMBER in map(key, names):
        raise InputError(
            f"The column name {ROW_NUMBER} is kept for row numbers. Rename the column."
        )
    return [Column(name, wanted[name], f"c{index}") for index, name in enumerate(names)]
