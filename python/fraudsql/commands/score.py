"""Score new rows with a saved model, and log the decisions.

examples:
  fraudsql score today.csv --out scores.csv --reasons
  fraudsql score 'days/*.parquet' --out scores.parquet --detector boosting --version 3 --no-log
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from fraudsql import flags, frames, reader, settings, store, writer
from fraudsql.commands import keywords
from fraudsql.frames import Data
from fraudsql.paths import StrPath
from fraudsql.printing import tell
from fraudsql.scoring import Batch

if TYPE_CHECKING:
    import pandas as pd


def score(
    data: Data,
    *,
    db: StrPath | None = None,
    log: bool = True,
    reasons: bool = False,
    id: str | None = None,
    detector: str | None = None,
    version: int | None = None,
    accept_changes: bool = False,
    **reading: Any,
) -> pd.DataFrame:
    """Scores a file or a table with a saved model: by default, the champion that is in use.

    Returns `transaction_id`, `score`, `is_flagged` and `decision` in the input's order, with a
    pandas input's index. `reasons` adds the features that raised each alert most. With `log`, the
    rows join the log, the history and the queue, and `attrs["batch"]` names them for `undo`.
    While there are rules, the column `rule` names the one that decided.
    """
    with _scored(data, db, log, reasons, id, detector, version, accept_changes, **reading) as batch:
        scores = batch.macros.connection.execute(batch.output()).df()
        batch.macros.connection.commit()
    if frames.is_pandas(data):
        scores.index = cast("pd.DataFrame", data).index
    scores.attrs["batch"] = batch.name
    return scores


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--out", type=Path, required=True, help="a .csv, .csv.gz or .parquet file")
    parser.add_argument("--id", metavar="COLUMN", help="default: the id column of training")
    parser.add_argument(
        "--reasons", action="store_true", help="add the features that raised each alert most"
    )
    parser.add_argument(
        "--no-log",
        dest="log",
        action="store_false",
        help="only read the database: the rows join neither the log, the history nor the queue",
    )
    parser.add_argument(
        "--accept-changes",
        action="store_true",
        help="score rows that are refused for being unlike training's, now and from now on",
    )
    flags.add_model_flags(parser)
    flags.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    inputs = [*reader.matching_files(options.data), options.db]
    writer.check_target(options.out, inputs)
    with _scored(**keywords(options, "out")) as batch:
        # The log commits once the file is written, and the file appears once the log has.
        connection = batch.macros.connection
        rows = writer.write(connection, batch.output(), options.out, inputs, connection.commit)
    tell(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {options.out}")


@contextmanager
def _scored(
    data: Data,
    db: StrPath | None,
    log: bool,
    reasons: bool,
    id: str | None,
    detector: str | None,
    version: int | None,
    accept_changes: bool,
    **reading: Any,
) -> Iterator[Batch]:
    """The decided rows, in a transaction that the caller commits once it has taken them."""
    said: list[str] = []
    chosen = {"accept_changes": accept_changes}
    with (
        frames.as_file(data) as source,
        settings.given(reading, ["reading"], source=source) as given,
        store.opened(db, chosen, writable=log, say=said.append) as macros,
    ):
        model = macros.saved_model(detector, version)
        tell(f"Scoring with {model['detector']}, version {model['version']}")
        read_options = settings.read_options(given, model["source_columns"])
        batch = Batch(macros, model, source, read_options, id, is_logged=log)
        if log:
            batch.recall()
        if reasons:
            batch.explain()
        macros.connection.begin()
        if log:
            batch.log()
        yield batch
    for line in said:
        print(line)
