"""Lessons are Markdown with TOML at the top. Fenced blocks embed players, charts and questions."""

import os
import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError, Setting
from gaviz.files import disk
from gaviz.files.recipes import from_mapping
from gaviz.recipe import change, unknown
from gaviz.teach.home import HOME

VERSION = 1
MAX_BYTES = 1_000_000
TOOLS = ("turn", "whatif", "trace", "code")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_HEAD = {"version": int, "title": str, "minutes": int, "goals": list, "runs": dict}
_PLAYER = {
    "run": str,
    "set": dict,
    "at": str,
    "tools": list,
    "on": list,
    "change": list,
    "try": str,
}


class Prose(NamedTuple):
    tokens: list[Token]


class Option(NamedTuple):
    text: str
    right: bool
    why: str


class Check(NamedTuple):
    name: str  # under which the browser remembers the answer
    kind: str  # a question, or a prediction, which does not count towards progress
    ask: str
    options: list[Option]


class Embed(NamedTuple):
    kind: str  # player or chart
    line: int
    keys: Mapping[str, Any]


@dataclass
class Lesson:
    file: str
    title: str = ""
    minutes: int = 15
    goals: list[str] = field(default_factory=list)
    runs: dict[str, Any] = field(default_factory=dict)
    blocks: list[Prose | Check | Embed] = field(default_factory=list)
    error: str = ""  # why it cannot be opened, if so

    @property
    def slug(self) -> str:
        return Path(self.file).stem

    @property
    def checks(self) -> list[str]:
        return [b.name for b in self.blocks if isinstance(b, Check) and b.kind == "question"]

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Any mistake in here is reported with the file and this line."""
        try:
            yield
        except GavizError as error:
            raise GavizError(f"{self.file}, line {line}: {error}") from None

    def recipe(self, block: Embed) -> Recipe:
        """The run that a block names, among the lesson's own or else the presets."""
        name = block.keys.get("run", "backpack")
        recipe = from_mapping(self.runs.get(name, {"preset": name}))
        return change(recipe, flat(block.keys["set"])) if "set" in block.keys else recipe


def flat(table: Mapping[str, Any]) -> dict[str, Any]:
    """TOML reads `mutation.rate = 1` as a table within a table. This spells it as a recipe does."""
    spelled = {}
    for key, value in table.items():
        inner = value if isinstance(value, Mapping) else {"name": value}
        spelled |= {
            key if name == "name" else f"{key}.{name}": each for name, each in inner.items()
        }
    return spelled


def course(folder: Path | None = None) -> list[Lesson]:
    """Every lesson of a folder, in the order of their names. A faulty one carries its error."""
    folder = folder or Path(os.environ.get("GAVIZ_LESSONS") or HOME / "lessons")
    files = [
        file
        for file in folder.iterdir()
        if file.suffix.lower() == ".md" and not file.name.startswith(".")
    ]
    found = []
    for file in sorted(
        files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(9), file.name.lower())
    ):
        if file.stem.lower() != "readme":
            try:
                found.append(load(file))
            except GavizError as error:
                found.append(Lesson(file.name, file.name, error=str(error)))
    return found


def load(file: Path) -> Lesson:
    lesson, text = Lesson(file.name), disk.text_of(disk.read(file, MAX_BYTES), file.name)
    head = re.match(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", text, re.DOTALL | re.MULTILINE)
    with lesson.at(1):
        if not head:
            raise GavizError('a lesson starts with a line +++, then title = "…", then a line +++.')
    keys = _toml(lesson, head[1], text.count("\n", 0, head.start(1)), _HEAD)
    with lesson.at(1):
        if keys.get("version", VERSION) > VERSION:
            raise GavizError("this lesson was written for a newer gaviz. Update gaviz to open it.")
        if not keys.get("title") or not all(
            isinstance(run, dict) for run in keys.get("runs", {}).values()
        ):
            raise GavizError(
                "the top needs a title, and each run needs a table such as [runs.mine]."
            )
        lesson.minutes = Setting("", int, 1, 600).read("minutes", keys.get("minutes", 15))
    lesson.title, lesson.runs = keys["title"], keys.get("runs", {})
    lesson.goals = [str(goal) for goal in keys.get("goals", [])]
    # Blank lines stand in for the top, so that Markdown's line numbers are the file's.
    for token in MARKDOWN.parse("\n" * text.count("\n", 0, head.end()) + text[head.end() :]):
        kind, line = (
            (token.info.strip().lower() if token.type == "fence" and not token.level else ""),
            (token.map or [0])[0] + 1,
        )
        if kind in ("question", "predict"):
            with lesson.at(line):
                lesson.blocks.append(_check(lesson, kind, token.content))
        elif kind in ("player", "chart"):
            lesson.blocks.append(_embed(lesson, kind, line, token.content))
        elif lesson.blocks and isinstance(lesson.blocks[-1], Prose):
            lesson.blocks[-1].tokens.append(token)
        else:
            lesson.blocks.append(Prose([token]))
    return lesson


def _toml(
    lesson: Lesson, text: str, above: int, types: Mapping[str, type], strict: bool = True
) -> dict[str, Any]:
    """The keys of a block that starts after line `above`."""
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+)|end)[^)]*\)", str(error))
        with lesson.at(above + int((place and place[1]) or text.count("\n"))):
            raise GavizError(
                f"{str(error).replace(place[0] if place else '', '')}. Text needs straight quotes,"
                ' as in run = "truck".'
            ) from None
    for key, value in keys.items():
        found = re.search(rf"^[\s\[]*?{re.escape(key)}\b", text, re.MULTILINE)
        with lesson.at(above + 1 + text.count("\n", 0, found.end() if found else 0)):
            if key not in types and strict:
                raise unknown("key", key, types)
            if not isinstance(value, types.get(key, object)):
                wanted = {
                    int: "a whole number",
                    str: "text in quotes",
                    list: "a list in [ ]",
                    dict: "a table",
                }
                raise GavizError(f"{key} must be {wanted[types[key]]}.")
    return keys


def _embed(lesson: Lesson, kind: str, line: int, text: str) -> Embed:
    chart = {"run": str, "set": dict, "kind": str, "vary": dict}
    keys = _toml(lesson, text, line, _PLAYER if kind == "player" else chart, kind == "player")
    with lesson.at(line):
        for tool in [*keys.get("tools", []), *keys.get("on", [])]:
            if tool not in TOOLS:
                raise unknown("tool", tool, TOOLS)
    return Embed(kind, line, keys)


def _check(lesson: Lesson, kind: str, text: str) -> Check:
    ask, *parts = re.split(r"^[-*] \[([ xX]?)\] +(.*)$", text, flags=re.MULTILINE)
    options = [
        Option(words.strip(), mark.lower() == "x", " ".join(why.split()))
        for mark, words, why in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
    if not ask.strip() or len(options) < 2 or not any(option.right for option in options):
        raise GavizError(
            "a question needs its text and then two or more answers, each `- [ ] …`, with `- [x] …`"
            " for a right one."
        )
    ask = " ".join(ask.split())
    return Check(
        f"q{zlib.crc32(f'{lesson.slug} {ask} {options[0].text}'.encode()):08x}", kind, ask, options
    )
