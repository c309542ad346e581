"""Pin a version, which then scores until another is promoted.

examples:
  fraudsql promote 3
  fraudsql promote latest              lift the pin: each training's models score at once
"""

import argparse

from fraudsql import database, saved


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("version", type=version, help="a number, or `latest`")


def run(options: argparse.Namespace) -> None:
    with database.connect(options.db) as connection:
        saved.load(connection, None, options.version)
    from fraudsql.project import Project

    wanted = "latest" if options.version is None else options.version
    Project(options.db, tell=print).operation("promote", version=wanted)


def version(text: str) -> int | None:
    return None if text == "latest" else int(text)
