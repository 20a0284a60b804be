"""The first page: the player, with the run's charts and decisions below it."""

import streamlit as st

from gaviz.ui import current, player, settings, shell


def page() -> None:
    seat = current.seat()
    # These come first and are always there: anything that came and went would remount the player.
    actions, notice = (
        st.container(key="actions", horizontal=True, gap="xsmall"),
        st.container(key="notice"),
    )
    if message := st.session_state.pop("notice", None):
        with notice:
            shell.complain(message)
    player.show(seat, "walkthrough")
    if not st.session_state.get("locked") and not seat.session.fixed:
        with actions.popover("Settings"), st.container(width=680):
            settings.panel(seat.run.recipe)
    if seat.run.stop_reason:
        from gaviz.ui import record  # pandas and Altair load after the player is on screen

        with shell.sheet():
            record.below(seat)
