"""Score two versions on the same labelled rows, which neither was fitted or tuned on.

examples:
  fraudsql compare 3 4
  fraudsql compare 3 4 --detector boosting --json
"""

import argparse
import json
from typing import Any

from fraudsql import store, templates
from fraudsql.commands import keywords
from fraudsql.paths import StrPath


def compare(
    a: int, b: int, *, db: StrPath | None = None, detector: str | None = None
) -> dict[str, Any]:
    """Two versions' champions, or one detector of each, on rows that neither learnt from.

    `average_precision` is by version, as text. `difference` is b's less a's, between
    `difference_low` and `difference_high`. `better` is the version that is ahead, or None if the
    `rows` and `frauds` don't tell. `budgets` has what each catches with equally many alerts.
    """
    with store.opened(db) as macros:
        return dict(macros.compare_versions(a, b, detector))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=int, metavar="A", help="a version, such as the one in use")
    parser.add_argument("b", type=int, metavar="B", help="another; the difference is B less A")
    parser.add_argument("--detector", metavar="NAME", help="default: each version's champion")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    found = compare(**keywords(options, "json"))
    in_words = templates.pure_macro("comparison_text")
    print(json.dumps(found, indent=2) if options.json else in_words(found))
