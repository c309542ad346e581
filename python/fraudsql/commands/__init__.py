"""One module for each command. Its docstring is the command's help.

The function of the module's name does the work, and `fraudsql.__all__` offers it to Python.
`add_arguments` and `run` are the command line's layer. Where the function returns a frame, both
call one helper, so that the command line doesn't import pandas.
"""

import argparse
from typing import Any


def keywords(options: argparse.Namespace, *but: str) -> dict[str, Any]:
    """A command's arguments and flags, which have the names of its function's parameters."""
    return {name: value for name, value in vars(options).items() if name not in ("run", *but)}
