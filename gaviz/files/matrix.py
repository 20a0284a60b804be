"""A table of distances: whole or one half, with the cities' names along either edge or none."""

import re
from typing import Any

import numpy as np

from gaviz.core.rows import Array
from gaviz.core.settings import GavizError
from gaviz.files import numbers
from gaviz.files.choices import Choices
from gaviz.files.outline import Outline
from gaviz.files.sheet import Sheet
from gaviz.files.tables import Cells
from gaviz.problems.tour import MAX_MATRIX


def find(cells: Cells, choices: Choices) -> Sheet | None:
    """The table, if it is square and has nothing but zeros or blanks down its diagonal."""
    rows = [(number, row) for number, row in enumerate(cells.rows, 1) if row]
    if any(set(map(str.lower, row)) >= {"x", "y"} and len(row) <= 3 for _, row in rows[:6]):
        return None  # a few points can be square by chance
    # Names may be numbers and half the cells may be missing, so go by the shape alone.
    for skipped in range(min(len(rows) - 2, 6)):
        body = [row for _, row in rows[skipped:]]
        for labelled in (1, 0):
            if max(map(len, body)) - labelled not in (len(body), len(body) - 1):
                continue
            diagonal = ("".join(row[at : at + 1]) for at, row in enumerate(body, labelled))
            if not all(map(_is_nothing, diagonal)):
                continue
            named = skipped and len(rows[skipped - 1][1]) in (len(body), len(body) + labelled)
            across = rows[skipped - 1][1][-len(body) :] if named else range(1, len(body) + 1)
            names = ["from"] * labelled + [str(name) for name in across]
            padded = [(at, row + [""] * (len(names) - len(row))) for at, row in rows[skipped:]]
            parts = Outline(names, bool(named), padded, rows[: skipped - bool(named)])
            return Sheet(parts, choices, cells.separator)
    return None


def _is_nothing(cell: str) -> bool:
    """A city's distance to itself. A row of nines is often put there to forbid staying."""
    marked = re.fullmatch(r"x|inf|∞|9{3,}|10{4,}", cell, re.I)
    return 0 in numbers.readings(cell) or numbers.is_gap(cell) or bool(marked)


def read(sheet: Sheet) -> dict[str, Any]:
    n = len(sheet.body)
    if n > MAX_MATRIX:
        raise GavizError(f"A table of distances may have {MAX_MATRIX:,} cities, not {n:,}.")
    labelled = len(sheet.names) - n
    across = sheet.names[labelled:]
    names = sheet.texts(0) if labelled else across
    if sheet.named and names != across and sorted(names) == sorted(across):
        row = next(at for at in range(n) if names[at] != across[at])
        raise sheet.fault(row, 0, f"is where the columns have {across[row]!r}. Use one order.")
    for at, (_, cells) in enumerate(sheet.body, labelled):
        cells[at] = "0"
    given: Array = np.array([sheet.numbers(labelled + column) for column in range(n)], float).T
    distances = np.where(np.isnan(given), given.T, given)
    if np.isnan(given).any():
        sheet.notes.append("Where a distance is missing, the one for the way back is used.")
    for half in (np.triu, np.tril):
        if not half(distances).any():  # a half that is filled with zeros is as good as empty
            distances = distances + distances.T
            sheet.notes.append("Half of the table is 0, so the other half is used both ways.")
    if len(faulty := np.argwhere(~((distances >= 0) & (distances <= 1e15)))):
        raise sheet.fault(faulty[0, 0], labelled + faulty[0, 1], "must be a distance of 0 or more.")
    if (distances != distances.T).any():
        sheet.notes.append(
            "Some distances differ by direction: each is from its row to its column."
        )
    whole = not (distances % 1).any()
    return {"names": names, "distances": (distances.astype(int) if whole else distances).tolist()}
