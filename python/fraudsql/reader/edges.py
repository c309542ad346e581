"""What spreadsheets leave at a table's edges: empty columns to the right, a total below."""

import re
from dataclasses import replace

from fraudsql.reader.conversion import is_number_or_date
from fraudsql.reader.names import NAMELESS, ROW_NUMBER
from fraudsql.reader.staged import Staged

TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


def without_empty_margin(staged: Staged) -> Staged:
    """Drops the last columns while they have neither a name nor a value."""
    columns = list(staged.types)
    while columns[-1].name.startswith(NAMELESS) and len(columns) > 1:
        if staged.aggregate([f"count({columns[-1].slot})"])[0]:
            break
        columns.pop()
    return replace(staged, types={column: staged.types[column] for column in columns})


def check_no_total(staged: Staged, rows: int) -> None:
    """Refuses a last row that says Total below numbers or dates. A merchant may be called so."""
    columns = [column for column, type_ in staged.types.items() if type_ == "VARCHAR"]
    if not columns or rows < 2:
        return
    before, last = staged.connection.execute(
        f"select {', '.join(column.slot for column in columns)} from {staged.relation} "
        f"where {ROW_NUMBER} >= {rows - 1} order by {ROW_NUMBER}"
    ).fetchall()
    for column, above, value in zip(columns, before, last, strict=True):
        if value and above and TOTAL.fullmatch(value) and is_number_or_date(above):
            problem = "marks a row of totals, not a transaction. Remove the row"
            raise staged.refusal(column, f"{ROW_NUMBER} = {rows}", problem)
