"""The first page: the player, with the run's charts and decisions below it."""

import streamlit as st

from gaviz.ui import current, player, settings, share, shell


def page() -> None:
    seat = current.seat()
    # These come first and are always there: anything that came and went would remount the player.
    actions, notice = (
        st.container(key="actions", horizontal=True, gap="xsmall", vertical_alignment="center"),
        st.container(key="notice"),
    )
    if message := st.session_state.pop("notice", None):
        with notice:
            shell.complain(message)
    player.show(seat, "walkthrough")
    if not st.session_state.get("locked"):
        with actions.container(key="invitation", width="content"):
            lessons = shell.pages()["lessons"]
            st.page_link(lessons, label="New here? Lesson 1", query_params={"lesson": "1"})
    if not (st.session_state.get("locked") or seat.session.fixed) and seat.run.recipe.preset:
        with actions.popover("Settings"), st.container(key="settings", width=680):
            settings.panel(seat.run.recipe)
    with actions.popover("Save"), st.container(width=520):
        share.panel(seat)
    if seat.run.stop_reason:
        # pandas and Altair load once the player is on screen.
        from gaviz.ui import diagnosis, learning, record

        with shell.sheet():
            record.charts_of(seat.run)
            learning.below(seat.run)
            diagnosis.below(seat)
            record.decisions(seat.run)
