"""Excel workbooks, to and from plain rows. Most runs meet none, so openpyxl loads on first use."""

import io
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchlens.tables.worksheets import first_sheet
from benchlens.tables.writer import as_text
from benchlens_tools.support.columns import Table
from benchlens_tools.support.machine_faults import require_temporary_room

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

# A column's width, in characters.
_MARGIN = 3
_NARROWEST = 16
_WIDEST = 70

_LINK_BLUE = "0563C1"
_LONGEST_CHOICE_LIST = 254  # characters; Excel's limit
_MARKUP_OF_A_CELL = 100  # bytes, at most
_SPARE_ROWS = 200  # the lists to choose from reach below the last row, for rows that a person adds


def workbook_as_csv(path: Path, content: bytes, largest: int) -> str:
    """The first sheet as text, row for row. A workbook that unpacks to more than `largest` bytes is refused."""
    return first_sheet(path, content, largest).text


def sheet_as_workbook(
    table: Table, rows: Sequence[Mapping[str, Any]], codebook: Sequence[tuple[str, str]], links: Sequence[str] = ()
) -> bytes:
    """An xlsx file: the rows, with a list to choose from in each column that has one, then the codebook's sheet.

    Only the columns that `links` names can be clicked.
    """
    from openpyxl import Workbook

    texts = [[as_text(row.get(name)) for name in table.names] for row in rows]
    # openpyxl drafts each sheet in a temporary file.
    require_temporary_room(sum(len(escape(text).encode()) + _MARKUP_OF_A_CELL for row in texts for text in row))

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "sheet"
    sheet.freeze_panes = "A2"  # the header stays in view
    _fill(sheet, table.names, texts)
    for name in links:
        _make_clickable(sheet, place=table.names.index(name) + 1)
    _offer_choices(sheet, table, last_row=len(rows) + _SPARE_ROWS)
    _fill(book.create_sheet("codebook"), ["column", "what to write"], codebook)

    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _fill(sheet: "Worksheet", header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write the rows as wrapped text, under a bold header, in columns that fit."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, TYPE_STRING
    from openpyxl.styles import Alignment, Font

    for row in (header, *rows):
        sheet.append([ILLEGAL_CHARACTERS_RE.sub(" ", text) or None for text in row])
    for cells in sheet.columns:
        heading = cells[0]
        heading.font = Font(bold=True)
        width = max(len(cell.value or "") for cell in cells) + _MARGIN
        sheet.column_dimensions[heading.column_letter].width = min(max(width, _NARROWEST), _WIDEST)
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if cell.value:
                cell.data_type = TYPE_STRING  # a title that begins with = is no formula


def _make_clickable(sheet: "Worksheet", place: int) -> None:
    from openpyxl.styles import Font

    for (cell,) in sheet.iter_rows(min_row=2, min_col=place, max_col=place):
        if cell.value:
            cell.hyperlink = cell.value
            cell.font = Font(color=_LINK_BLUE, underline="single")


def _offer_choices(sheet: "Worksheet", table: Table, last_row: int) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    for place, column in enumerate(table.columns, 1):
        choices = "yes,no" if column.kind == "flag" else ",".join(column.choices)
        if choices and len(choices) <= _LONGEST_CHOICE_LIST:
            letter = get_column_letter(place)
            rule = DataValidation("list", f'"{choices}"', allow_blank=True)
            rule.add(f"{letter}2:{letter}{last_row}")
            sheet.add_data_validation(rule)
