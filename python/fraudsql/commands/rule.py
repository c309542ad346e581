"""Add, list or remove the rules that decide beside the model: block, then allow, then review.

examples:
  fraudsql rule add large --when 'amount > 2000' --then review
  fraudsql rule add stolen --column card --in stolen_cards.csv --then block
  fraudsql rule list
  fraudsql rule remove large
"""

import argparse
from functools import partial
from typing import TYPE_CHECKING, Any

import duckdb

from fraudsql import flags, reader, settings, store
from fraudsql.cards import masked
from fraudsql.commands import keywords
from fraudsql.errors import InputError
from fraudsql.frames import Data
from fraudsql.macros import Macros
from fraudsql.paths import StrPath
from fraudsql.printing import table

if TYPE_CHECKING:
    import pandas as pd

VERBS = ("add", "list", "remove")


def rule(
    verb: str = "list",
    name: str | None = None,
    *,
    db: StrPath | None = None,
    when: str | None = None,
    then: str | None = None,
    column: str | None = None,
    values: Data | None = None,
    dry_run: bool = False,
    **reading: Any,
) -> pd.DataFrame:
    """Adds, lists or removes rules, and returns those in force, in the order of precedence.

    `add` takes the SQL condition `when`, or a `column` and a file or a table of its `values`, or
    both. `attrs["trial"]` then counts what the rule would have done on recent rows, which is all
    that a `dry_run` does.
    """
    trial = _change(verb, name, db, when, then, column, values, dry_run, **reading)
    with store.opened(db) as macros:
        rules = macros.connection.execute(_listing(macros)).df()
    rules.attrs["trial"] = trial
    return rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("verb", choices=VERBS)
    parser.add_argument("name", nargs="?", metavar="NAME", help="adding a name again replaces it")
    parser.add_argument("--when", metavar="SQL", help="over the columns, the features and `score`")
    parser.add_argument("--then", choices=["allow", "review", "block"])
    parser.add_argument("--column", metavar="NAME", help="the column to look up in a list")
    parser.add_argument("--in", dest="values", metavar="FILE", help="the list, with a header")
    parser.add_argument(
        "--dry-run", action="store_true", help="only show what it would have done on recent rows"
    )
    flags.add_flags(parser, "reading")


def run(options: argparse.Namespace) -> None:
    _change(**keywords(options))
    if options.verb != "list":
        return
    with store.opened(options.db) as macros:
        rows = [
            (
                *(found[name] for name in ("precedence", "name", "action")),
                masked(macros.rule_words(found)),
                found["list_values"],
                str(found["added_at"])[:19],
            )
            for found in macros.fetch(_listing(macros))
        ]
    headers = ["precedence", "name", "action", "when", "list_values", "added_at"]
    print(table(headers, rows) if rows else "There are no rules.")


def _change(
    verb: str,
    name: str | None,
    db: StrPath | None,
    when: str | None,
    then: str | None,
    column: str | None,
    values: Data | None,
    dry_run: bool,
    **reading: Any,
) -> dict[str, Any] | None:
    if verb not in VERBS:
        raise InputError(f"the verb must be one of {', '.join(VERBS)}, not {verb}.")
    if verb != "add" and (when or then or column or dry_run or values is not None):
        raise InputError(f"--when, --then, --column, --in and --dry-run are not for `rule {verb}`.")
    if (verb == "list") != (name is None):
        raise InputError(f"`rule {verb}` takes {'no' if name else 'a'} name.")
    if verb == "add" and not then:
        raise InputError("say what the rule does, with --then allow, review or block.")
    if verb == "list":
        return None
    with (
        settings.given(reading, ["reading"], source=values) as given,
        store.opened(db, writable=True) as macros,
    ):
        listed = _load(macros, given) if values is not None else None
        with store.committing(macros):
            if verb == "remove":
                macros.retire_rule(name)
                return None
            try:
                return dict(macros.save_rule(name, then, when, column, listed, dry_run))
            except (duckdb.DataError, duckdb.ProgrammingError) as error:
                problem = masked(str(error).splitlines()[0])
                raise InputError(f"the rule {name} can't run on recent rows: {problem}.") from None


def _load(macros: Macros, given: dict[str, Any]) -> str:
    """The list as text, since its few values may look like something else: NO is Norway."""
    with macros.connection.cursor() as cursor:
        cursor.execute("use memory")
        load = partial(reader.load, cursor, given["source"], "listed", settings.read_options(given))
        load(dict.fromkeys(load({}).columns, "text"))
    return "memory.main.listed"


def _listing(macros: Macros) -> str:
    return f"""
        select precedence, name, action, condition, list_column, list_values, added_at
        from active_rules
        left join (
            select revision, count(*) as list_values from {macros.stored("rule_values")} group by 1
        ) using (revision)
        order by precedence"""
