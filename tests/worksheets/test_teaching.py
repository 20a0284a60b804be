"""The two commands, and the Teach page."""

import json
import zipfile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from gaviz.cli import main
from tests.worksheets.helpers import spreadsheet
from tests.worksheets.solver import Solver, fronts


def gaviz(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def solved(document, slips=None):
    return [{"sheet": code} | Solver(page, slips).boxes for code, page in fronts(document).items()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_from_class_list_to_marks(tmp_path):
    names, out, answers = tmp_path / "class.txt", tmp_path / "week 3", tmp_path / "filled.csv"
    names.write_text("Ada Lovelace\nJosé Núñez\nKim Park\n", "utf-8")
    assert "Made 3 sheets" in gaviz("worksheet", "tour", "--students", names, "--out", out).output
    assert len(list((out / "students" / "each").iterdir())) == 3
    answers.write_bytes(spreadsheet(solved((out / "students" / "sheets.html").read_bytes())[:2]))
    said = gaviz("mark", out, answers).output
    assert "Marked 2 of 3 sheets. The mean is 23.0 out of 23 (100%)." in said
    assert "Missing:\n  Kim Park" in said
    assert "José Núñez" in (out / "teacher" / "marked" / "marks.csv").read_text("utf-8-sig")
    printed = json.loads(gaviz("mark", out, answers, "--json").stdout)
    assert [student["total"] for student in printed["students"]] == [23, 23]
    assert (out / "teacher" / "marked-2" / "feedback.html").is_file()

    before = contents(out)
    again = gaviz("worksheet", "tour", "--count", 3, "--out", out)
    assert again.exit_code == 1 and "exists already" in again.stderr
    blank = gaviz("mark", out, out / "students" / "answers.csv")
    assert blank.exit_code == 1 and "nothing was written" in blank.stderr
    assert contents(out) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("worksheet tour --out new", "either --students"),
        ("worksheet tour --count 0 --out new", "from 1 to 2,000"),
        ("worksheet tour --students nobody.txt --out new", "Cannot read nobody.txt"),
        ("worksheet queens --count 1 --out new", "no worksheet for 'queens'"),
        ("mark . answers.csv", "has no teacher/key.json"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = gaviz(*arguments.split())
    assert result.exit_code == 1 and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_teach_page_makes_sheets_and_marks_them(app, page, tmp_path):
    def download(label):
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    page.goto(f"{app}/teach")
    page.get_by_label("A name on each line").fill("Ada Lovelace\n**Kim** <i>Park</i>")
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.get_by_role("button", name="Download the students' files")).to_be_disabled()
    key = download("Download the key")
    with zipfile.ZipFile(download("Download the students' files")) as students:
        assert not [name for name in students.namelist() if "key" in name]
        rows = solved(students.read("students/sheets.html"), {"cut 1": lambda cut: cut - 1})
    (tmp_path / "filled.csv").write_bytes(spreadsheet(rows[:1]))

    page.get_by_role("tab", name="Mark answers").click()
    for at, path in enumerate((key, tmp_path / "filled.csv")):
        page.locator("input[type=file]").nth(at).set_input_files(path)
    page.get_by_text("Marked 1 of 2 sheets. The mean is 23.0 out of 24").wait_for()
    assert "**Kim** <i>Park</i>" in page.get_by_role("alert").inner_text().replace("\u2060", "")
    assert b"cut 1: The plus 1 is missing" in download("Download the marks").read_bytes()
