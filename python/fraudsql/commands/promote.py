"""Pin a version, which then scores until another is promoted.

examples:
  fraudsql promote 3
  fraudsql promote latest              lift the pin: each training's models score at once
"""

import argparse
from typing import Literal

from fraudsql import store
from fraudsql.paths import StrPath


def promote(version: int | Literal["latest"], *, db: StrPath | None = None) -> None:
    """Pins a version, with its own thresholds. `"latest"` lifts the pin."""
    with store.opened(db, writable=True) as macros, store.committing(macros):
        macros.pin_version(version)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("version", type=version, help="a number, or `latest`")


def run(options: argparse.Namespace) -> None:
    promote(options.version, db=options.db)


def version(text: str) -> int | str:
    return text if text == "latest" else int(text)
