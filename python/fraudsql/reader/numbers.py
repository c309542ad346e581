"""Numbers as people spell them. The patterns serve both Python and DuckDB."""

import re
from collections.abc import Collection

from fraudsql.reader.names import Column
from fraudsql.reader.options import MARKS
from fraudsql.reader.staged import Staged, matches
from fraudsql.sql import literal

CURRENCY = "[$€£¥₹]"
GAP = " \u00a0\u202f"
GROUPING = f"{GAP}'\u2019"
EXACT_IN_A_DOUBLE = 2**53
#: How a spreadsheet writes a whole number of 12 digits or more, such as a card's.
SHORTENED_ID = "[0-9](?:[.][0-9]+)?[eE][+]?0?(?:1[1-9]|[2-9][0-9])"
FRACTION = "[+-]?[0-9]*[.,][0-9]*[1-9][0-9]*(?:[eE]-[0-9]+)?"


def plain(mark: str) -> str:
    """The pattern of digits with a decimal mark and an exponent at most."""
    return f"(?:[0-9]+(?:[{MARKS[mark]}][0-9]*)?|[{MARKS[mark]}][0-9]+)(?:[eE][+-]?[0-9]+)?"


def _spelled(mark: str) -> str:
    """Also with thousands separators, a currency sign or an accountant's minus."""
    whole = f"[1-9][0-9]{{0,2}}(?:[{',' if mark == 'point' else '.'}{GROUPING}][0-9]{{3}})+"
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "point" else ""
    digits = f"(?:{plain(mark)}|(?:{whole}{lakhs})(?:[{MARKS[mark]}][0-9]+)?)"
    before, after = f"(?:{CURRENCY}[{GAP}]?)?", f"(?:[{GAP}]?{CURRENCY})?"
    sign, money = "[-+\u2212]", f"{before}{digits}{after}"
    signed = rf"{sign}?{money}|{before}{sign}{digits}|{before}\({money}\)|{money}-"
    return f"{signed}|[+-]?(?i:nan|inf|infinity)"


SPELLED = {mark: re.compile(_spelled(mark)) for mark in MARKS}


def marks_that_fit(values: Collection[str]) -> set[str]:
    """The decimal marks under which every value is a number."""
    return {mark for mark, pattern in SPELLED.items() if all(map(pattern.fullmatch, values))}


def reading(text: str, mark: str) -> str:
    """SQL that respells `text` for a cast. It is NULL where `text` is no number under `mark`."""
    digits = f"replace({text}, ',', '')"
    if mark == "comma":
        digits = f"replace(replace({text}, '.', ''), ',', '.')"
    sign = f"if(regexp_matches({text}, '[(\u2212]|-$'), '-', '')"
    noise = literal(f"{CURRENCY}|[()\u2212{GROUPING}]|-$")
    return (
        f"case when {matches(text, f'[+-]?{plain(mark)}')} then {digits} "
        f"when {matches(text, SPELLED[mark].pattern)} "
        f"then {sign} || regexp_replace({digits}, {noise}, '', 'g') end"
    )


def exact_type(staged: Staged, column: Column, digits: str) -> str | None:
    """The type that keeps all that the column's values say, or None if only text does."""
    text = column.slot
    for _, first in staged.find(column, f"regexp_matches({text}, '{CURRENCY}')")[:1]:
        sign = re.findall(CURRENCY, first)[0]
        other = f"regexp_matches({text}, '{CURRENCY}') and not contains({text}, '{sign}')"
        if column.kind == "number":
            problem = f"is not in {sign}, as earlier rows are. Convert the amounts to one currency"
            staged.forbid(column, other, problem)
        if staged.find(column, other):
            return None
    if column.kind == "number":
        return "DOUBLE"
    type_, lost = "BIGINT", f"try_cast({digits} as bigint) is null"
    if staged.find(column, f"not {matches(digits, '[+-]?[0-9]+')}"):
        size, is_whole = f"abs(try_cast({digits} as double))", matches(digits, "[+-]?[0-9]+[.]?0*")
        type_, lost = "DOUBLE", f"{size} >= if({is_whole}, {EXACT_IN_A_DOUBLE}, 'inf'::double)"
    coded = matches(digits, f"[+-]?0[0-9]+|{SHORTENED_ID}")
    suspect = f"strlen({text}) > 15 or regexp_matches({text}, '^[^0-9]*0[0-9]|[eE]')"
    if not staged.find(column, f"if({suspect}, {lost} or {coded}, false)"):
        return type_
    # Among fractions, 007 and 4.1E+15 are quantities.
    is_quantity = staged.find(column, matches(digits, FRACTION))
    return type_ if is_quantity and not staged.find(column, lost) else None
