"""Numbers as people spell them. The patterns serve both Python and DuckDB."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from fraudsql.errors import InputError
from fraudsql.reader.names import ROW_NUMBER, Column
from fraudsql.reader.options import DecimalMark, setting
from fraudsql.reader.staged import Staged
from fraudsql.sql import literal

CHARACTER: dict[DecimalMark, str] = {"point": ".", "comma": ","}
CURRENCY = "[$€£¥₹]"
GAP = " \u00a0\u202f"
MINUS = "\u2212"
APOSTROPHES = "'\u2019"
NOT_FINITE = "(?i:nan|inf|infinity)"
EXACT_IN_A_DOUBLE = 2**53


def _plain(mark: str) -> str:
    return f"(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?"


def _spelled(mark: str, group: str) -> str:
    thousands = f"[1-9][0-9]{{0,2}}(?:[{group}{GAP}{APOSTROPHES}][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}}"
    whole = f"{thousands}|{lakhs}" if group == "," else thousands
    digits = f"(?:{_plain(mark)}|(?:{whole})(?:[{mark}][0-9]+)?)"
    before, after = f"(?:{CURRENCY}[{GAP}]?)?", f"(?:[{GAP}]?{CURRENCY})?"
    sign, money = f"[-+{MINUS}]", f"{before}{digits}{after}"
    signed = rf"{sign}?{money}|{before}{sign}{digits}|{before}\({money}\)|{money}-"
    return f"(?:{signed}|[+-]?{NOT_FINITE})"


#: What DuckDB's own cast reads.
PLAIN = {mark: f"[+-]?(?:{_plain(c)}|{NOT_FINITE})" for mark, c in CHARACTER.items()}
#: Also with thousands separators, a currency sign or an accountant's minus.
SPELLED: dict[DecimalMark, str] = {"point": _spelled(".", ","), "comma": _spelled(",", ".")}
_SPELLED = {mark: re.compile(pattern) for mark, pattern in SPELLED.items()}


def marks_that_fit(values: Iterable[str]) -> set[DecimalMark]:
    """The decimal marks under which every value is a number."""
    values = list(values)
    return {mark for mark, pattern in _SPELLED.items() if all(map(pattern.fullmatch, values))}


def is_integer(text: str) -> str:
    """SQL: is `text` a BIGINT, spelled as DuckDB would spell it?"""
    return f"(try_cast({text} as bigint)::varchar is not distinct from {text})"


def plain_decimals(staged: Staged, columns: list[Column]) -> set[Column]:
    """The columns that need no survey: a cast reads them, and their point can only be decimal."""
    if not columns:
        return set()
    plain = r"-?[0-9]{1,15}(?:[.][0-9]+)?"
    proof = r"^-?0[.]|[.](?:[0-9]{1,2}$|[0-9]{4})"
    found = staged.aggregate(
        [
            f"bool_and({_matches(c.slot, plain)}) and bool_or(regexp_matches({c.slot}, '{proof}'))"
            for c in columns
        ]
    )
    return {column for column, is_plain in zip(columns, found, strict=True) if is_plain}


@dataclass(frozen=True)
class Survey:
    """How a text column's values, other than ordinary integers, read as numbers."""

    column: Column
    misfits: dict[DecimalMark, int]
    has: dict[str, bool]
    decorated: bool
    currencies_differ: bool

    @property
    def marks(self) -> set[DecimalMark]:
        return {mark for mark, count in self.misfits.items() if count == 0}


def survey(staged: Staged, column: Column) -> Survey:
    text = column.slot
    currency = f"nullif(regexp_extract({text}, '{CURRENCY}'), '')"
    point, comma, has_point, has_comma, decorated, currencies_differ = staged.aggregate(
        [
            *(f"count(*) filter (not {_matches(text, SPELLED[mark])})" for mark in CHARACTER),
            *(f"bool_or(contains({text}, '{c}'))" for c in CHARACTER.values()),
            f"bool_or(not {_matches(text, '|'.join(PLAIN.values()))})",
            f"min({currency}) <> max({currency})",
        ],
        f"not {is_integer(text)}",
    )
    return Survey(
        column,
        {"point": point, "comma": comma},
        {".": bool(has_point), ",": bool(has_comma)},
        bool(decorated),
        bool(currencies_differ),
    )


