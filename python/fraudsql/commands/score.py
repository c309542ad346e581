"""Score new rows with a saved model.

examples:
  fraudsql score today.csv --out scores.csv
  fraudsql score 'days/*.parquet' --out scores.parquet --detector boosting --version 3
"""

import argparse
from pathlib import Path

from fraudsql import database, reader, saved, settings, writer
from fraudsql.printing import tell
from fraudsql.sql import identifier, literal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="CSV, gzip, Parquet, xlsx or a quoted glob")
    parser.add_argument("--out", type=Path, required=True, help="a .csv, .csv.gz or .parquet file")
    parser.add_argument("--id", metavar="COLUMN", help="default: the id column of training")
    saved.add_model_flags(parser)
    settings.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    inputs = [*reader.matching_files(options.source), options.db]
    writer.check_target(options.out, inputs)
    with database.connect(options.db) as connection:
        model = saved.load(connection, options.detector, options.version)
    tell(f"Scoring with {model.detector}, version {model.version}")

    id_column = None if options.id == "none" else options.id or model.id_column
    wanted: dict[str, reader.Kind] = {id_column: "any"} if id_column else {}
    optional = wanted.keys() - model.input_columns.keys() - {options.id}
    wanted |= model.input_columns
    with database.scratch() as connection:
        read_options = settings.read_options(options)
        reader.load(connection, options.source, "new_rows", read_options, wanted, optional)
        if id_column and id_column not in connection.table("new_rows").columns:
            tell(f"The file has no column {id_column}, so transaction_id is the row number.")
            id_column = None
        connection.execute(f"attach {literal(str(options.db))} as saved (read_only)")
        scored = model.reading_from("new_rows", "saved.main.history")
        query = (
            f"select {identifier(id_column or reader.ROW_NUMBER)} as transaction_id, score,"
            f" is_flagged, decision from ({scored}) order by {reader.ROW_NUMBER}"
        )
        rows = writer.write(connection, query, options.out, inputs)
    tell(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {options.out}")
