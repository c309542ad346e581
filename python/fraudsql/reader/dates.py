"""Dates and times as people spell them. The pattern serves both Python and DuckDB."""

import re
from dataclasses import dataclass

from fraudsql.reader.names import Column
from fraudsql.reader.options import DateOrder, setting
from fraudsql.reader.staged import Staged
from fraudsql.sql import literal

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
YEAR = "(?:[0-9]{4}|[0-9]{2})"
DATES = (
    "[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}",
    f"[0-9]{{1,2}}[-/][0-9]{{1,2}}[-/]{YEAR}",
    # With points, a short year needs padded fields: 1.2.10 is a version number.
    "[0-9]{1,2}[.] ?[0-9]{1,2}[.] ?[0-9]{4}",
    "[0-9]{2}[.][0-9]{2}[.][0-9]{2}",
    f"{DAY}[-/. ]*{MONTH}[-/., ]*{YEAR}",
    f"{MONTH}[-/. ]+{DAY}[-/., ]+{YEAR}",
    f"[0-9]{{4}}[-/. ]{MONTH}[-/. ]{DAY}",
)
DATE = f"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?({'|'.join(DATES)})"
BEFORE_TIME = "(?:[T:]|,? +(?:at )?)"
PATTERN = (
    f"(?i)^{DATE}(?:{BEFORE_TIME}([0-9]{{1,2}}):([0-9]{{2}})(?::([0-9]{{2}}(?:[.,][0-9]+)?))?"
    "[ \u202f]*([ap]m)? *(?:Z|UTC|GMT)?(?:([+-])([0-9]{1,2}):?([0-9]{2})?)?)?$"
)
PARTS = ["date", "hour", "minute", "second", "half", "sign", "zone_hours", "zone_minutes"]
ISO = "[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:[.][0-9]+)?Z?)?)?"

# A short year comes first, because %Y would read 19 as the year 19.
NUMERIC_FORMATS: dict[DateOrder, list[str]] = {
    "dmy": ["%d-%m-%y", "%d-%m-%Y"],
    "mdy": ["%m-%d-%y", "%m-%d-%Y"],
    "ymd": ["%y-%m-%d"],
}
NAMED_FORMATS = ["%d-%b-%y", "%d-%b-%Y", "%b-%d-%y", "%b-%d-%Y"]
ISO_WITH_OFFSET = "[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:]{8}(?:[.][0-9]+)?[+-][0-9]{2}(?::?[0-9]{2})?"
ALL_DIGITS = (
    r"([0-9]{1,4})([-/.])[0-9]{1,2}\2([0-9]{1,4})"
    "(?:([T ])[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?( [AP]M)?)?"
)
FIELD_SHAPES = {"%Y": "[0-9]{4}", "%y": "[0-9]{2}", "%p": "[AP]M"}
_PATTERN = re.compile(PATTERN)


def looks_like_date(value: str) -> bool:
    return _PATTERN.fullmatch(value) is not None


@dataclass(frozen=True)
class Survey:
    """How a text column's values read as timestamps."""

    column: Column
    misfits: dict[DateOrder, int]
    is_iso: bool = False

    @property
    def orders(self) -> set[DateOrder]:
        return {order for order, count in self.misfits.items() if count == 0}


def survey(staged: Staged, column: Column, chosen: DateOrder | None) -> Survey:
    text = column.slot
    iso = f"regexp_full_match({text}, '{ISO}') and try_cast({text} as timestamp) is not null"
    if staged.aggregate([f"bool_and({iso})"], f"{text} is not null")[0]:
        return Survey(column, dict.fromkeys(NUMERIC_FORMATS, 0), is_iso=True)

    counts = [f"coalesce(sum(n) filter ({_date('day', o)} is null), 0)" for o in NUMERIC_FORMATS]
    *totals, firsts, lasts = staged.connection.execute(
        f"select {', '.join(counts)}, count(distinct split_part(day, '-', 1)), "
        f"count(distinct split_part(day, '-', 3)) from {_days(staged, column)}"
    ).fetchall()[0]
    misfits = dict(zip(NUMERIC_FORMATS, totals, strict=True))
    # 25/12/19 could be in 2025, but only a first field that is as steady as a year suggests so.
    if chosen != "ymd" and firsts >= lasts and 0 in (misfits["dmy"], misfits["mdy"]):
        del misfits["ymd"]
    return Survey(column, misfits)


def convert(
    staged: Staged, found: Survey, chosen: DateOrder | None, proved: set[DateOrder]
) -> tuple[str, str] | None:
    """The column's SQL and type as a timestamp, or None if it has to stay text."""
    column = found.column
    if found.is_iso:
        return f"cast({column.slot} as timestamp)", "TIMESTAMP"
    if found.orders:
        order = _settle_order(staged, found, chosen, proved)
    else:
        closest = min(found.misfits, key=found.misfits.__getitem__)
        order = chosen or closest
    moment = _timestamp(column.slot, order)
    (example,) = staged.aggregate([f"any_value({column.slot})"])
    if shortcut := _shortcut(column.slot, example, order):
        moment = f"coalesce({shortcut}, {moment})"
    if found.orders and staged.aggregate([f"count({moment}) = count({column.slot})"])[0]:
        return moment, "TIMESTAMP"
    if column.kind == "timestamp":
        problem = "is not a date or time. Write it like 2024-12-31 23:59:00"
        raise staged.refusal(column, f"{moment} is null", problem)
    return None


