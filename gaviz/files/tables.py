"""Any CSV, TSV, spaced text or xlsx file as rows of text cells."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from gaviz.core.settings import GavizError
from gaviz.files.disk import check_size, text_of

MAX_BYTES = 25_000_000
MAX_ROWS = 200_000
MAX_CELLS = 2_500_000
MAX_SHEET = 60_000_000  # bytes in a workbook once it is unzipped

_SAMPLE = 60  # lines from which the separator is worked out
_WORD = re.compile(r'"((?:[^"]|"")*)"(?=\s|$)|(\S+)')
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
_END = "\ue000"  # a last line of our own: if it goes missing, an open quote has swallowed it


class Cells(NamedTuple):
    rows: list[list[str]]  # empty rows too, so that row numbers are those of the file
    separator: str = ""  # " " for spaced text; empty if the numbers were stored as numbers
    sheets: tuple[str, ...] = ()  # of a workbook

    def with_rows(self, rows: Iterable[list[str]]) -> "Cells":
        return self._replace(rows=_tidy(rows))


def read_cells(content: bytes, name: str) -> list[list[str]]:
    """Rows of stripped text, all equally long. Empty rows are kept: `rows[0]` is row 1."""
    rows = cells_of(content, name).rows
    width = max(map(len, rows), default=0)
    check_shape(len(rows), len(rows) * width)
    return [row + [""] * (width - len(row)) for row in rows]


def cells_of(content: bytes, name: str, sheet: int = 1) -> Cells:
    check_size(len(content), name, MAX_BYTES)
    if is_workbook(content):
        return _workbook(content, name, sheet)
    return split(text_of(content, name))


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def check_shape(rows: int, cells: int) -> None:
    for amount, limit, what in ((rows, MAX_ROWS, "rows"), (cells, MAX_CELLS, "cells")):
        if amount > limit:
            raise GavizError(f"The table has more than the limit of {limit:,} {what}.")


def split(text: str) -> Cells:
    check_shape(text.count("\n") - 1, 0)
    text = unicodedata.normalize("NFC", text.replace("\0", "")).rstrip()
    lines = ["" if line.startswith("```") else line for line in text.split("\n")]
    if told := re.fullmatch(r'"?sep=([,;|\t])"?', lines[0].strip(" ")):
        separator, lines[0] = told[1], ""
    else:
        separator = _separator([line for line in lines if line.strip()][:_SAMPLE])
    if separator == " ":
        return Cells(_tidy(_spaced(lines)), " ")
    check_shape(0, text.count(separator))
    if separator == "|":  # as Markdown draws a table
        lines = ["" if re.fullmatch(r"[-|: ]*", line) else line.removeprefix("|") for line in lines]
    return Cells(_tidy(_separated(lines, separator)), separator)


def _separator(sample: list[str]) -> str:
    import clevercsv

    # Quoted text says nothing about the separator, and a title says little.
    bare = [re.sub(r'"[^"]*"', "q", line)[:2_000] for line in sample]
    marks = [mark for mark in "\t;|," if 2 * sum(mark in line for line in bare) >= len(bare) > 0]
    numbers = [sum(bool(_NUMBER.fullmatch(word)) for word in line.split()) for line in bare]
    numeric = 2 * sum(count >= 2 for count in numbers) >= len(bare) > 0
    even = len({len(line.split()) for line in bare}) == 1
    if not marks:
        aligned = all("  " in line.strip() for line in bare)
        return " " if numeric or aligned or (even and any(numbers)) else "\t"
    padded = 2 * sum(bool(re.search(r"\d\.?  +-?\d", line)) for line in bare) > len(bare)
    commas = marks == [","] and even and not re.search(r"\s,|,\s", "\n".join(bare))
    if numeric and (commas or (marks == ["\t"] and padded)):
        return " "
    if len(marks) == 1:
        return marks[0]
    # Decimal commas can be as regular as the separator, but are not in the column names.
    marks = [mark for mark in marks if all(mark in line for line in bare)] or marks
    shapes = "\n".join(re.sub(r"\d,(?=\d)", "0", re.sub("[\"'\\\\]", "", line)) for line in bare)
    dialect = clevercsv.Detector().detect(shapes[:20_000], marks)
    return str(dialect.delimiter) if dialect and dialect.delimiter in marks else marks[0]


def _separated(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    ended = (line + "\n" for line in [*lines, _END])
    try:
        for row in csv.reader(ended, delimiter=separator, skipinitialspace=True):
            rows.append(row)
    except csv.Error:  # a cell of over 128 kB
        rows.append([])
    width = Counter(map(len, rows)).most_common(1)[0][0]
    swallowed = [] if rows[-1] == [_END] else [len(rows)]
    if len(rows) <= len(lines):
        swallowed += [
            number
            for number, row in enumerate(rows, 1)
            if any("\n" in cell and cell.count(separator) >= max(width - 1, 1) for cell in row)
        ]
    if swallowed:
        raise GavizError(f'Row {min(swallowed)} opens a quote (") and does not close it.')
    return rows[:-1]


def _spaced(lines: list[str]) -> Iterable[list[str]]:
    """Words, or whole phrases if it is only wider gaps that make the rows equally long."""

    def words(line: str) -> list[str]:
        if '"' not in line:
            return line.split()
        return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(line)]

    def phrases(line: str) -> list[str]:
        return re.split(r"\s{2,}|\t", line.strip())

    filled = [line for line in lines if line.strip()]
    check_shape(0, len(filled) * min((len(words(line)) for line in filled[-3:]), default=0))
    if len({len(words(line)) for line in filled}) > 1:
        widths = {len(phrases(line)) for line in filled}
        if len(widths) == 1 and widths != {1}:
            return map(phrases, lines)
    return map(words, lines)


def _workbook(content: bytes, name: str, sheet: int) -> Cells:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and the like, which are not read
            unzipped = sum(part.file_size for part in archive.infolist())
            check_size(unzipped, f"Unzipped, {name}", MAX_SHEET)
            for part in archive.namelist():  # to count the rows takes far less than to parse them
                check_shape(archive.read(part).count(b"</c></row>") - 1, 0)
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            pages = [page for page in book.worksheets if page.sheet_state == "visible"]
            for page in pages:
                page.reset_dimensions()  # some programs record them wrongly
            pages = [page for page in pages if _holds_table(page)] or pages
            if sheet > len(pages):
                raise GavizError(f"{name} has no sheet {sheet}: the last is {len(pages)}.")
            return Cells(_tidy(_texts(pages[sheet - 1])), "", tuple(page.title for page in pages))
    except GavizError:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip and XML readers
        raise GavizError(f"{name} is damaged or is no .xlsx workbook. Save it as CSV.") from None


def _holds_table(page: Any) -> bool:
    """Rather than nothing, or a few words as a cover."""
    widths = [len(row) for row in _tidy(_texts(page, 100)) if row]
    return len(widths) > 3 or sum(width > 1 for width in widths) > 1


def _texts(page: Any, most: int | None = None) -> Iterable[list[str]]:
    for row in page.iter_rows(max_row=most, values_only=True):
        yield [unicodedata.normalize("NFC", spelled(cell)) for cell in row]


def spelled(cell: object) -> str:
    """A stored value as text. 1.234 becomes 1.2340, which nobody reads as thousands."""
    if isinstance(cell, float):
        text = str(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and 1 <= abs(cell) < 1_000 else text
    return "" if cell is None else str(cell)


def _tidy(rows: Iterable[list[str]]) -> list[list[str]]:
    tidy, cells = [], 0
    for row in rows:
        stripped = [cell.strip() for cell in row]
        while stripped and not stripped[-1]:
            stripped.pop()
        tidy.append(stripped)
        cells += len(stripped)
        if stripped:
            check_shape(len(tidy) - 1, cells)
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy
