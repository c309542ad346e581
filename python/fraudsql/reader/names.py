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


def key(name: str) -> str:
    """What is left of a name without letter case and stray spaces."""
    return " ".join(name.split()).casefold()


def check_width(path: Path, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            f"{path} has {width:,} columns, and the limit is {MAX_COLUMNS:,}. Export fewer columns."
        )


def clean_header(path: Path, cells: Sequence[str]) -> list[str]:
    check_width(path, len(cells))
    names = [cell.strip() or f"{NAMELESS}{index}" for index, cell in enumerate(cells)]
    seen: dict[str, int] = {}
    for position, name in enumerate(names, 1):
        first = seen.setdefault(key(name), position)
        if first != position:
            raise InputError(
                f"{path} has a duplicate column name: columns {first} and {position} are both "
                f"called {shown(name)}, ignoring letter case. Rename or remove one."
            )
    return names


def choose_columns(
    headers: Sequence[tuple[Path, list[str]]],
    wanted: Mapping[str, Kind] | None,
    optional: Collection[str],
) -> list[Column]:
    """The view's columns. Each is in every file, though not always in the same position."""
    first_path, first_names = headers[0]
    kinds: Mapping[str, Kind]
    if wanted is None:
        kinds = dict.fromkeys(first_names, "any")
        for path, names in headers[1:]:
            _check_same_columns(first_path, first_names, path, names)
    else:
        anywhere = {key(name) for _, names in headers for name in names}
        kinds = {n: kind for n, kind in wanted.items() if n not in optional or key(n) in anywhere}
        for path, names in headers:
            if missing := _absent(list(kinds), names):
                raise InputError(
                    f"{path} has no column {listed(missing)}. Its columns are {listed(names)}."
                )
    if ROW_NUMBER in map(key, kinds):
        raise InputError(
            f"{first_path} has a column called {ROW_NUMBER}, the name that fraudsql gives to "
            "row numbers. Rename or remove it."
        )
    return [Column(name, kind, f"c{index}") for index, (name, kind) in enumerate(kinds.items())]


def positions(names: list[str], columns: Sequence[Column]) -> dict[Column, int]:
    by_key = {key(name): position for position, name in enumerate(names)}
    return {column: by_key[key(column.name)] for column in columns}


def _absent(names: list[str], others: list[str]) -> list[str]:
    present = set(map(key, others))
    return [name for name in names if key(name) not in present]


def _check_same_columns(first: Path, first_names: list[str], path: Path, names: list[str]) -> None:
    if different := _absent(first_names, names) + _absent(names, first_names):
        raise InputError(
            f"{first} and {path} have different columns: only one has {listed(different)}. "
            "Narrow the pattern to files with the same columns."
        )
