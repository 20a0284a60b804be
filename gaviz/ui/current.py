"""The run that this learner has open in the walkthrough."""

import secrets
from collections import OrderedDict
from typing import NoReturn

import streamlit as st

from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.files import links
from gaviz.recipe import build
from gaviz.ui import shell
from gaviz.ui.player import Seat

_HELD = 12
# Runs too large for a link, under names that cannot be guessed, so that a reload finds them.
_held: OrderedDict[str, tuple[Run, str]] = OrderedDict()


def seat() -> Seat:
    if "seat" not in st.session_state:
        query = st.query_params.to_dict()
        st.session_state["locked"] = query.get("settings") == "hidden"
        try:
            _from_address(query)
        except GavizError as error:
            st.session_state["notice"] = f"{error} Here is the backpack instead."
            put(build("backpack"))
    found: Seat = st.session_state["seat"]
    return found


def _from_address(query: dict[str, str]) -> None:
    if "held" in query and query["held"] not in _held:
        raise GavizError(
            "That run was too large for a link, and the server no longer has it. Open its file"
            " again."
        )
    opened = put(*_held[query["held"]]) if "held" in query else put(links.from_query(query))
    opened.open_at(query.get("at"), query.get("zoom"), query.get("step"), once=True)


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
        name = st.session_state.setdefault("held", secrets.token_urlsafe(16))
        _held.pop(name, None)
        _held[name], query = (opened.run, opened.session.fixed), f"held={name}"
        while len(_held) > _HELD:
            _held.popitem(last=False)
    return str(query) + "&settings=hidden" * bool(st.session_state.get("locked"))
