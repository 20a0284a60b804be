"""The files of a homework, with the students' and the teacher's apart."""

import io
import itertools
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from gaviz.core.settings import GavizError
from gaviz.files import disk
from gaviz.teach.worksheets import answers, key, printing, report
from gaviz.teach.worksheets.marking import Marks
from gaviz.teach.worksheets.roster import simple
from gaviz.teach.worksheets.sheet import Homework, Sheet

Files = Mapping[str, bytes]


def student_files(homework: Homework) -> Files:
    pages = {sheet: printing.sheet_pages(homework, sheet) for sheet in homework.sheets}
    rows = answers.blank_rows(homework)
    return {
        "sheets.html": printing.document(homework, "worksheets", pages.values()),
        "answers.csv": answers.as_csv(rows),
        "answers.xlsx": answers.as_workbook(rows),
    } | {
        f"each/{_file_name(sheet)}.html": printing.document(homework, "worksheet", [page])
        for sheet, page in pages.items()
    }


def teacher_files(homework: Homework) -> Files:
    pages = [printing.key_page(homework, sheet) for sheet in homework.sheets]
    return {
        "key.json": key.dump_key(homework),
        "key.html": printing.document(homework, "worked key", pages),
    }


def marked_files(marks: Marks) -> Files:
    homework = marks.homework
    return {
        "marks.csv": answers.as_csv(report.table(marks)),
        "summary.html": printing.document(homework, "summary", [printing.summary_page(marks)]),
        "feedback.html": printing.document(homework, "feedback", [printing.feedback_pages(marks)]),
    }


def _file_name(sheet: Sheet) -> str:
    name = "-".join(filter(None, map(simple, re.split(r"[\s-]", sheet.student.name))))
    return f"{name[:40]}-{sheet.code}".lstrip("-")


def zipped(files: Files, folder: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{folder}/{name}", content)
    return packed.getvalue()


def check_unused(folder: Path) -> None:
    for part in (folder / "teacher", folder / "students"):
        if part.exists():
            raise GavizError(
                f"{part} exists already, and new sheets would not match the key that goes with it. "
                "Choose another folder."
            )


def save(homework: Homework, folder: disk.File) -> None:
    """Write `teacher` and `students` into a folder that has neither."""
    root = Path(folder).expanduser()
    check_unused(root)
    # The key goes first, so that there is never a sheet without one.
    parts = {"teacher": teacher_files(homework), "students": student_files(homework)}
    for part, files in parts.items():
        _write_new(root / part, files)


def save_marks(marks: Marks, folder: disk.File) -> Path:
    """Write to a new folder beside the key, as earlier marks may have been changed by hand."""
    beside = key_in(folder).parent
    names = (f"marked-{number}".removesuffix("-1") for number in itertools.count(1))
    fresh = next(beside / name for name in names if not (beside / name).exists())
    _write_new(fresh, marked_files(marks))
    return fresh


def _write_new(folder: Path, files: Files) -> None:
    try:
        folder.mkdir(parents=True)  # fails if another command got there first
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise GavizError(f"Cannot write to {folder}: {error.strerror}.") from None


def key_in(folder: disk.File) -> Path:
    """The key of a homework, given its folder, the teacher's part of it, or the key itself."""
    root = Path(folder).expanduser()
    for path in (root / "teacher" / "key.json", root / "key.json", root):
        if path.is_file():
            return path
    raise GavizError(f"{root} has no teacher/key.json. Name the folder that the sheets went to.")


def load(folder: disk.File) -> Homework:
    path = key_in(folder)
    return key.load_key(disk.read(path, key.MAX_BYTES), path.name)
