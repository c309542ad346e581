"""Write one HTML page on the live model and the last training. It opens offline.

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


def report(
    out: StrPath = "report.html", *, db: StrPath | None = None, compare: bool = True
) -> Path:
    """Writes one HTML page on the live model and the last training, and returns its path.

    `compare=False` leaves out the comparison of versions, which scores up to 90 days twice.
    """
    out = Path(out)
    writer.check_target(out, [database_path(db)])
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The output {out} must end in .html.")
    with store.opened(db) as macros:
        store.require_whole_study(macros)
        from fraudsql.reporting.page import page

        text = page(macros, database_path(db), compare=compare)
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
    parser.add_argument(
        "--no-compare",
        dest="compare",
        action="store_false",
        help="leave out the comparison of versions, which scores up to 90 days twice",
    )


def run(options: argparse.Namespace) -> None:
    report(options.out, db=options.db, compare=options.compare)
