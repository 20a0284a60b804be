"""The run that this learner has open in the walkthrough."""

import secrets
from typing import NoReturn

import streamlit as st

from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.files import links
from gaviz.recipe import build, fingerprint
from gaviz.shelf import Shelf
from gaviz.ui import jobs, shell
from gaviz.ui.player import Seat

# Runs too large for a link, under names that cannot be guessed, so that a reload finds them.
_held: Shelf[tuple[Run, str]] = Shelf(100, 200e6, lambda kept: jobs.size_of(kept[0]))


def seat() -> Seat:
    state = st.session_state
    if "seat" not in state:
        query = st.query_params.to_dict()
        state["locked"] = query.get("settings") == "hidden"
        try:
            opened = _reopen(query["held"]) if "held" in query else put(links.from_query(query))
            opened.extras["on"] = ["turn"] * (query.get("turn") == "on")
            opened.open_at(query.get("at"), query.get("zoom"), query.get("step"), once=True)
        except GavizError as error:
            state["notice"] = str(error)
            if "seat" not in state:  # if only the step was wrong, the run is open
                state["notice"] += " Here is the backpack instead."
                put(build("backpack"))
    found: Seat = state["seat"]
    return found


def _reopen(name: str) -> Seat:
    if (kept := _held.get(name)) is None:
        raise GavizError(
            "That run was too large for a link, and the server no longer has it. Open its file"
            " again."
        )
    st.session_state["held"] = fingerprint(kept[0].recipe), name
    return put(*kept)


def put(what: Recipe | Run, fixed: str = "") -> Seat:
    """Open a run. If it cannot be made, what was open stays open."""
    if isinstance(what, Run) and what.stop_reason is None:
        what = what.recipe
    opened = st.session_state["seat"] = Seat.of(what, fixed, address=_address)
    return opened


def visit(what: Recipe | Run, at: str | None = None, fixed: str = "") -> NoReturn:
    """Open a run from another page."""
    put(what, fixed).open_at(at)
    st.switch_page(shell.pages()["walkthrough"])


def _address(opened: Seat) -> str:
    query = opened.cover["link"]
    if query is None or opened.session.fixed:
        known, name = st.session_state.get("held", ("", ""))
        if known != opened.cover["id"]:  # an address that was passed on must never show a later run
            name = secrets.token_urlsafe(16)
            st.session_state["held"] = opened.cover["id"], name
        _held.drop(name)
        _held.keep(name, (opened.run, opened.session.fixed))
        query = f"held={name}"
    return str(query) + "&settings=hidden" * bool(st.session_state.get("locked"))
