"""Giving each staged column its type, judged on all its values."""

from fraudsql.reader import dates, numbers
from fraudsql.reader.names import Column
from fraudsql.reader.options import ReadOptions
from fraudsql.reader.staged import Staged, is_one_of

BOOLEAN_WORDS = ("true", "yes", "false", "no")
# These mean true and false only where a boolean is expected: F may be a gender.
TRUE_WHEN_WANTED = ("true", "yes", "t", "y", "1", "1.0")
FALSE_WHEN_WANTED = ("false", "no", "f", "n", "0", "0.0")
WANTED_TYPES = {"number": "DOUBLE", "boolean": "BOOLEAN", "timestamp": "TIMESTAMP"}


def typed_columns(staged: Staged, options: ReadOptions) -> dict[Column, tuple[str, str]]:
    """The SQL and the type of each column."""
    result = {column: (column.slot, type_) for column, type_ in staged.types.items()}
    numeric, as_dates = [], []
    for column, (example, all_integers) in _first_look(staged).items():
        kind = column.kind if column.kind != "any" else _kind_of(example)
        converted = None
        if example is None:
            type_ = WANTED_TYPES.get(kind, "VARCHAR")
            converted = f"cast({column.slot} as {type_})", type_
        elif kind == "number" and all_integers:
            type_ = WANTED_TYPES.get(column.kind, "BIGINT")
            converted = f"cast({column.slot} as {type_})", type_
        elif kind == "number":
            numeric.append(column)
        elif kind == "timestamp":
            as_dates.append(dates.survey(staged, column, options.date_order))
        elif kind == "boolean":
            converted = _boolean(staged, column)
        result[column] = converted or result[column]

    plain = numbers.plain_decimals(staged, numeric if options.decimal != "comma" else [])
    result |= {column: (f"cast({column.slot} as double)", "DOUBLE") for column in plain}
    as_numbers = [numbers.survey(staged, column) for column in numeric if column not in plain]

    # What one column proves about the file's conventions settles the columns that prove nothing.
    marks = {found.marks.pop() for found in as_numbers if len(found.marks) == 1} | staged.marks
    if plain:
        marks.add("point")
    orders = {found.orders.pop() for found in as_dates if len(found.orders) == 1}
    for number in as_numbers:
        if converted := numbers.convert(staged, number, options.decimal, marks):
            result[number.column] = converted
    for date in as_dates:
        if converted := dates.convert(staged, date, options.date_order, orders):
            result[date.column] = converted
    return result


def check_finite(staged: Staged, typed: dict[Column, tuple[str, str]]) -> None:
    doubles = {column: sql for column, (sql, type_) in typed.items() if type_ == "DOUBLE"}
    if not doubles:
        return
    finite = staged.aggregate([f"bool_and(isfinite({sql}))" for sql in doubles.values()])
    for (column, sql), is_finite in zip(doubles.items(), finite, strict=True):
        if is_finite is False:
            problem = "is not a finite number. Correct it, or leave it empty if it is missing"
            raise staged.refusal(column, f"not isfinite({sql})", problem)


def is_number_or_date(value: str) -> bool:
    return not value.isalpha() and _kind_of(value) in ("number", "timestamp")


def _first_look(staged: Staged) -> dict[Column, tuple[str | None, bool]]:
    """For each text column that may be something else: a value, and whether all are integers."""
    columns = [c for c, type_ in staged.types.items() if type_ == "VARCHAR" and c.kind != "text"]
    if not columns:
        return {}
    found = staged.aggregate(
        [f"any_value({column.slot})" for column in columns]
        + [f"bool_and({numbers.is_integer(column.slot)})" for column in columns]
    )
    return {column: (found[i], found[len(columns) + i]) for i, column in enumerate(columns)}


def _kind_of(example: str | None) -> str:
    """The only kind that a column with this value in it can have, other than text."""
    if example is None:
        return "text"
    if numbers.marks_that_fit([example]):
        return "number"
    if example.lower() in BOOLEAN_WORDS:
        return "boolean"
    return "timestamp" if dates.looks_like_date(example) else "text"


def _boolean(staged: Staged, column: Column) -> tuple[str, str] | None:
    word = f"lower({column.slot})"
    wanted = column.kind == "boolean"
    words = TRUE_WHEN_WANTED + FALSE_WHEN_WANTED if wanted else BOOLEAN_WORDS
    misfit = f"not {is_one_of(word, words)}"
    if not staged.aggregate(["count(*)"], misfit)[0]:
        return is_one_of(word, TRUE_WHEN_WANTED), "BOOLEAN"
    if wanted:
        raise staged.refusal(column, misfit, "is not a boolean. Write true, false, yes, no, 1 or 0")
    return None
