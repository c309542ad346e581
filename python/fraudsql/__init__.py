"""Card-fraud detection in SQL. Each command is a function of its name: see docs/reference.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from fraudsql.errors import BuildError, InputError

if TYPE_CHECKING:
    from fraudsql.commands.check import check
    from fraudsql.commands.compare import compare
    from fraudsql.commands.explain import explain
    from fraudsql.commands.export import export
    from fraudsql.commands.feedback import feedback
    from fraudsql.commands.forget import forget
    from fraudsql.commands.inspect import inspect
    from fraudsql.commands.models import models
    from fraudsql.commands.monitor import monitor
    from fraudsql.commands.promote import promote
    from fraudsql.commands.queue import queue
    from fraudsql.commands.report import report
    from fraudsql.commands.rule import rule
    from fraudsql.commands.score import score
    from fraudsql.commands.threshold import threshold
    from fraudsql.commands.train import train
    from fraudsql.commands.undo import undo

__all__ = [
    "BuildError",
    "InputError",
    "check",
    "compare",
    "explain",
    "export",
    "feedback",
    "forget",
    "inspect",
    "models",
    "monitor",
    "promote",
    "queue",
    "report",
    "rule",
    "score",
    "threshold",
    "train",
    "undo",
]


def __getattr__(name: str) -> object:
    """Imports a command when it is first used."""
    if name not in __all__:
        raise AttributeError(f"module 'fraudsql' has no attribute {name!r}")
    return getattr(import_module(f"fraudsql.commands.{name}"), name)


def __dir__() -> list[str]:
    return __all__
