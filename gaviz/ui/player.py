"""The player as a Streamlit component."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.files import links
from gaviz.recipe import fingerprint
from gaviz.story.deck import Deck, Json
from gaviz.story.futures import yours
from gaviz.story.outline import LEVELS
from gaviz.story.session import WINDOW, Session
from gaviz.ui import jobs
from gaviz.views import player

_GLUE = """
export default function ({ parentElement, data, setTriggerValue }) {
  const host = parentElement.querySelector(".gv-mount");
  host.player ??= new Player(host);
  host.player.send = (request) => setTriggerValue("request", request);
  host.player.receive(data);
}
"""


def component() -> Any:
    return st.components.v2.component(
        "gaviz_player",
        html='<div class="gv-mount"></div>',
        css=player.styles(),
        js=player.script() + _GLUE,
        isolate_styles=False,
    )


@dataclass
class Seat:
    """What one learner has in one player. It lives in their session."""

    session: Session
    extras: Json = field(default_factory=dict)  # for the cover: which tools, and so on
    cue: Json = field(default_factory=dict)
    reply: Json = field(default_factory=dict)
    cover: Json = field(default_factory=dict)
    awaited: Json = field(default_factory=dict)  # a step to show once the run has got there
    settled: str = ""  # the run that the rest of the page was last drawn for

    @classmethod
    def of(cls, what: Recipe | Run, fixed: str = "", **extras: Any) -> "Seat":
        jobs.check(what.recipe if isinstance(what, Run) else what)
        run = what if isinstance(what, Run) else jobs.run_of(what, 0 if what.problem.slow else 0.6)
        seat = cls(Session(run, jobs.run_of, fixed), extras)
        seat.point(2 if run.stop_reason is None else 0, run.last if run.stop_reason is None else 0)
        return seat

    @property
    def run(self) -> Run:
        return self.session.run

    def point(self, level: int, index: int, once: bool = False) -> None:
        """Tell the player to show a step."""
        self.cue, self.reply = (
            {"id": secrets.token_hex(6), "show": [level, index], "once": once},
            {},
        )

    def open_at(
        self, at: str | None, zoom: str | None = None, step: str | None = None, once: bool = False
    ) -> None:
        """Show a step given by its name, or by a zoom level and a number."""
        level, index = self.cue["show"]
        if at or step:
            if self.run.stop_reason is None and not self.run.problem.slow:
                self.session.deck = Deck(jobs.run_of(self.run.recipe, 5), live=True)
            outline = self.session.deck.outline
            level = LEVELS.index(zoom) if zoom in LEVELS else 0
            number = int(step) if step and step.isdecimal() else 0
            level, index = outline.find(at) if at else (level, number)
            if self.run.stop_reason is None and index >= outline.count(level) - 1:
                self.awaited, level, index = (
                    {"at": at, "zoom": zoom, "step": step},
                    2,
                    self.run.last,
                )
        self.point(level, min(index, self.session.deck.outline.count(level) - 1), once)

    def answer(self, request: Json) -> None:
        session, action = self.session, request.get("action") or {}
        failure: Json = {}
        if session.run.stop_reason is None and (request.get("poll") or action):
            run = session.run.so_far(stopped=True)
            try:
                run = run if "halt" in action else jobs.run_of(session.run.recipe, 0)
            except GavizError as error:
                failure = {"error": f"{error} The run so far is kept."}
            session.deck = Deck(run, live=True)
            if request.get("follow") and self.awaited and run.stop_reason:
                self.open_at(**self.awaited)
            elif request.get("follow"):
                request = request | {"want": [session.deck.outline.count(2) - 1]}
        if "halt" in action:
            request = request | {"action": None, "want": []}
        self.reply = session.answer(request) | failure | {"reply": request.get("id")}

    def data(self) -> Json:
        run, deck = self.run, self.session.deck
        version = f"{run.last}{'.' * bool(run.stop_reason)}"
        if self.cover.get("made") != (id(run), version):
            self.cover = (
                deck.cover() | self._links() | {"made": (id(run), version), "version": version}
            )
            self.cover |= {
                "id": fingerprint(run.recipe),
                "pins": len(yours(run.recipe)),
                "fixed": self.session.fixed,
            }
            self.cover["running"] = (
                None
                if run.stop_reason
                else f"at {run.last:,} of up to {run.recipe.stop.generations:,}"
            )
        if not self.reply:
            level, index = self.cue["show"]
            on = self.extras.get("on", ())
            self.reply = {
                "frames": self.session.frames(
                    level, list(range(index, index + WINDOW)), "turn" in on, "code" in on
                )
            }
        cover = self.cover | self.extras | {"unsettled": self.settled != self.cover["id"] + version}
        if callable(address := cover.get("address")):
            cover["address"] = address(self)
        return self.reply | {"deck": cover, "cue": self.cue}

    def _links(self) -> Json:
        try:
            return {"link": links.to_query(self.run.recipe), "home": "/"}
        except GavizError as error:
            return {"link": None, "no_link": str(error)}


def show(seat: Seat, key: str) -> None:
    st.session_state.pop("outdated", None)
    seat.data()
    seat.settled = seat.cover["id"] + seat.cover["version"]
    _fragment(seat, key)


@st.fragment
def _fragment(seat: Seat, key: str) -> None:
    """Asking for frames reruns this function alone."""
    if st.session_state.pop("outdated", None):
        st.rerun()
    request = st.session_state.pop(f"{key} asked", None)
    if isinstance(request, dict) and request.get("id") != seat.reply.get("reply"):
        seat.answer(request)
        if request.get("settle"):  # the player has what it needs, so now redraw the page around it
            st.rerun()
    component()(key=key, data=seat.data(), on_request_change=partial(_note, key))


def _note(key: str) -> None:
    # A request can arrive after the learner has left the page, and the player with it.
    st.session_state[f"{key} asked"] = st.session_state.get(key, {}).get("request")
