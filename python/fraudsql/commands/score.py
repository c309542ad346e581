"""Score new rows with a saved model, and log the decisions.

examples:
  fraudsql score today.csv --out scores.csv --reasons
  fraudsql score 'days/*.parquet' --out scores.parquet --detector boosting --version 3 --no-log
"""

import argparse
from pathlib import Path

from fraudsql import reader, settings, store, writer
from fraudsql.printing import tell
from fraudsql.scoring import Batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--out", type=Path, required=True, help="a .csv, .csv.gz or .parquet file")
    parser.add_argument("--id", metavar="COLUMN", help="default: the id column of training")
    parser.add_argument(
        "--reasons", action="store_true", help="add the features that raised each alert most"
    )
    parser.add_argument(
        "--no-log",
        action="store_true",
        help="only read the database: the rows join neither the log, the history nor the queue",
    )
    parser.add_argument(
        "--accept-changes",
        action="store_true",
        help="score rows that are refused for being unlike training's, now and from now on",
    )
    store.add_model_flags(parser)
    settings.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    inputs = [*reader.matching_files(options.source), options.db]
    writer.check_target(options.out, inputs)
    chosen = {"accept_changes": options.accept_changes}
    said: list[str] = []
    with store.opened(options.db, chosen, writable=not options.no_log, say=said.append) as macros:
        model = macros.saved_model(options.detector, options.version)
        tell(f"Scoring with {model['detector']}, version {model['version']}")
        read_options = settings.read_options(
            settings.given(options, tables=False), model["source_columns"]
        )
        batch = Batch(macros, model, options.source, read_options, options.id)
        if not options.no_log:
            batch.recall()
        if options.reasons:
            batch.explain()
        # The log commits once the file is written, and the file appears once the log has.
        connection = macros.connection.begin()
        if not options.no_log:
            batch.log()
        rows = writer.write(connection, batch.output(), options.out, inputs, connection.commit)
    for line in said:
        print(line)
    tell(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {options.out}")
