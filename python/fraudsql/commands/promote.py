"""Pin a version, which then scores until another is promoted.

examples:
  fraudsql promote 3
  fraudsql promote latest              lift the pin: each training's models score at once
"""

import argparse

from fraudsql import store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("version", type=version, help="a number, or `latest`")


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db, writable=True) as macros, store.committing(macros):
        macros.pin_version(options.version)


def version(text: str) -> int | str:
    return text if text == "latest" else int(text)