def convert(
    staged: Staged, found: Survey, chosen: DecimalMark | None, proved: set[DecimalMark]
) -> tuple[str, str] | None:
    """The column's SQL and type as a number, or None if it has to stay text."""
    column = found.column
    if not found.marks or found.currencies_differ:
        if column.kind == "number":
            raise _not_numbers(staged, found, chosen)
        return None
    mark = _settle_mark(staged, found, chosen, proved)
    digits = _plain_spelling(found, mark)
    if column.kind == "number":
        return f"cast({digits} as double)", "DOUBLE"

    whole = _matches(digits, "[+-]?[0-9]+")
    all_whole, zero_led, past_bigint, past_double, overflows = staged.aggregate(
        [
            f"bool_and({whole})",
            f"bool_or({_matches(digits, '[+-]?0[0-9]+')})",
            f"bool_or(try_cast({digits} as bigint) is null)",
            f"bool_or(abs(cast({digits} as double)) >= {EXACT_IN_A_DOUBLE} and {whole})",
            f"bool_or(isinf(cast({digits} as double)) and regexp_matches({digits}, '[0-9]'))",
        ],
        f"not {is_integer(column.slot)} or strlen({column.slot}) > 15",
    )
    if all_whole:
        return None if zero_led or past_bigint else (f"cast({digits} as bigint)", "BIGINT")
    if past_double or overflows or (zero_led and not found.has[CHARACTER[mark]]):
        return None
    return f"cast({digits} as double)", "DOUBLE"


def _matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def _not_numbers(staged: Staged, found: Survey, chosen: DecimalMark | None) -> InputError:
    column = found.column
    if found.marks:
        currency = f"nullif(regexp_extract({column.slot}, '{CURRENCY}'), '')"
        (first,) = staged.aggregate([f"arg_min({currency}, {ROW_NUMBER})"])
        problem = f"is not in {first}, as earlier rows are. Convert the amounts to one currency"
        return staged.refusal(column, f"{currency} <> {literal(first)}", problem)
    closest = min(found.misfits, key=found.misfits.__getitem__)
    mark = chosen or closest
    return staged.refusal(
        column,
        f"not {_matches(column.slot, SPELLED[mark])}",
        "is not a number. Correct it, or leave it empty if it is missing",
    )


def _settle_mark(
    staged: Staged, found: Survey, chosen: DecimalMark | None, proved: set[DecimalMark]
) -> DecimalMark:
    column = found.column
    if chosen and chosen not in found.marks:
        raise staged.refusal(
            column,
            f"not {_matches(column.slot, SPELLED[chosen])}",
            f"has no decimal {chosen}. Change or leave out {setting('decimal')}",
        )
    if chosen:
        return chosen
    if len(found.marks) == 1:
        return found.marks.pop()
    if not any(found.has.values()):
        return "point"
    hints = proved | ({"point"} if staged.point_is_usual and found.has["."] else set())
    if len(hints) == 1:
        return "point" if "point" in hints else "comma"
    raise staged.refusal(
        column,
        f"regexp_matches({column.slot}, '[.,]')",
        "is ambiguous: its separator may mark decimals or thousands. "
        f"Name the decimal mark, point or comma, with {setting('decimal')}",
    )


def _plain_spelling(found: Survey, mark: DecimalMark) -> str:
    text = digits = found.column.slot
    group = "," if mark == "point" else "."
    if found.has[group]:
        digits = f"replace({digits}, '{group}', '')"
    if mark == "comma":
        digits = f"replace({digits}, ',', '.')"
    if found.decorated:
        noise = literal(f"{CURRENCY}|[(){GAP}{APOSTROPHES}]|-$")
        sign = f"if(regexp_matches({text}, '[(]|-$'), '-', '')"
        digits = f"({sign} || regexp_replace(replace({digits}, '{MINUS}', '-'), {noise}, '', 'g'))"
    return digits
