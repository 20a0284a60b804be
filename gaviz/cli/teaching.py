"""The commands for homework: worksheet and mark."""

import json
from pathlib import Path

import click

from gaviz.cli.common import main
from gaviz.core.settings import GavizError

_PATH = click.Path(path_type=Path)


@main.command()
@click.argument("what")
@click.option("--students", type=_PATH, metavar="FILE", help="A name on each line, or a table.")
@click.option("--count", type=int, metavar="N", help="Make so many sheets, without names.")
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="The folder to write to.")
def worksheet(what: str, students: Path | None, count: int | None, out: Path) -> None:
    """Make a different worksheet for each student, and the key.

    WHAT is knapsack, backpack, x-squared or tour.
    """
    from gaviz.files import disk, tables
    from gaviz.teach.worksheets import folder, make, read_students
    from gaviz.views import words

    if (students is None) == (count is None):
        raise GavizError("Give either --students FILE or --count N.")
    folder.check_unused(out.expanduser())
    names = students and read_students(disk.read(students, tables.MAX_BYTES), students.name)
    homework = make(what, names or count or 0)
    folder.save(homework, out)
    ends = dict.fromkeys(homework.sheets[at].student.name for at in (0, -1))
    whose = f", for {' … '.join(ends)}" * bool(names)
    click.echo(f"Made {words.count(len(homework.sheets), 'sheet')}{whose}.")
    click.echo(f"Hand out: {out / 'students'}  (sheets.html to print, answers.csv to fill in)")
    click.echo(f"Keep:     {out / 'teacher'}  (key.html to read, key.json to mark with)")


@main.command()
@click.argument("directory", type=_PATH, metavar="DIR")
@click.argument("answers", type=_PATH, nargs=-1, required=True, metavar="ANSWERS...")
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
def mark(directory: Path, answers: tuple[Path, ...], as_json: bool) -> None:
    """Mark the ANSWERS to the worksheets in DIR.

    ANSWERS is the filled-in spreadsheet (.csv or .xlsx), or several. The marks, a summary and
    each student's feedback are written to a new folder beside the key.
    """
    from gaviz.files import disk, tables
    from gaviz.teach import worksheets
    from gaviz.teach.worksheets import folder, report

    files = ((path.name, disk.read(path, tables.MAX_BYTES)) for path in answers)
    marks = worksheets.mark(folder.load(directory), files)
    click.echo(json.dumps(report.as_json(marks)) if as_json else report.as_text(marks))
    if not marks.results:
        raise GavizError("No row could be marked, so nothing was written.")
    written = folder.save_marks(marks, directory)
    click.echo(f"\nThe marks, the feedback and a summary are in {written}.", err=as_json)
