"""Who is in the class: a name a line, or a table that has the names somewhere in it."""

import re
import unicodedata

from gaviz.core.settings import GavizError
from gaviz.files.tables import cells_of
from gaviz.teach.worksheets.sheet import Student

MAX_NAME = 120
_HEADINGS = {
    "name": "(student|full|display|your|participant)?s?names?|students?|learner|participant",
    "first": "(first|given|fore)names?|first|vorname|prenom|nombre",
    "last": "(last|family|sur)names?|last|nachname|nom|apellidos?",
    "id": (
        "(student|sis|sisuser|user|orgdefined)?id(number)?|username"
        "|(student|matriculation|candidate|roll)(number|no)"
    ),
    "email": "(student)?e?mail(address)?",
    "sheet": "(work)?sheet(code|id)?|code",
}


def simple(text: str) -> str:
    """Letters and digits only, without capitals or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _spaced(cell: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f\ufffe\uffff]+", " ", cell).strip()


def who_columns(row: list[str]) -> dict[str, int]:
    """Which columns say who a row is about, going by these headings."""
    found: dict[str, int] = {}
    for at, heading in enumerate(map(simple, row)):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, heading):
                found.setdefault(role, at)
    return found


def student_in(row: list[str], columns: dict[str, int]) -> Student:
    cell = dict.fromkeys(_HEADINGS, "") | {
        role: _spaced(row[at]) for role, at in columns.items() if at < len(row)
    }
    if cell["first"] and cell["last"]:
        name = f"{cell['first']} {cell['last']}"
    else:  # beside "Surname" alone, "Name" is the first name; beside "First name", the last
        parts = [cell[role] for role in ("first", "name", "last")]
        whole = cell["name"] and all(part in cell["name"] for part in parts)
        name = cell["name"] if whole else " ".join(filter(None, parts))
    return Student(name, cell["id"] or cell["email"])


def read_students(content: bytes, name: str) -> list[Student]:
    table = cells_of(content, name)
    rows = [(number, row) for number, row in enumerate(table.rows, 1) if row]
    for at, (_, row) in enumerate(rows[:20]):
        columns = who_columns(row)
        # "Student 1" is a name, though its first word could be a heading.
        numbered = table.separator == " " and any(cell.isdecimal() for cell in row)
        if columns.keys() - {"sheet"} and not numbered:
            found = [(n, student_in(r, columns)) for n, r in rows[at + 1 :] if r != row]
            break
    else:
        found = [(number, _unheaded(row, table.separator, number, name)) for number, row in rows]
    students = []
    for number, student in found:
        if max(map(len, student)) > MAX_NAME:
            raise GavizError(f"Row {number} of {name} is too long to be a student's name.")
        if simple(student.name) or student.id:
            students.append(student if student.name else Student(student.id))
    if not students:
        raise GavizError(f"{name} lists no students. Write a name on each line.")
    return students


def _unheaded(row: list[str], separator: str, number: int, name: str) -> Student:
    cells = [_spaced(cell) for cell in row if cell]
    cells[0] = re.sub(r"^([-*•]|\d{1,4}[.)])( |$)", "", cells[0])  # a list's bullet or number
    if separator == " ":
        return Student(" ".join(cells).strip())
    ids = [cell for cell in cells if re.fullmatch(r"\S*[\d@]\S*", cell)]
    words = [cell for cell in cells if cell and cell not in ids]
    if len(words) > 3 or len(ids) > 2:
        raise GavizError(
            f"Row {number} of {name} has {len(cells)} cells, and no heading says which is the "
            "name. Head that column Name, or write one name on each line."
        )
    return Student((", " if separator == "," else " ").join(words), ids[0] if ids else "")
