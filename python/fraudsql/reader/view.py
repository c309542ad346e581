"""From a path or a glob to a typed view."""

from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.conversion import check_finite, typed_columns
from fraudsql.reader.delimited import stage_text
from fraudsql.reader.edges import check_no_total, without_empty_margin
from fraudsql.reader.files import Format, format_of, matching_files
from fraudsql.reader.layout import Layout, find_layout
from fraudsql.reader.lines import TextFile
from fraudsql.reader.names import ROW_NUMBER, choose_columns
from fraudsql.reader.options import Kind, ReadOptions
from fraudsql.reader.order import keeping_order
from fraudsql.reader.parquet import describe, stage_parquet
from fraudsql.reader.staged import Staged
from fraudsql.reader.workbook import sheet_as_text
from fraudsql.sql import identifier

DEFAULTS = ReadOptions()


def load(
    connection: DuckDBPyConnection,
    source: str,
    view: str,
    options: ReadOptions = DEFAULTS,
    wanted: Mapping[str, Kind] | None = None,
    optional: Collection[str] = (),
) -> None:
    """Creates `view` over the rows of `source`, numbered from 1 in the column ROW_NUMBER.

    With `wanted`, the view has only those columns, under those names and of those kinds, and
    numbers are finite doubles. An `optional` column that the file lacks is left out.

    Text and workbooks are held in the table `<view>__rows`. Call this outside a transaction:
    row numbers come from that table's rowid, which is provisional until a commit.
    """
    table = identifier(f"{view}__rows")
    connection.execute(f"drop view if exists {identifier(view)}; drop table if exists {table}")
    try:
        with keeping_order(connection):
            staged = _stage(connection, source, table, options, wanted, optional)
        (rows,) = staged.aggregate(["count(*)"])
        if not rows:
            raise InputError(f"{source} has a header but no rows. Export the data again.")
        check_no_total(staged, rows)
        if wanted is None:
            staged = without_empty_margin(staged)
        typed = typed_columns(staged, options)
        if wanted is not None:
            check_finite(staged, typed)
    except InputError:
        connection.execute(f"drop table if exists {table}")
        raise
    # Names are given apart from the query, where a column called c1 would hide a slot.
    names = ", ".join([ROW_NUMBER, *(identifier(column.name) for column in typed)])
    values = ", ".join([ROW_NUMBER, *(sql for sql, _ in typed.values())])
    connection.execute(
        f"create view {identifier(view)} ({names}) as select {values} from {staged.relation}"
    )


def _stage(
    connection: DuckDBPyConnection,
    source: str,
    table: str,
    options: ReadOptions,
    wanted: Mapping[str, Kind] | None,
    optional: Collection[str],
) -> Staged:
    formats = {path: format_of(path) for path in matching_files(source)}
    if "parquet" in formats.values():
        if other := next((path for path in formats if formats[path] != "parquet"), None):
            raise InputError(
                f"{source} matches Parquet files and others, such as {other}. Narrow the pattern."
            )
        files = [describe(connection, path) for path in formats]
        columns = choose_columns([(file.path, file.names) for file in files], wanted, optional)
        return stage_parquet(connection, source, files, columns)

    with TemporaryDirectory(prefix="fraudsql-") as folder:
        scratch = Path(folder)
        layouts = [
            _layout(path, format_, scratch / f"sheet_{index}.csv", options)
            for index, (path, format_) in enumerate(formats.items())
        ]
        columns = choose_columns([(x.file.name, x.names) for x in layouts], wanted, optional)
        return stage_text(connection, source, table, layouts, columns, options, scratch)


def _layout(path: Path, format_: Format, copy: Path, options: ReadOptions) -> Layout:
    if format_ == "workbook":
        return find_layout(sheet_as_text(path, copy, options), separator=",")
    return find_layout(TextFile(path, path, format_ == "gzip", options.encoding))
