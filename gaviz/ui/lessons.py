"""The list of lessons, and one lesson with its players, charts and questions."""

from typing import Any
from urllib.parse import quote

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.settings import GavizError
from gaviz.teach.course import html, lessons
from gaviz.teach.course.lessons import TOOLS, Check, Embed, Lesson, Prose
from gaviz.ui import player, shell
from gaviz.ui.forms import Form
from gaviz.views.player import read


def page() -> None:
    course, asked = lessons.course(), st.query_params.get("lesson")
    known = {lesson.slug: f"/lessons?lesson={quote(lesson.slug)}" for lesson in course} | {
        "": "/lessons"
    }

    def address(name: str) -> str | None:
        return name if name.startswith("/") and not name.startswith("//") else known.get(name)

    st.html(html.STYLES)
    st.components.v2.component(
        "gaviz_answers", js=read("answers.js") + "\nexport default () => keepAnswers();"
    )()
    number = next((at for at, each in enumerate(course, 1) if asked in (each.slug, str(at))), None)
    if number is None or course[number - 1].error:
        if asked:
            with shell.sheet():
                shell.complain(
                    course[number - 1].error
                    if number
                    else f"There is no lesson called {asked[:60]!r}."
                )
        st.html(html.contents(course, address))
        return
    lesson = course[number - 1]
    st.html(html.heading(lesson, number, address))
    # All the text goes out first. Runs and charts then fill the places kept for them.
    later = []
    for block in lesson.blocks:
        if isinstance(block, Prose):
            st.html(html.prose(block, address))
        elif isinstance(block, Check):
            st.html(html.check(block))
        else:
            later.append((block, st.container(key=f"embedded-{block.kind}-{block.line}", gap=None)))
    st.html(html.onward(course[number] if number < len(course) else None, address) or "<p></p>")
    for block, place in sorted(later, key=lambda each: each[0].kind == "chart"):
        with place, shell.explained(), lesson.at(block.line):
            (_player if block.kind == "player" else _chart)(lesson, block)


def _player(lesson: Lesson, block: Embed) -> None:
    keys, name = block.keys, f"lesson {lesson.slug} {block.line}"

    def seat_for(recipe: Any) -> None:
        seat = player.Seat.of(recipe, tools=keys.get("tools", list(TOOLS)), on=keys.get("on", []))
        seat.open_at(keys.get("at"))
        st.session_state[name] = (keys, lesson.runs), seat

    def changed(key: str, value: Any) -> None:
        try:
            seat_for(recipes.change(st.session_state[name][1].run.recipe, {key: value}))
        except GavizError as error:
            st.session_state[f"{name} refusal"] = str(error)

    if st.session_state.get(name, [None])[0] != (keys, lesson.runs):  # new, or edited since
        seat_for(lesson.recipe(block))
    seat = st.session_state[name][1]
    with st.container(key=f"controls-{block.line}"):
        if "try" in keys:
            st.html(html.task(keys["try"]))
        if wanted := keys.get("change"):
            form = Form(seat.run.recipe, changed, name)
            for column, key in zip(
                st.container(key=f"column-{block.line}").columns(
                    max(len(wanted), 2), vertical_alignment="bottom"
                ),
                wanted,
                strict=False,
            ):
                with column:
                    form.by_key(str(key))
        if refusal := st.session_state.pop(f"{name} refusal", None):
            with st.container(key=f"column-refusal-{block.line}"):
                shell.complain(refusal)
    player.show(seat, f"player-{lesson.slug}-{block.line}".replace("__", "-"))


def _chart(lesson: Lesson, block: Embed) -> None:
    with st.container(key=f"column-{block.line}"), st.spinner("Running the experiment…"):
        shown = html.exhibit_of(lesson, block)
        st.altair_chart(shown.chart, width="stretch")
    st.html(html.caption(shown.sentence))
