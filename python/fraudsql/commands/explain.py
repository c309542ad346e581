"""Show a logged decision as it was made: version, score, rule, reasons, inputs and features.

examples:
  fraudsql explain T0012345
  fraudsql explain 3f9a0c51d2e7-12        row 12 of a batch without ids
"""

import argparse
from typing import Any

from fraudsql import store
from fraudsql.paths import StrPath


def explain(id: str | int, *, db: StrPath | None = None) -> list[dict[str, Any]]:
    """Each logged decision on a transaction, the earliest first. Card numbers are whole.

    A decision has `decision`, `decided_at`, `batch`, `withdrawn_at`, `version`, `detector`,
    `score`, `threshold`, `block_threshold`, `model_decision`, `rule`, `inputs`, `features`,
    `reasons`, and the `feedback` that has come since.
    """
    with store.opened(db) as macros:
        return list(macros.explanations(id))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the transaction_id, as in `decisions`")


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db) as macros:
        print(*map(macros.explanation_text, macros.explanations(options.id)), sep="\n\n")
