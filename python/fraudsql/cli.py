"""The `fraudsql` command. Results go to standard output, progress to standard error."""

import argparse
import gc
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import duckdb

from fraudsql import commands
from fraudsql.errors import BuildError, InputError, explained
from fraudsql.paths import database_path


def main(arguments: Sequence[str] | None = None) -> int:
    # dbt makes millions of objects as it starts, and Python's collector would scan them often.
    gc.set_threshold(200_000)
    # A scheduler's stop tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = parser().parse_args(arguments)
    try:
        return int(options.run(options) or 0)
    except InputError as error:
        return _stop(str(error), 2)
    except BrokenPipeError:
        # The reader of the output, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (BuildError, duckdb.Error, OSError) as error:
        return _stop(explained(str(error)), 1)
    except KeyboardInterrupt:
        return _stop("interrupted. The saved models are as they were.", 130)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="fraudsql",
        description="Card-fraud detection that is trained, judged and run in SQL.",
        epilog="examples:\n  fraudsql train history.csv\n  fraudsql score new.csv --out scores.csv",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    subparsers = root.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        # A command's module imports dbt, pandas and the like only when it runs.
        module = import_module(f"fraudsql.commands.{name}")
        summary, examples = str(module.__doc__).split("\n\n", 1)
        command = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=examples,
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.add_argument(
            "--db",
            type=Path,
            default=database_path(None),
            metavar="PATH",
            help="the database file (default: %(default)s)",
        )
        command.set_defaults(run=module.run)
    return root


def _stop(message: str, status: int) -> int:
    print(f"fraudsql: {message}", file=sys.stderr)
    return status
