"""Copying one sheet of a workbook to CSV, so that it is read by the same rules."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING

from fraudsql.errors import InputError
from fraudsql.reader.messages import listed, reason, shown
from fraudsql.reader.names import check_width, key
from fraudsql.reader.numbers import EXACT_IN_A_DOUBLE
from fraudsql.reader.options import MARKS, ReadOptions, setting

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def copy_sheet(path: Path, copy: Path, options: ReadOptions) -> set[str]:
    """Returns the decimal mark that the copy's numbers use, if they use one."""
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    try:
        with path.open("rb") as file:
            sheet = _choose_sheet(path, CalamineWorkbook.from_filelike(file), options.sheet)
            check_width(path, sheet.width)
            rows = sheet.to_python(preserve_errors=True)
    except CalamineError as error:
        raise InputError(
            f"{path} is not a workbook that can be read ({reason(error)}). "
            "Unpack it if it is a zip archive, or save it again without a password."
        ) from None
    mark = options.decimal or "point"
    with copy.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
            [cell.value if isinstance(cell, CellError) else _spelling(cell, mark) for cell in row]
            for row in rows
            if any(cell != "" for cell in row)
        )
    return {mark for row in rows for cell in row if isinstance(cell, float) and cell % 1}


def _choose_sheet(path: Path, book: CalamineWorkbook, chosen: str | None) -> CalamineSheet:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
        and (
            key(sheet.name) == key(chosen) if chosen else sheet.visible == SheetVisibleEnum.Visible
        )
    ]
    filled = [sheet for sheet in sheets if sheet.height]
    # A sheet of one column or one row beside a table is a note.
    tables = [sheet for sheet in filled if sheet.height > 1 and sheet.width > 1] or filled
    if len(tables) == 1:
        return tables[0]
    if not tables and (sheets or not chosen):
        raise InputError(f"{path} is empty. Export the data again.")
    problem = f"no sheet {shown(chosen)}" if chosen else "several sheets"
    names = [sheet.name for sheet in tables] or book.sheet_names
    raise InputError(f"{path} has {problem}. Name one of {listed(names)} with {setting('sheet')}.")


def _spelling(cell: object, mark: str) -> str:
    if not isinstance(cell, float):
        return str(cell).lower() if isinstance(cell, bool) else str(cell)
    if cell.is_integer() and abs(cell) < EXACT_IN_A_DOUBLE:
        return str(int(cell))
    return (f"{cell:.16e}" if cell.is_integer() else repr(cell)).replace(".", MARKS[mark])
