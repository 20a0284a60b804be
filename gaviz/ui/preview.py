"""A draft's table as the file has it, with each column's role written above it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from gaviz.files.outline import margin_of
from gaviz.ui.draft import Draft

_EDITABLE = 50_000  # cells
_ROWS, _COLUMNS = 200, 60  # of a table that is only shown
_HEIGHT = 11 * 30 + 2


def show(draft: Draft) -> None:
    if draft.file.cells is None:
        st.dataframe(_listed(draft.file.data), height=_HEIGHT, row_height=30)
        return
    labels, key = _labels(draft), f"own editor {id(draft)} {draft.editor}"
    if labels != draft.labels or key not in st.session_state:  # then the editor starts afresh
        draft.restart_editor()
        draft.labels, key = labels, f"own editor {id(draft)} {draft.editor}"
    assert draft.shown.cells is not None
    rows = draft.shown.cells.rows
    editable = len(rows) * len(labels) <= _EDITABLE
    width = len(labels) if editable else min(len(labels), _COLUMNS)
    grid = [(row + [""] * width)[:width] for row in (rows if editable else rows[:_ROWS])]
    names = [str(at) for at in range(width)]
    frame = pd.DataFrame(grid, pd.RangeIndex(1, len(grid) + 1), names, dtype="str")
    titles = {name: st.column_config.TextColumn(labels[int(name)]) for name in names}
    look: dict[str, Any] = {"column_config": titles, "row_height": 30, "placeholder": ""}
    if not editable:
        st.dataframe(frame, height=_HEIGHT, **look)
        st.caption(
            f"The first {len(grid):,} rows and {width} columns. It is too large to edit here."
        )
        return
    st.data_editor(
        frame,
        height=min(_HEIGHT, 30 * (len(grid) + 3)),
        hide_index=False,
        num_rows="dynamic",
        key=key,
        on_change=lambda: draft.edit(st.session_state[key]),
        **look,
    )
    st.caption("Double-click a cell to change it. The empty row at the end adds one.")


def _labels(draft: Draft) -> list[str]:
    columns, reading, recipe, _ = draft.outcome
    assert draft.file.cells is not None
    rows = [row for row in draft.file.cells.rows if row]
    roles = {column: f"as {role}" for role, column in reading.roles.items()} if reading else {}
    for column, role in getattr(recipe and recipe.problem, "roles", {}).items():
        roles[column] = f"as {role}" if role in ("target", "input") else "not used"
    margin = margin_of(rows)
    labels = [""] * margin + [roles.get(name, "not used" * bool(roles)) for name in columns]
    width = max(map(len, rows), default=1)
    return (labels + [""] * width)[:width]


def _listed(data: Mapping[str, Any]) -> pd.DataFrame:
    """The data of a TSPLIB or Pisinger file."""
    if "values" in data:
        frame = pd.DataFrame({"value": data["values"], "weight": data["weights"]})
    elif "distances" in data:
        frame = pd.DataFrame([row[:_COLUMNS] for row in data["distances"][:_ROWS]])
        frame.columns += 1
    else:
        axes = ["longitude", "latitude"] if data["metric"] == "GEO" else ["x", "y", "z"]
        frame = pd.DataFrame(data["places"], columns=axes[: len(data["places"][0])])
    frame.index += 1
    return frame
