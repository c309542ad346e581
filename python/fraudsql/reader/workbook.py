"""Copying one sheet of a workbook to CSV, so that it is read by the same rules."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING

from fraudsql.errors import InputError
from fraudsql.reader.lines import TextFile
from fraudsql.reader.messages import listed, reason, shown
from fraudsql.reader.names import check_width, key
from fraudsql.reader.numbers import CHARACTER, EXACT_IN_A_DOUBLE
from fraudsql.reader.options import ReadOptions, setting

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def sheet_as_text(path: Path, copy: Path, options: ReadOptions) -> TextFile:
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
    mark = CHARACTER[options.decimal or "point"]
    with copy.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(
            [cell.value if isinstance(cell, CellError) else _spelling(cell, mark) for cell in row]
            for row in rows
        )
    return TextFile(path, copy)


def _choose_sheet(path: Path, book: "CalamineWorkbook", chosen: str | None) -> "CalamineSheet":
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if chosen is not None:
        for sheet in worksheets:
            if key(sheet.name) == key(chosen):
                return book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        raise InputError(
            f"{path} has no sheet {shown(chosen)}. Name one of {listed(book.sheet_names)} "
            f"with {setting('sheet')}."
        )
    visible = [
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in worksheets
        if sheet.visible == SheetVisibleEnum.Visible
    ]
    filled = [sheet for sheet in visible if sheet.height]
    # A sheet of one column or one row beside a table is a note.
    tables = [sheet for sheet in filled if sheet.height > 1 and sheet.width > 1] or filled
    if not tables:
        raise InputError(f"{path} is empty. Export the data again.")
    if len(tables) > 1:
        raise InputError(
            f"{path} has several sheets. Name one of {listed([sheet.name for sheet in tables])} "
            f"with {setting('sheet')}."
        )
    return tables[0]


def _spelling(cell: object, mark: str) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        if cell.is_integer() and abs(cell) < EXACT_IN_A_DOUBLE:
            return str(int(cell))
        return (f"{cell:.16e}" if cell.is_integer() else repr(cell)).replace(".", mark)
    return str(cell)
