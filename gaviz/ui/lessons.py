"""The list of lessons, and one lesson with its players, charts and questions."""

from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError
from gaviz.teach.course import html, lessons
from gaviz.teach.course.model import Check, Embed, Lesson, Prose
from gaviz.ui import shell
from gaviz.views.player import read

if TYPE_CHECKING:
    from gaviz.ui.player import Seat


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


def _seat(recipe: Recipe, block: Embed) -> "Seat":
    from gaviz.ui import jobs, player  # the pictures load after the text is on screen

    # A player at the newest generation of a growing run follows it to the answer. So unless the
    # answer is what is wanted, wait until the run has passed the step.
    at = block.keys.get("at", "problem")
    generation = int(at.partition(".")[0][:9]) if at.partition(".")[0].isdecimal() else 0
    while at != "answer" and not (run := jobs.run_of(recipe, 0.2)).stop_reason:
        if run.last > generation:
            break
    seat = player.Seat.of(recipe, tools=block.tools, on=block.keys.get("on", []))
    if at != "answer" or seat.run.stop_reason:
        seat.open_at(at)
    return seat


def _player(lesson: Lesson, block: Embed) -> None:
    from gaviz.ui import player
    from gaviz.ui.forms import Form

    keys, state, name = block.keys, st.session_state, f"lesson {lesson.slug} {block.line}"
    # Always there: anything that came and went above the player would remount it.
    row = _column(block, "controls", horizontal=True, vertical_alignment="bottom")
    status, source = _column(block, "status"), (keys, lesson.runs)
    if state.get(name, [None])[0] != source:  # new, reset, or edited since
        with status, st.spinner("Running…"):
            state[name] = source, _seat(lesson.recipe(block), block)
    elif asked := state.get(f"{name} change"):
        # A learner's slip is explained, and leaves the run as it was.
        with status, shell.explained(), st.spinner("Running…"):
            state[name] = source, _seat(recipes.change(state[name][1].run.recipe, asked), block)
        state.pop(f"{name} change", None)  # only now, since another click may cut this short
    seat, wanted = state[name][1], list(dict.fromkeys(map(str, keys.get("change", []))))

    def changed(key: str, value: Any) -> None:
        state.setdefault(f"{name} change", {})[key] = value

    def reset() -> None:
        shell.outdated()
        state.pop(name, None)
        state.pop(f"{name} change", None)

    if wanted:
        form = Form(seat.run.recipe, changed, name)
        for key in wanted:
            with row.container(width=300 if len(wanted) == 1 else "stretch"):
                form.by_key(key)
        row.button("Reset", key=f"{name} reset", on_click=reset)
    player.show(seat, f"player-{block.line}")


def _chart(lesson: Lesson, block: Embed) -> None:
    from gaviz.teach.course import charts  # and with it pandas and Altair

    place = _column(block, "chart")
    if charts.ready(lesson, block):
        shown = charts.exhibit_of(lesson, block)
        place.altair_chart(shown.chart, width="stretch")
        st.html(html.caption(shown.sentence, shown.note))
        return

    # While this script runs, no player can fetch frames. So it ends, and comes back for the chart.
    @st.fragment(run_every=0.5)
    def wait() -> None:
        if charts.ready(lesson, block):
            st.rerun()
        st.caption("Running the experiment…")

    charts.prepare(lesson, block)
    with place:
        wait()
