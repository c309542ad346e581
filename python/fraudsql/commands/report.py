"""Write one HTML page of charts about a built database. It opens offline.

examples:
  fraudsql report --out report.html
  fraudsql report --db march.duckdb --out march.html
"""

import argparse
from pathlib import Path

from fraudsql import store, writer
from fraudsql.errors import InputError
from fraudsql.paths import StrPath, database_path
from fraudsql.printing import tell


def report(out: StrPath = "report.html", *, db: StrPath | None = None) -> Path:
    """Writes one HTML page of charts about the last training, and returns its path."""
    out = Path(out)
    writer.check_target(out, [database_path(db)])
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The output {out} must end in .html.")
    with store.opened(db) as macros:
        store.require_whole_study(macros)
        from fraudsql.reporting.page import page

        text = page(macros.connection)
    with writer.replacing(out) as temporary:
        temporary.write_text(text, encoding="utf-8")
    tell(f"Wrote {out}")
    return out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default="report.html",
        metavar="FILE.html",
        help="the file to write (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> None:
    report(options.out, db=options.db)
