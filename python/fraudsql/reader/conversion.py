"""Giving each staged column its type, judged on all its values."""

from fraudsql.reader import dates, numbers
from fraudsql.reader.conventions import Convention
from fraudsql.reader.names import Column
from fraudsql.reader.options import MARKS
from fraudsql.reader.staged import Staged, is_one_of

BOOLEANS = ("true", "yes", "false", "no")
# These mean true and false only where a boolean is expected: F may be a gender.
TRUE, FALSE = ("true", "yes", "t", "y", "1", "1.0"), ("false", "no", "f", "n", "0", "0.0")
TYPES = {"number": "DOUBLE", "boolean": "BOOLEAN", "timestamp": "TIMESTAMP"}


def kind_of(value: str) -> str:
    """The only kind that a column with this value in it can have, other than text."""
    if numbers.marks_that_fit([value]):
        return "number"
    if value.lower() in BOOLEANS:
        return "boolean"
    return "timestamp" if dates.SPELLING.fullmatch(value) else "text"


def is_value(cell: str) -> bool:
    return not cell.isalpha() and kind_of(cell) in ("number", "timestamp")


def typed_columns(
    staged: Staged, decimal: Convention, order: Convention, *, point_is_likely: bool
) -> dict[Column, tuple[str, str]]:
    """The SQL and the type of each column."""
    typed = {column: (column.slot, type_) for column, type_ in staged.types.items()}
    texts = [c for c, type_ in staged.types.items() if type_ == "VARCHAR" and c.kind != "text"]
    examples = staged.aggregate(f"any_value({column.slot})" for column in texts)
    for column, example in zip(texts, examples, strict=True):
        text = column.slot
        kind = kind_of(example or "") if column.kind == "any" else column.kind
        not_integer = f"try_cast({text} as bigint)::varchar is distinct from {text}"
        if example is None:
            typed[column] = text, TYPES.get(kind, "VARCHAR")
        elif kind == "number" and not staged.find(column, not_integer):
            typed[column] = text, TYPES.get(column.kind, "BIGINT")
        elif kind == "number":
            decimal.readings[column] = {mark: numbers.reading(text, mark) for mark in MARKS}
            if point_is_likely and staged.find(column, f"contains({text}, '.')"):
                decimal.likely[column] = {"point"}
        elif kind == "timestamp":
            order.readings[column] = dates.readings(staged, column, order.chosen or order.usual)
        elif kind == "boolean":
            words = BOOLEANS if column.kind == "any" else TRUE + FALSE
            misfit = f"not {is_one_of(f'lower({text})', words)}"
            if not staged.find(column, misfit):
                typed[column] = is_one_of(f"lower({text})", TRUE), "BOOLEAN"
            elif column.kind == "boolean":
                staged.forbid(
                    column, misfit, "is not a boolean. Write true, false, yes, no, 1 or 0"
                )
    for column, digits in decimal.settle(staged).items():
        if type_ := numbers.exact_type(staged, column, digits):
            typed[column] = digits, type_
    typed |= {column: (sql, "TIMESTAMP") for column, sql in order.settle(staged).items()}
    return {column: (f"cast({sql} as {type_})", type_) for column, (sql, type_) in typed.items()}


def check_finite(staged: Staged, typed: dict[Column, tuple[str, str]]) -> None:
    problem = "is not a finite number. Correct it, or leave it empty if it is missing"
    for column, (sql, type_) in typed.items():
        if type_ == "DOUBLE":
            staged.forbid(column, f"not isfinite({sql})", problem)
