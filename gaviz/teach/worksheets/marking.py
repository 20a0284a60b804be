"""Marks for a class: whose each row is, and what each answer earns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from gaviz.story.questions import Answer
from gaviz.teach.worksheets.answers import Script, read_scripts
from gaviz.teach.worksheets.cells import is_blank, read_item
from gaviz.teach.worksheets.following import Following
from gaviz.teach.worksheets.roster import simple
from gaviz.teach.worksheets.sheet import PHASES, Homework, Item, Sheet, Student
from gaviz.views.markup import plain
from gaviz.views.words import listing, number

RIGHT, FOLLOWED, WRONG, BLANK, UNREADABLE = "right", "followed", "wrong", "blank", "unreadable"


class Verdict(NamedTuple):
    item: Item
    outcome: str
    typed: str
    expected: str = ""  # after the student's own earlier answers
    feedback: str = ""

    @property
    def earned(self) -> bool:
        return self.outcome in (RIGHT, FOLLOWED)


class Result(NamedTuple):
    sheet: Sheet
    student: Student
    verdicts: list[Verdict]

    @property
    def total(self) -> int:
        return sum(verdict.earned for verdict in self.verdicts)

    @property
    def by_phase(self) -> dict[str, int]:
        earned = [verdict.item.phase for verdict in self.verdicts if verdict.earned]
        return {phase: earned.count(phase) for phase in PHASES}


@dataclass
class Marks:
    homework: Homework
    results: list[Result] = field(default_factory=list)
    missing: list[Sheet] = field(default_factory=list)  # no row has answers for these
    unknown: list[str] = field(default_factory=list)  # rows that belong to no sheet
    unclear: list[str] = field(default_factory=list)  # rows that only the teacher can settle


def mark(homework: Homework, files: Iterable[tuple[str, bytes]]) -> Marks:
    """Mark spreadsheets of answers, each given as its name and its content."""
    marks, register = Marks(homework), _Register(homework)
    handed: dict[Sheet, list[Script]] = defaultdict(list)
    disputed: set[Sheet] = set()
    for name, content in files:
        for script in read_scripts(content, name, homework.boxes):
            sheets = register.owners(script)
            if len(sheets) == 1:
                handed[sheets[0]].append(script)
            elif sheets:
                disputed.update(sheets)
                owners = listing([label(sheet.student, sheet.code) for sheet in sheets])
                marks.unclear.append(f"{script.where} fits {owners}. Correct its name or sheet.")
            else:
                marks.unknown.append(f"{label(script.student, script.code)} in {script.where}")
    for sheet in homework.sheets:
        scripts = handed[sheet]
        if any(script.cells != scripts[0].cells for script in scripts):
            places = "; ".join(script.where for script in scripts[:4])
            who = label(sheet.student, sheet.code)
            marks.unclear.append(f"{who} has rows that differ ({places}). Keep one.")
        elif scripts:
            student = sheet.student if sheet.student.name else scripts[0].student
            marks.results.append(Result(sheet, student, mark_sheet(sheet, scripts[0].cells)))
        elif sheet not in disputed:
            marks.missing.append(sheet)
    return marks


def label(student: Student, code: str) -> str:
    name = student.name[:120] or student.id[:120]
    return f"{name} ({code[:20]})" if name and code else name or code[:20] or "no name"


class _Register:
    """Finds sheets by code, and by name in whatever order its words come."""

    def __init__(self, homework: Homework) -> None:
        self.coded = {sheet.code: sheet for sheet in homework.sheets}
        self.named: dict[str, list[Sheet]] = defaultdict(list)
        for sheet in homework.sheets:
            for key in {self._words(text) for text in sheet.student} - {""}:
                self.named[key].append(sheet)

    @staticmethod
    def _words(name: str) -> str:
        return "".join(sorted(map(simple, name.replace(",", " ").split())))

    def owners(self, script: Script) -> list[Sheet]:
        by_name, by_id = (self.named.get(self._words(text), []) for text in script.student)
        named, coded = by_id or by_name, self.coded.get(script.code)
        if coded is None:
            # A code that is nothing like the student's own is from another set of sheets.
            return [sheet for sheet in named if not script.code or _alike(script.code, sheet.code)]
        return [coded] if coded in named else [coded, *named]


def _alike(typed: str, code: str) -> bool:
    return SequenceMatcher(None, typed[:20], code).ratio() >= 0.8


def mark_sheet(sheet: Sheet, cells: Mapping[str, str]) -> list[Verdict]:
    """A verdict on each item, given what is in each box."""

    def read(boxes: Mapping[str, str]) -> dict[Item, Answer]:
        each = {i: read_item(i, [boxes[box] for box in i.boxes], sheet.look) for i in sheet.items}
        return {item: answer for item, answer in each.items() if answer}

    key, given = read(sheet.key), read(cells)
    true, own = Following(sheet, {}), Following(sheet, given)
    # Chances are written rounded, and a student may rightly go on from the exact ones.
    exact = Following(sheet, {item: it for item, it in given.items() if item.kind != "chance"})

    def verdict(item: Item) -> Verdict:
        boxes, answer = [cells[box] for box in item.boxes], given.get(item)
        typed = ", ".join(box[:60] for box in boxes if box)
        if answer is None:
            right = ", ".join(sheet.key[box] for box in item.boxes)
            if all(map(is_blank, boxes)):
                return Verdict(item, BLANK, "", right, "No answer.")
            return Verdict(item, UNREADABLE, typed, right, f"That is not {_form(item, sheet)}.")
        if answer == key[item] or true.question(item).judge(answer) is None:
            return Verdict(item, RIGHT, typed)
        question = own.question(item)
        feedback = question.judge(answer)
        if feedback is None or (
            item.kind == "parent" and exact.question(item).judge(answer) is None
        ):
            return Verdict(item, FOLLOWED, typed, typed, "Right, given your earlier answers.")
        return Verdict(item, WRONG, typed, _spelled(item, question.answer, sheet), plain(feedback))

    return [verdict(item) for item in sheet.items]


def _form(item: Item, sheet: Sheet) -> str:
    look = sheet.look
    if item.kind in ("crossed", "mutated"):
        return f"{look.n} genes, each from {look.label(0)} to {look.label(look.encoding.high)}"
    return {"parent": "one of P1 to P4", "survivors": "a list of names such as P1 and C2"}.get(
        item.kind, "a number" + " in each box" * (len(item.boxes) > 1)
    )


def _spelled(item: Item, answer: Any, sheet: Sheet) -> str:
    if item.kind == "chance":
        return ", ".join(f"{chance:.0f}%" for chance in answer)
    words = [part if isinstance(part, str) else number(part) for part in answer]
    if item.kind in ("crossed", "mutated"):
        return ("" if sheet.look.letters == 1 else " ").join(words)
    return ", ".join(words)
