"""Dates and times as people spell them. A value shows its format, and DuckDB reads by that."""

import re
from collections.abc import Collection

from fraudsql.reader.names import Column
from fraudsql.reader.options import ORDERS
from fraudsql.reader.staged import Staged
from fraudsql.sql import literal

MONTHS = "january february march april may june july august september october november december"
MONTH = f"(?:{'|'.join(name[:3] for name in MONTHS.split())})[a-z]*"
DAY = r"\d\d?(?:st|nd|rd|th)?"
YEAR = r"(?:\d{4}|\d\d)"
DIGITS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d|(?<=/)\d\d)\b")
SPELLING = re.compile(
    rf"""(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ +)?
    (?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/]\d\d?[-/]{YEAR}
        | \d\d?[.]\ ?\d\d?[.]\ ?\d{{4}} | \d\d[.]\d\d[.]\d\d  # 1.2.10 is a version number
        | {DAY}[-/. ]*{MONTH}[-/., ]*{YEAR} | {MONTH}[-/. ]+{DAY}[-/., ]+{YEAR}
        | \d{{4}}[-/. ]{MONTH}[-/. ]{DAY})
    (?:(?P<time>(?:[T:]|,?\ +(?:at\ )?) \d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?
        [ \u202f]*(?P<half>[ap]m)?\ *(?:Z|UTC|GMT)?) (?P<offset>[+-]\d\d:?(?:\d\d)?)?)?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def orders_that_fit(values: Collection[str]) -> set[str]:
    """The orders in which all of these begin with a date in digits."""
    dates = [date for value in values if (date := DIGITS.match(value))]
    if len(dates) < len(values):
        return set()
    most = [max((int(date[at]) for date in dates), default=0) for at in (1, 2, 3)]
    return {o for o in ORDERS if most[o.index("m")] <= 12 and most[o.index("d")] <= 31}


def readings(staged: Staged, column: Column, expected: str | None) -> dict[str, str]:
    """For each order, SQL for the column as timestamps. It is NULL where a value is none."""
    found = {}
    for order in ORDERS:
        formats: set[str] = set()
        unread = staged.find(column)
        while new := {_format(value, order) for _, value in unread} - formats - {""}:
            formats |= new
            found[order] = f"coalesce({', '.join(_read(column.slot, f) for f in sorted(formats))})"
            unread = staged.find(column, f"{found[order]} is null")
    fits = {order for order, sql in found.items() if not staged.find(column, f"{sql} is null")}
    # 25/12/19 could be in 2025, but only a first field that is as steady as a year suggests so.
    if expected != "ymd" and {"ymd"} < fits and found["ymd"] != found["dmy"]:
        first, last = (f"count(distinct {part}({found['ymd']}))" for part in ("year", "day"))
        if staged.aggregate([f"{first} >= {last}"])[0]:
            del found["ymd"]
    return found or dict.fromkeys(ORDERS, "null")


def _format(value: str, order: str) -> str:
    """The strptime format of `value`, or nothing if it is no date."""
    if not (parts := SPELLING.fullmatch(value)):
        return ""
    field = f"(?i)[0-9]+|{MONTH}"
    first, second, _ = fields = re.findall(field, parts["date"])
    if first.isalpha():
        order = "mdy"
    elif len(first) == 4 or second.isalpha():
        order = "ymd" if len(first) == 4 else "dmy"
    month, year = fields[order.index("m")], fields[order.index("y")]
    named = "%B" if month.lower() in MONTHS.split() else "%b" + month[3:]
    codes = {"d": "%d", "m": named if month.isalpha() else "%m", "y": "%Y" if year[2:] else "%y"}
    date = re.sub(field, "{}", parts["date"]).format(*(codes[part] for part in order))
    fraction = "%n" if re.search("[0-9]{7}", value) else "%f"
    time = re.sub("[0-9]+", "{}", re.sub("(?i)[ap]m", "%p", parts["time"] or ""))
    time = time.format("%I" if parts["half"] else "%H", "%M", "%S", fraction)
    weekday = re.sub("(?i)^([a-z]+day)|^...", lambda m: "%A" if m[1] else "%a", parts[1] or "")
    return weekday + date + time + ("%z" if parts["offset"] else "")


def _read(text: str, format_: str) -> str:
    moment = f"try_strptime({text}, {literal(format_)})"
    if "%z" in format_:
        moment = f"make_timestamp(epoch_us({moment}::timestamptz))"
    # %Y alone would read 19 as the year 19.
    fits = f"regexp_matches({text}, '^[^:]*[0-9]{{4}}')" if "%Y" in format_ else "true"
    return f"case when {fits} then {moment}::timestamp end"
