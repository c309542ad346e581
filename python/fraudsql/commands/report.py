"""Write one HTML page of charts about a built database. It opens offline.

examples:
  fraudsql report --out report.html
  fraudsql report --db march.duckdb --out march.html
"""

import argparse
from pathlib import Path

from fraudsql import store, writer
from fraudsql.errors import InputError
from fraudsql.printing import tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default="report.html",
        metavar="FILE.html",
        help="the file to write (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> None:
    writer.check_target(options.out, [options.db])
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The output {options.out} must end in .html.")
    with store.opened(options.db) as macros:
        store.require_whole_study(macros)
        from fraudsql.report.page import page

        text = page(macros.connection)
    with writer.replacing(options.out) as temporary:
        temporary.write_text(text, encoding="utf-8")
    tell(f"Wrote {options.out}")
