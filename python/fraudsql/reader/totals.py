"""Refusing the row of totals that a spreadsheet or a report leaves below a table."""

import re

from fraudsql.errors import InputError
from fraudsql.reader.conversion import is_value
from fraudsql.reader.messages import shown
from fraudsql.reader.names import Table

TOTAL = re.compile(
    r"\W*(\w+ |sub-?)?(total[es]?|totaal|totaux|sum|summe|suma|somme|gesamt(summe)?)([ :*].*)?",
    re.IGNORECASE,
)


def check_no_total(table: Table) -> None:
    """A merchant may be called Total, so the word counts only where it is out of place."""
    above = table.sample[:-1] if table.sample[-1:] == [table.last] else table.sample
    columns = [*zip(table.names.values(), table.last, zip(*above, strict=True), strict=False)]
    has_gap = any(all(cells) and not last for _, last, cells in columns)
    opening = next(filter(None, table.last), None)
    for name, last, cells in columns:
        if not TOTAL.fullmatch(last) or any(map(TOTAL.fullmatch, cells)):
            continue
        values = [*filter(None, cells)]
        ids = {value for value in values if re.fullmatch(r"[^\s\d]*\d\S*", value)}
        coded = max(len(ids), sum(map(is_value, values))) > len(values) / 2
        if coded or (has_gap and last == opening):
            raise InputError(
                f"{table.path}, column {shown(name)}, last row: {shown(last)} marks a row of "
                "totals, not a transaction. Remove the row."
            )