def _settle_order(
    staged: Staged, found: Survey, chosen: DateOrder | None, proved: set[DateOrder]
) -> DateOrder:
    column = found.column
    day = _date_text(column.slot)
    if chosen and chosen not in found.orders:
        raise staged.refusal(
            column,
            f"{_date(day, chosen)} is null",
            f"is not a date in the order {chosen}. Change or leave out {setting('date_order')}",
        )
    if chosen:
        return chosen
    first, *others = sorted(found.orders & proved or found.orders)

    def differ(day: str) -> str:
        return " or ".join(f"{_date(day, first)} <> {_date(day, other)}" for other in others)

    ambiguous = f"select 1 from {_days(staged, column)} where {differ('day')} limit 1"
    if others and staged.connection.execute(ambiguous).fetchall():
        raise staged.refusal(
            column,
            differ(day),
            "is ambiguous: nothing in the file shows the order of day, month and year. "
            f"Name it, {' or '.join([first, *others])}, with {setting('date_order')}",
        )
    return first


def _days(staged: Staged, column: Column) -> str:
    """A FROM item of each day and its count. Days are few, so orders are tried on them alone."""
    time = literal(f"(?i){BEFORE_TIME}[0-9]{{1,2}}:[0-9]{{2}}.*")
    return (
        f"(select {_date_text('spelling')} as day, n from ("
        f"select regexp_replace({column.slot}, {time}, '') as spelling, count(*) as n "
        f"from {staged.relation} where {column.slot} is not null group by all))"
    )


def _shortcut(text: str, example: str, order: DateOrder) -> str | None:
    """Fast SQL for the values that are spelled like `example`, and NULL for the others."""
    if re.fullmatch(ISO_WITH_OFFSET, example):
        shape, moment = (
            ISO_WITH_OFFSET,
            f"make_timestamp(epoch_us(try_cast({text} as timestamptz)))",
        )
    elif match := re.fullmatch(ALL_DIGITS, example):
        first, separator, last, before_time, seconds, half = match.groups()
        year = "%Y" if 4 in (len(first), len(last)) else "%y"
        fields = {"d": "%d", "m": "%m", "y": year}
        format_ = separator.join(fields[field] for field in ("ymd" if len(first) == 4 else order))
        if before_time:
            format_ += before_time + ("%I:%M" if half else "%H:%M")
            format_ += (":%S" if seconds else "") + (" %p" if half else "")
        shape = re.sub(
            "%.", lambda field: FIELD_SHAPES.get(field[0], "[0-9]{1,2}"), re.escape(format_)
        )
        moment = f"try_strptime({text}, '{format_}')"
    else:
        return None
    return f"case when regexp_full_match({text}, '{shape}') then {moment} end"


def _date_text(text: str) -> str:
    return _dashed(f"regexp_extract({text}, {literal(PATTERN)}, 1)")


def _dashed(date: str) -> str:
    """SQL that spells all dates alike: 'March 3rd, 2024' becomes 'mar-3-2024'."""
    tokens = f"regexp_extract_all(lower({date}), '[0-9]+|{MONTH}')"
    short = f"list_transform({tokens}, lambda token: if(token < 'a', token, token[:3]))"
    return f"array_to_string({short}, '-')"


def _date(day: str, order: DateOrder) -> str:
    return (
        f"case when regexp_matches({day}, '^[0-9]{{4}}') "
        f"then try_strptime({day}, ['%Y-%m-%d', '%Y-%b-%d']) "
        f"else try_strptime({day}, {NUMERIC_FORMATS[order] + NAMED_FORMATS}) end"
    )


def _timestamp(text: str, order: DateOrder) -> str:
    def number(part: str) -> str:
        return f"coalesce(try_cast(replace(p['{part}'], ',', '.') as decimal(18, 9)), 0)"

    hour, minute, second = number("hour"), number("minute"), number("second")
    valid = f"{hour} <= if(p['half'] = '', 24, 12) and {minute} < 60 and {second} < 61"
    hour = f"if(p['half'] = '', {hour}, {hour} % 12 + if(lower(p['half']) = 'pm', 12, 0))"
    zone = f"if(p['sign'] = '-', -1, 1) * ({number('zone_hours')} * 60 + {number('zone_minutes')})"
    minutes = f"to_minutes(({hour} * 60 + {minute} - {zone})::bigint)"
    microseconds = f"to_microseconds(floor({second} * 1000000)::bigint)"
    date = _let("day", _dashed("p['date']"), _date("day", order))
    parts = f"regexp_extract({text}, {literal(PATTERN)}, {PARTS})"
    return _let("p", parts, f"case when {valid} then {date} + {minutes} + {microseconds} end")


def _let(name: str, value: str, body: str) -> str:
    """SQL that works `value` out once, however often `body` uses it."""
    return f"list_transform([{value}], lambda {name}: {body})[1]"
