"""From a path or a glob to a typed view."""

from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader import dates, numbers
from fraudsql.reader.conventions import Convention
from fraudsql.reader.conversion import check_finite, typed_columns
from fraudsql.reader.delimited import stage_text
from fraudsql.reader.files import format_of, matching_files
from fraudsql.reader.layout import TextTable, find_layout
from fraudsql.reader.names import NAMELESS, ROW_NUMBER, Table, choose_columns
from fraudsql.reader.options import Kind, ReadOptions
from fraudsql.reader.order import keeping_order
from fraudsql.reader.parquet import ParquetTable, describe, stage_parquet
from fraudsql.reader.text import copy_text
from fraudsql.reader.totals import check_no_total
from fraudsql.reader.workbook import copy_sheet
from fraudsql.sql import identifier

DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class Loaded:
    #: The names of all the file's columns, wanted or not.
    columns: list[str]
    #: What the file's values or the options settled, if anything did.
    date_order: str | None
    decimal: str | None


def load(
    connection: DuckDBPyConnection,
    source: str,
    view: str,
    options: ReadOptions = DEFAULTS,
    wanted: Mapping[str, Kind] | None = None,
    optional: Collection[str] = (),
) -> Loaded:
    """Creates `view` over the rows of `source`, numbered from 1 in the column ROW_NUMBER.

    With `wanted`, the view has only those columns, under those names and of those kinds, and
    numbers are finite doubles. An `optional` column that the file lacks is left out.

    Text and workbooks are held in the table `<view>__rows`. Call this outside a transaction:
    row numbers come from that table's rowid, which is provisional until a commit.
    """
    view, table = identifier(view), identifier(f"{view}__rows")
    connection.execute(f"drop view if exists {view}; drop table if exists {table}")
    with (
        keeping_order(connection),
        TemporaryDirectory(prefix="fraudsql-") as scratch,
        ExitStack() as on_error,
    ):
        on_error.callback(connection.execute, f"drop table if exists {table}")
        texts, parquets, marks = _open(connection, source, options, Path(scratch))
        files = [*texts, *parquets]
        # Names have the first file's order and spelling.
        spellings = ChainMap(*(file.names for file in files))
        names = [spellings[key] for key in ChainMap(*reversed(spellings.maps))]
        all_any: dict[str, Kind] = dict.fromkeys(names, "any")
        columns = choose_columns(files, all_any if wanted is None else wanted, optional)
        marks |= _proved(files, numbers.marks_that_fit)
        orders = _proved(files, dates.orders_that_fit)
        decimal = Convention("decimal", options.decimal, options.usual_decimal, marks)
        order = Convention("date_order", options.date_order, options.usual_date_order, orders)
        if texts:
            mark = decimal.settled if marks else options.decimal
            staged = stage_text(connection, source, table, texts, columns, mark)
        else:
            staged = stage_parquet(connection, source, parquets, columns)
        if not staged.aggregate(["count(*)"])[0]:
            raise InputError(f"{source} has a header but no rows. Export the data again.")
        # Another separator than the comma suggests a locale in which 1.234 may be a thousand.
        point_is_likely = all(text.separator == "," for text in texts)
        typed = typed_columns(staged, decimal, order, point_is_likely=point_is_likely)
        if wanted is not None:
            check_finite(staged, typed)
        while wanted is None and names[-1].startswith(NAMELESS) and not staged.find(columns[-1]):
            del names[-1], typed[columns.pop()]
        on_error.pop_all()
    # Names are given apart from the query, where a column called c1 would hide a slot.
    header = ", ".join([ROW_NUMBER, *(identifier(column.name) for column in typed)])
    values = ", ".join([ROW_NUMBER, *(sql for sql, _ in typed.values())])
    connection.execute(f"create view {view} ({header}) as select {values} from {staged.relation}")
    return Loaded(names, order.settled, decimal.settled)


def _open(
    connection: DuckDBPyConnection, source: str, options: ReadOptions, scratch: Path
) -> tuple[list[TextTable], list[ParquetTable], set[str]]:
    """The source's text or Parquet files, and the decimal mark that workbooks were copied with."""
    texts, parquets, marks = [], [], set()
    for index, path in enumerate(matching_files(source)):
        format_, copy = format_of(path), scratch / f"{index}.csv"
        if format_ == "parquet":
            parquets.append(describe(connection, path))
            continue
        if format_ == "workbook":
            marks |= copy_sheet(path, copy, options)
        else:
            copy_text(path, copy, options.encoding, gzipped=format_ == "gzip")
        texts.append(find_layout(connection, path, copy))
    if parquets and texts:
        raise InputError(f"{source} matches Parquet files and others. Narrow the pattern.")
    for file in *texts, *parquets:
        check_no_total(file)
    return texts, parquets, marks


def _proved(files: Sequence[Table], fitting: Callable[[set[str]], set[str]]) -> set[str]:
    """What the first rows prove in any column, also in one that is not wanted."""
    columns = ({*cells} - {""} for file in files for cells in zip(*file.sample, strict=True))
    return {min(fits) for fits in map(fitting, columns) if len(fits) == 1}
