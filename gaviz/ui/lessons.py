"""The list of lessons, and one lesson with its players, charts and questions."""

from functools import partial
from typing import Any
from urllib.parse import quote

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError
from gaviz.teach.course import html, lessons
from gaviz.teach.course.model import Check, Embed, Lesson, Prose
from gaviz.ui import shell
from gaviz.views.player import read


def page() -> None:
    course, asked = lessons.course(), st.query_params.get("lesson")
    known = {"": "/lessons"} | {each.slug: f"/lessons?lesson={quote(each.slug)}" for each in course}

    def address(name: str) -> str | None:
        return name if name.startswith("/") and not name.startswith("//") else known.get(name)

    st.html(html.STYLES)
    script = read("answers.js") + "\nexport default () => keepAnswers();"
    st.components.v2.component("gaviz_answers", js=script)()
    numbers = {str(at): at for at in range(1, len(course) + 1)}
    number = (numbers | {each.slug: at for at, each in enumerate(course, 1)}).get(asked or "")
    if number and not course[number - 1].error:
        _lesson(course, number, address)
        return
    if asked:
        with shell.sheet():
            missing = f"There is no lesson called {asked[:60]!r}."
            shell.complain(course[number - 1].error if number else missing)
    st.html(html.contents(course, address))


def _lesson(course: list[Lesson], number: int, address: html.Address) -> None:
    lesson, later = course[number - 1], []
    st.set_page_config(f"{lesson.title}: gaviz")
    st.html(html.heading(lesson, number, address))
    # All the text goes out first. Runs and charts then fill the places kept for them.
    for block in lesson.blocks:
        if isinstance(block, Prose):
            st.html(html.prose(block, address))
        elif isinstance(block, Check):
            st.html(html.check(block, address))
        else:
            if block.kind == "player" and "try" in block.keys:
                st.html(html.task(block.keys["try"], address))
            later.append((block, st.container(key=f"lesson-{block.kind}-{block.line}", gap=None)))
    st.html(html.onward(course[number] if number < len(course) else None, address))
    for block, place in sorted(later, key=lambda each: each[0].kind == "chart"):
        with place:
            try:
                with lesson.at(block.line):
                    (_player if block.kind == "player" else _chart)(lesson, block)
            except GavizError as error:
                with _column(block, "fault"):
                    shell.complain(error)


def _column(block: Embed, purpose: str, **layout: Any) -> Any:
    """As wide as the text."""
    return st.container(key=f"lesson-column-{purpose}-{block.line}", **layout)


def _player(lesson: Lesson, block: Embed) -> None:
    from gaviz.ui import player  # the pictures load after the text is on screen
    from gaviz.ui.forms import Form

    keys, state, name = block.keys, st.session_state, f"lesson {lesson.slug} {block.line}"

    def take_seat(recipe: Recipe) -> None:
        seat = player.Seat.of(recipe, tools=block.tools, on=keys.get("on", []))
        seat.open_at(keys.get("at"))
        state[name] = (keys, lesson.runs), seat

    def changed(key: str, value: Any) -> None:
        try:
            take_seat(recipes.change(state[name][1].run.recipe, {key: value}))
        except GavizError as error:
            state[f"{name} refusal"] = str(error)

    # Always there: anything that came and went above the player would remount it.
    controls = _column(block, "controls", gap="xsmall")
    if state.get(name, [None])[0] != (keys, lesson.runs):  # new, or edited since
        with controls, st.spinner("Starting the run…"):
            take_seat(lesson.recipe(block))
    seat = state[name][1]
    if keys.get("change"):
        with controls.container(horizontal=True, vertical_alignment="bottom"):
            form = Form(seat.run.recipe, changed, name)
            for key in dict.fromkeys(map(str, keys["change"])):
                with st.container(width=300 if len(keys["change"]) == 1 else "stretch"):
                    form.by_key(key)
            st.button("Reset", key=f"{name} reset", on_click=partial(state.pop, name, None))
    if refusal := state.pop(f"{name} refusal", None):
        with controls:
            shell.complain(refusal)
    player.show(seat, f"player-{block.line}")


def _chart(lesson: Lesson, block: Embed) -> None:
    with _column(block, "chart"), st.spinner("Running the experiment…"):
        from gaviz.teach.course.charts import exhibit_of  # and with it pandas and Altair

        shown = exhibit_of(lesson, block)
        st.altair_chart(shown.chart, width="stretch")
    st.html(html.caption(shown.sentence, shown.note))
