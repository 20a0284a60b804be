"""The parts of a lesson as HTML, the same in the app and in an export."""

import copy
import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

from gaviz.teach.course.lessons import MARKDOWN, Check, Embed, Lesson, Prose, flat
from gaviz.views.markup import tag

if TYPE_CHECKING:
    from gaviz.lab.exhibits import Exhibit

STYLES = Path(__file__).with_name("lesson.css")
# Where a lesson's name, or a path in the app such as /lab, leads from here. None: nowhere.
Address = Callable[[str], str | None]


def _inline(text: str) -> Markup:
    return Markup(MARKDOWN.renderInline(text))


def _column(*parts: Any, kind: str = "") -> Markup:
    return tag("div", *parts, class_=f"gv-lesson {kind}".strip())


def _link(words: Any, address: str | None, **more: Any) -> Markup:
    return tag("a", words, href=address, target="_self", **more) if address else tag("span", words)


def heading(lesson: Lesson, number: int | None, address: Address) -> Markup:
    about = f"Lesson {number} · " * bool(number) + f"{lesson.minutes} minutes"
    back = _link("‹ All lessons", address("")) + " · " if address("") else ""
    goals = tag("ul", *(tag("li", _inline(goal)) for goal in lesson.goals), class_="goals")
    return _column(
        tag("p", back, about, class_="about"),
        tag("h1", lesson.title),
        goals if lesson.goals else "",
    )


def prose(block: Prose, address: Address) -> Markup:
    tokens = copy.deepcopy(block.tokens)
    for part in (child for token in tokens for child in token.children or []):
        href = str(part.attrs.get("href", "")) if part.type == "link_open" else ""
        if href and not urlsplit(href).scheme:
            leads = address(href if href.startswith("/") else Path(unquote(href)).stem)
            part.attrs = {"href": leads, "target": "_self"} if leads else {}
    for token in tokens:
        if token.type == "fence":  # it may scroll, so the keyboard must be able to reach it
            token.attrSet("tabindex", "0")
    return _column(Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})))


def check(block: Check) -> Markup:
    """Choosing an answer shows its explanation. Styles alone do that."""
    hit, miss = ("Yes.", "Not so.") if block.kind == "predict" else ("Right.", "Not quite.")
    options = (
        tag(
            "label",
            Markup('<input type="radio" name="{}" value="{}">').format(block.name, at),
            tag("span", _inline(option.text)),
            tag(
                "span",
                tag("b", hit if option.right else miss),
                " ",
                _inline(option.why),
                class_="why",
            ),
            class_="right" if option.right else "wrong",
        )
        for at, option in enumerate(block.options)
    )
    legend = tag(
        "legend",
        tag("b", "Predict." if block.kind == "predict" else "Check."),
        " ",
        _inline(block.ask),
    )
    return _column(tag("fieldset", legend, *options, class_="gv-check", aria_live="polite"))


def task(text: str) -> Markup:
    return _column(
        tag("p", tag("b", "Try it."), " ", _inline(" ".join(text.split())), class_="try")
    )


def caption(text: str) -> Markup:
    return _column(tag("p", text, class_="result"))


def onward(following: Lesson | None, address: Address) -> Markup:
    if following is None or not address(following.slug):
        return Markup()
    return _column(
        tag("p", _link(f"Next: {following.title} ›", address(following.slug), class_="onward"))
    )


def contents(course: list[Lesson], address: Address) -> Markup:
    def card(lesson: Lesson) -> Markup:
        if lesson.error:
            return tag(
                "li",
                tag("b", "This lesson cannot be opened."),
                tag("p", lesson.error),
                class_="broken",
            )
        facts = tag(
            "span",
            f"{lesson.minutes} min",
            tag("b", data_checks=" ".join(lesson.checks)),
            class_="facts",
        )
        goals = tag("p", Markup(" ").join(map(_inline, lesson.goals)))
        return tag("li", _link(lesson.title, address(lesson.slug)), facts, goals)

    intro = "Take them in order. This browser remembers the checks that you have answered."
    cards = tag("ol", *map(card, course), class_="contents")
    return _column(
        tag("h1", "Lessons"),
        tag("p", intro if course else "This folder has no lessons (.md files)."),
        cards,
        kind="wide",
    )


def exhibit_of(lesson: Lesson, block: Embed) -> "Exhibit":
    """A chart block's chart. It is computed once for everyone who opens the lesson."""
    return _exhibit(json.dumps([lesson.runs, block.keys], default=str))


@lru_cache(maxsize=64)
def _exhibit(runs_and_keys: str) -> "Exhibit":
    from gaviz.lab.exhibits import exhibit

    runs, keys = json.loads(runs_and_keys)
    recipe = Lesson("", runs=runs).recipe(Embed("chart", 0, keys))
    options = {
        key: flat(v) if key == "vary" else v
        for key, v in keys.items()
        if key not in ("run", "set", "kind")
    }
    return exhibit(keys.get("kind", "fitness"), recipe, options)
