"""Keeping the open run: as a link, a saved run, a recipe or a page."""

import streamlit as st

from gaviz.api.keeping import content
from gaviz.files import saved
from gaviz.recipe import portable
from gaviz.ui import shell
from gaviz.ui.player import Seat

_FILES = {  # the button, the media type, and what the file is for
    ".json": ("Saved run", "application/json", "All that happened. Reopen it under Your data."),
    ".toml": ("Recipe", "application/toml", "The settings and data, as text that you can edit."),
    ".html": ("Offline page", "text/html", "For any browser. A long run takes a while to draw."),
}
_LINKS = {  # by the name of the player's own button
    "link": ("Copy link", "Opens this run at this step, with its pins."),
    "link:plain": ("Copy link, settings hidden", "The same with no Settings button, for a class."),
}
# Only the player knows the step on screen, and only a click may write to the clipboard.
_FORWARD = """
export default function () {
  const forward = ({ target }) => {
    const key = target.closest("button")?.closest('[class*="st-key-copy-link"]')?.className;
    if (!key) return;
    const action = key.includes("link-plain") ? "link:plain" : "link";
    document.querySelector(`[data-testid="player"] [data-do="${action}"]`).click();
  };
  document.addEventListener("click", forward);
  return () => document.removeEventListener("click", forward);
}
"""


def panel(seat: Seat) -> None:
    _links(seat)
    if seat.run.stop_reason is None:
        st.caption("The run is still going. Let it end, or stop it, to save more than its recipe.")
    for suffix in _FILES:
        button, about = st.columns([2, 3], vertical_alignment="center")
        possible = portable(seat.run.recipe) if suffix == ".toml" else bool(seat.run.stop_reason)
        own_code = suffix == ".toml" and not possible
        about.caption("A recipe cannot carry Python code." if own_code else _FILES[suffix][2])
        with button, shell.explained():
            _download(seat, suffix, possible)


@st.fragment
def _links(seat: Seat) -> None:
    if seat.cover["link"] is None:
        st.caption(shell.literal(seat.cover["no_link"]))
        return
    for action, (label, purpose) in _LINKS.items():
        button, about = st.columns([2, 3], vertical_alignment="center")
        button.button(label, f"copy-{action}", width="stretch")
        about.caption(purpose)
    st.components.v2.component("gaviz_copy_link", js=_FORWARD)(key="forward-links")


def _download(seat: Seat, suffix: str, possible: bool) -> None:
    (label, media, _), recipe, made = _FILES[suffix], seat.run.recipe, None
    if possible and suffix == ".json" and not saved.surely_fits(seat.run):
        # A download cannot show a message, so a file that might be refused is made first.
        if not st.button("Pack this large run", width="stretch"):
            return
        made = content(seat.run, suffix)
    st.download_button(
        f"{label} ({suffix})",
        made or (lambda: content(seat.run, suffix)),
        f"{recipe.preset or 'run'}-seed-{recipe.seed}{suffix}",
        media,
        on_click="ignore",
        disabled=not possible,
        width="stretch",
    )
