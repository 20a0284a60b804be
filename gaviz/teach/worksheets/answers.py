"""The spreadsheet of answers: blank for handing out, and read back as people fill it in."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gaviz.core.settings import GavizError
from gaviz.files.tables import read_cells
from gaviz.teach.worksheets.cells import is_blank
from gaviz.teach.worksheets.roster import simple, student_in, who_columns
from gaviz.teach.worksheets.sheet import Homework, Student
from gaviz.views.words import listing


class Script(NamedTuple):
    """One filled-in row."""

    where: str
    student: Student
    code: str
    cells: dict[str, str]


def blank_rows(homework: Homework) -> list[list[str]]:
    """The headings, then a row for each sheet. A box has the same number here as on paper."""
    boxes = [f"{number} {box}" for number, box in enumerate(homework.boxes, 1)]
    return [
        ["student", "sheet", *boxes],
        *([sheet.student.name, sheet.code, *[""] * len(boxes)] for sheet in homework.sheets),
    ]


def as_csv(rows: list[list[Any]]) -> bytes:
    import pandas as pd

    from gaviz.views import tables

    texts = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return tables.as_csv(pd.DataFrame(texts[1:], columns=texts[0]))


def as_workbook(rows: list[list[str]]) -> bytes:
    """Every cell is text, so that 0110 stays 0110 and no name is taken for a formula."""
    import openpyxl
    from openpyxl.styles import Font

    book, saved = openpyxl.Workbook(), io.BytesIO()
    page = book.active
    page.title, page.freeze_panes = "Answers", "C2"
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = page.cell(number, column, text or None)
            cell.data_type, cell.number_format = "s", "@"
    for cell in page[1]:
        cell.font = Font(bold=True)
        page.column_dimensions[cell.column_letter].width = 28 if cell.column == 1 else 17
    book.save(saved)
    return saved.getvalue()


def read_scripts(content: bytes, name: str, boxes: list[str]) -> Iterator[Script]:
    """The rows that hold an answer. Columns may come in any order, and among others."""
    rows = read_cells(content, name)
    known = {
        spelling: box
        for number, box in enumerate(boxes, 1)
        for spelling in (simple(box), simple(f"{number}{box}"), f"box{number}", str(number))
    }
    headings = [[known.get(simple(cell)) for cell in row] for row in rows[:30]]
    top = max(range(len(headings)), key=lambda at: len(set(headings[at])), default=0)
    found = headings[top] if rows else []
    if lacking := [box for box in boxes if box not in found]:
        raise GavizError(
            f"{name} has no column for {listing(lacking, 4)}. "
            "Use the answers.csv that was made with these sheets, and keep its headings."
        )
    if twice := [box for box in boxes if found.count(box) > 1]:
        raise GavizError(f"{name} has more than one column for {listing(twice, 4)}.")
    who = who_columns(rows[top])
    if not who:
        raise GavizError(f"{name} has no column headed student or sheet.")
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = {box: cell for box, cell in zip(found, row, strict=True) if box}
        if row != rows[top] and not all(map(is_blank, cells.values())):
            code = (
                re.sub(r"^SHEET", "", simple(row[who["sheet"]]).upper()) if "sheet" in who else ""
            )
            yield Script(f"{name}, row {number}", student_in(row, who), code, cells)
