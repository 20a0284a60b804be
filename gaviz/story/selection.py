"""The steps of selection: the chances, each spin or contest, and who was picked in all."""

from typing import Any

import numpy as np

from gaviz.core import selection as core
from gaviz.core.dice import edges, landing
from gaviz.core.rows import Array
from gaviz.story import questions
from gaviz.story.board import Board
from gaviz.story.looks.base import subject
from gaviz.story.moment import ROLES, Moment
from gaviz.story.parts import CHIPS, chip, own_decisions, panel, place_roll
from gaviz.story.scene import Scene
from gaviz.views.canvas import Box, Canvas
from gaviz.views.genes import Strip
from gaviz.views.markup import strong
from gaviz.views.plot import Plot, bars
from gaviz.views.wheel import Wheel
from gaviz.views.words import apart, count, listing, number, ordinal, percent, shown_roll

_WHICH = ("first", "second")
_ROWS = 8


def _names(m: Moment) -> list[str]:
    return [f"P{row + 1}" for row in range(m.recipe.population)]


def _wheel(c: Canvas, m: Moment, styles: dict[int, str], ticks: dict[float, str]) -> Wheel:
    wheel = Wheel(c, 204, 256, 152, edges(m.made["chances"]))
    wheel.draw(styles, _names(m))
    wheel.ticks(ticks)
    return wheel


def _edge_labels(ends: Array, around: float | None = None) -> list[str]:
    """The edges of the slices, with enough digits for a roll to fall between the right two."""
    every = np.append(0, ends)
    fewest = (
        1 if (every.round(1) == every).all() else max(2, len(str(len(ends))) + 1 - (len(ends) < 10))
    )
    for places in range(fewest, 13):
        labels = [f"{edge:.{places}f}" for edge in every]
        if around is None or np.searchsorted(
            np.array(labels[1:], float), around, "right"
        ) == landing(np.array(around), np.diff(every)):
            break
    return labels


def _table(
    c: Canvas, rows: Any, heads: tuple[str, str], cells: Any, lit: dict[int, str], bottom: float
) -> list[Box]:
    pitch = min(44.0, (bottom - 100) / len(rows))
    c.text(494, 82, heads[0], 16, "dim em", "middle", fit=76)
    c.text(588, 82, heads[1], 16, "dim em", "middle")
    boxes = [Box(408, 98 + at * pitch, 244, pitch - 3) for at in range(len(rows))]
    for row, box in zip(rows, boxes, strict=True):
        if row in lit:
            c.rect(box, f"{lit[row]} tint", 8)
        size, (left, right) = min(20, pitch * 0.58), cells(row)
        c.text(416, box.cy, f"P{row + 1}", size, "ink em", fit=46)
        c.text(494, box.cy, left, size, "ink", "middle", fit=58)
        c.text(588, box.cy, right, size, "ink", "middle", fit=122)
    return boxes


def _basis(m: Moment) -> tuple[str, Array]:
    """What the slices are in proportion to, or follow from."""
    scores = m.turn.before.scores
    if "ranks" in m.made:
        return "rank", m.made["ranks"]
    shifted = (
        isinstance(m.recipe.selection, core.Roulette)
        and (m.made["weights"] != scores.fitness).any()
    )
    return (
        ("shifted", m.made["weights"])
        if shifted and np.ptp(scores.fitness)
        else ("fitness", scores.fitness)
    )


def chances(m: Moment, _: int) -> Scene:
    size, scores, share = m.recipe.population, m.turn.before.scores, m.made["chances"]
    order, (basis, values) = scores.best_first(), _basis(m)
    c = panel(m.recipe.selection, "the chances")
    rows = range(size) if size <= _ROWS else order[np.linspace(0, size - 1, 7).round().astype(int)]
    question = None
    if "ranks" in m.made and size <= _ROWS and not m.fixer("ranks"):
        question = questions.ranks(m.made["ranks"])
    if m.asking:
        c.circle(204, 256, 152, "rule fill")
        c.text(204, 256, "?", 80, "dim em", "middle")
        for row, box in zip(
            rows, _table(c, rows, ("rank", "chance"), lambda _: ("", "?"), {}, 440), strict=True
        ):
            c.blank(Box(464, box.y + 1, 60, box.h - 2), f"rank of P{row + 1}", 4)
    else:
        labels = _edge_labels(edges(share))
        marks = (
            dict(zip(np.append(0, edges(share)), labels, strict=True))
            if size <= _ROWS
            else {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75"}
        )
        _wheel(c, m, {int(order[0]): "ink faint fill"} if np.ptp(share) else {}, marks).hub()
        _table(
            c,
            rows,
            (basis, "chance"),
            lambda row: (number(values[row], 3), percent(share[row])),
            {},
            420,
        )
        c.text(644, 440, f"7 of {size:,}, from best to worst" * (size > _ROWS), 16, "dim", "end")
    say, note = _chances_words(m, int(order[0]), int(order[-1]))
    if fixer := m.fixer("ranks"):
        say, note = f"The ranks were pinned by {fixer}, and the slices follow them.", ""
    shown = {"fitness": scores.fitness, "weights": m.made["weights"], "chances": share}
    return Scene(Board(m).draw(), c, say, note, question, values=shown)


def _chances_words(m: Moment, best: int, worst: int) -> tuple[str, str]:
    rule, share, weights = m.recipe.selection, m.made["chances"], m.made["weights"]
    scores, size = m.turn.before.scores, m.recipe.population
    top, total, slice_ = strong(f"P{best + 1}"), number(weights.sum()), strong(percent(share[best]))
    if isinstance(rule, core.RandomSelection):
        return (
            f"Fitness is ignored: each of the {size:,} has a chance of {slice_}.",
            "Some genes will spread all the same, by luck alone. That is drift.",
        )
    if isinstance(rule, core.Truncation):
        breed = int(weights.sum())
        return (
            (
                f"Only the best {strong(f'{breed:,} of {size:,}')} may breed, each with a chance of"
                f" {slice_}."
            ),
            "The others get no slice at all. At a tie, the one listed first gets in.",
        )
    if np.ptp(share) == 0:
        same = np.ptp(scores.fitness) == 0
        why = f"All have fitness {number(scores.fitness[0])}" if same else "No one is favoured"
        return (
            f"{why}, so each gets the same slice: {slice_}.",
            "With nothing to choose between them, only mutation and luck move the search.",
        )
    tied = "ranks" in m.made and len(np.unique(m.made["ranks"])) < size
    tie = "Some are tied, and equals share the mean of their ranks."
    if isinstance(rule, core.LinearRank):
        ends = f"from {percent(share[worst])} for the worst to {slice_} for {top}"
        return (
            f"The slices grow evenly with rank, {ends}.",
            (
                tie
                if tied and size <= _ROWS
                else (
                    f"A pressure of {number(rule.pressure)} gives the top rank"
                    f" {number(rule.pressure)} times the average slice."
                )
            ),
        )
    if isinstance(rule, core.Rank):
        say = (
            f"The ranks add up to {total}, so {top} with rank {number(weights[best])} gets"
            f" {number(weights[best])}/{total} = {slice_} of the wheel."
        )
        return (
            say,
            (
                tie
                if tied
                else "The worst has rank 1. Only the order counts, not the size of the gaps."
            ),
        )
    sum_ = f"{number(weights[best])}/{total} = {slice_}"
    if not isinstance(rule, core.Roulette):
        return f"{top} gets {sum_} of the wheel.", "Your operator gave the weights."
    if _basis(m)[0] == "fitness":
        return (
            f"Fitness adds up to {total}, so {top} gets {sum_} of the wheel.",
            "Twice the fitness, twice the chance.",
        )
    why = "Lower is better" if scores.minimize else "A slice cannot be negative"
    shift = (
        f"its lead over the worst ({number(scores.fitness[worst])}) plus {number(weights.min())}, a"
        " tenth of the spread"
    )
    return (
        f"{why}, so fitness is shifted first. {top} then gets {sum_}.",
        f"Each one's shifted value is {shift}.",
    )


def pointers(m: Moment, _: int) -> Scene:
    turns, c = m.made["pointers"], panel(m.recipe.selection, "one spin")
    _wheel(c, m, {}, {0: "0"}).pointers(turns, f"pointers-{m.number}")
    hits = np.bincount(landing(turns, m.made["chances"]), minlength=m.recipe.population)
    due, rows = m.made["chances"] * len(turns), m.turn.before.scores.best_first()[:6]
    _table(
        c,
        sorted(rows),
        ("due", "pointers"),
        lambda row: (f"{due[row]:.2f}", str(hits[row])),
        {},
        370,
    )
    roll = shown_roll(
        float(m.made["spin"][0]),
        lambda r: landing((r + np.arange(len(turns))) / len(turns), m.made["chances"]).tolist(),
    )
    chip(
        c,
        Box(396, 388, 256, 64),
        f"÷ {len(turns)} is the start",
        roll,
        number(turns[0], 3),
        m.fixer("spin"),
    )
    say = (
        f"One spin sets {strong(count(len(turns), 'pointer'))}, evenly spaced from"
        f" {number(turns[0], 3)}."
    )
    note = (
        "So everyone gets their due, rounded up or down. The pointers are then shuffled into pairs."
    )
    return Scene(Board(m).draw(), c, say, note, values={"pointers": turns})


def parent(m: Moment, slot: int) -> Scene:
    rule, one = m.recipe.selection, m.parent(slot)
    c = panel(rule, f"pair {slot // 2 + 1}, {_WHICH[slot % 2]} parent")
    becomes = f"{m.named(slot)} is the {_WHICH[slot % 2]} parent"
    if isinstance(rule, core.Wheel) and "chances" in m.made and "spin" in m.made:
        say, note, question = _spin(c, m, slot, becomes)
    elif isinstance(rule, core.Tournament) and rule.built_in:
        say, note, question = _contest(c, m, slot, becomes)
    else:
        m.look.stage(c, c.body, [one], m.turn.before.genes)
        say, question = f"{rule.name} chooses, and {becomes}.", None
        note = own_decisions(m, None, "parents", slot, len(m.made["parents"]))
    if fixer := m.fixer("parents", slot) or ("pointers" not in m.made and m.fixer("spin", slot)):
        say, question = f"{becomes}, as pinned by {fixer}.", None
        note = "No roll decides this one. All the other rolls stay as they were."
    elif slot % 2 and one.row == m.parent(slot - 1).row:
        note = (
            "The same parent twice! That is allowed, but crossing it with itself can only make"
            " copies."
        )
    cast = [m.parent(slot - 1)] * (slot % 2) + [one] * (not m.asking)
    board = Board(m, cast=cast, pick=lambda row: m.pins(("parents", slot, row))).draw()
    values = {name: m.made[name] for name in ("chances",) if name in m.made}
    values |= {"drawn": m.made["contestants"][slot]} if "contestants" in m.made else {}
    return Scene(
        board,
        c,
        say,
        note,
        question,
        "Click another individual on the left to make it the parent.",
        values | {"result": one.row},
    )


def _spin(c: Canvas, m: Moment, slot: int, becomes: str) -> tuple[str, str, questions.Question]:
    share, size, row, tone = (
        m.made["chances"],
        m.recipe.population,
        m.parent(slot).row,
        ROLES[slot % 2],
    )
    spaced = "pointers" in m.made
    turn = float(m.made["pointers"][m.made["order"][slot]] if spaced else m.rolls("spin")[slot])
    fixer = m.fixer("parents", slot) or (None if spaced else m.fixer("spin", slot))
    labels = _edge_labels(edges(share), turn)
    roll = shown_roll(turn, lambda r: np.searchsorted(np.array(labels[1:], float), r, "right"))
    styles = {m.parent(slot - 1).row: "a tint"} if slot % 2 else {}
    styles |= {} if m.asking else {row: f"{tone} fill"}
    ticks = {
        edge: labels[at] for at, edge in enumerate(np.append(0, edges(share))) if size <= _ROWS
    }
    wheel = _wheel(c, m, styles, ticks or {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75"})
    if spaced and not m.asking:
        wheel.pointers(m.made["pointers"], f"pointers-{m.number}")
    if fixer or m.asking:
        wheel.hub()
    else:
        wheel.pointer(turn, f"pointer-{m.number}-{slot}")
    # A page of the list, not a window round the winner, whose place would give it away.
    running = (
        np.arange(size) if size <= _ROWS else np.flatnonzero((share > 0) | (np.arange(size) == row))
    )
    page = int(running.searchsorted(row)) // 6 * 6
    rows = running if size <= _ROWS else running[max(min(page, len(running) - 6), 0) :][:6]
    basis, values = _basis(m)
    boxes = _table(
        c,
        rows,
        (basis, "slice"),
        lambda r: (number(values[r], 3), f"{labels[r]} – {labels[r + 1]}" if share[r] else "none"),
        {} if m.asking else {row: tone},
        376,
    )
    for each, box in zip(rows if m.asking else [], boxes, strict=False):
        c.choice(box, f"P{each + 1}", f"P{each + 1}")
    what = "pointer" if spaced else "roll"
    chip(c, Box(396, 388, 256, 64), f"the {what}", roll, "?" if m.asking else f"P{row + 1}", fixer)
    merit = m.turn.before.scores.merit
    say = (
        f"The {what} {strong(roll)} falls between {labels[row]} and {labels[row + 1]}, so"
        f" {becomes}."
    )
    return (
        say,
        _standing(m, row, merit, share),
        questions.spin(roll, row, int(merit.argmax()), size, what),
    )


def _standing(m: Moment, row: int, merit: Array, share: Array) -> str:
    has, place = f"{percent(share[row])} of the wheel", int((merit > merit[row]).sum()) + 1
    if np.ptp(share) == 0:
        return f"Everyone has {has}, so this is pure luck."
    if place == 1:
        return f"No one is fitter than P{row + 1}. It has {has}: a good chance, not a guarantee."
    if merit[row] == merit.min():
        return f"No one is less fit than P{row + 1}, but with {has} it can still be lucky."
    return f"P{row + 1} is only the {ordinal(place)} fittest, but it has {has}."


def _contest(c: Canvas, m: Moment, slot: int, becomes: str) -> tuple[str, str, questions.Question]:
    drawn, scores, winner = m.made["contestants"][slot], m.turn.before.scores, m.parent(slot)
    won = int(np.argmax(drawn == winner.row))
    fixer = m.fixer("parents", slot)
    shown = sorted({*range(min(len(drawn), 6) - 1), max(won, min(len(drawn), 6) - 1)})
    pitch, show = min(100.0, 290 / len(shown)), apart(scores.fitness[drawn])
    top = 92 + (290 - pitch * len(shown)) / 2
    for x, head, anchor in (
        (34, "roll", "start"),
        (130, "draws", "start"),
        (634, "fitness", "end"),
    ):
        c.text(x, top - 16, head, 16, "dim em", anchor)
    strip = Strip(m.look, 196, 330, narrowest=min(m.look.narrowest, 15), widest=50)
    for at, entry in enumerate(shown):
        one, box = (
            subject(m.turn.before, int(drawn[entry]), "P"),
            Box(20, top + at * pitch, 628, pitch - 10),
        )
        tone = winner.tone if entry == won and not m.asking and not fixer else "ink"
        c.rect(box, "rule line" if tone == "ink" else f"{tone} line thick", 10)
        roll = (
            "pinned"
            if m.fixer("contestants", slot, entry)
            else place_roll(m.rolls("contestants")[slot, entry], len(scores))[0]
        )
        c.text(34, box.cy, roll, 21, "dim", fit=88)
        h = min(44, box.h - 12)
        with c.group(f"contestant-{m.number}-{slot}-{entry}", f"P{one.row}", "rise", at * 0.08):
            c.text(130, box.cy, one.label, 23, f"{tone} em", fit=62)
            if strip.whole:
                strip.row(c, box.cy - h / 2, h, one.genes, tone)
            else:
                strip.band(c, box.cy - 11, 22, one.genes, tone)
        c.text(634, box.cy, show(one.fitness), 24, f"{tone} em", "end", fit=100)
        if m.asking:
            c.choice(box, one.label, one.label)
    size = len(scores)
    chip(
        c,
        CHIPS[0]._replace(w=620),
        f"drawn at random from {size:,}: roll × {size:,}, rounded down, plus 1",
        str(len(drawn)),
        "the fittest of them wins" if not fixer else f"{winner.label} is the parent",
        fixer,
    )
    best = np.unique(drawn[scores.merit[drawn] == scores.merit[winner.row]])
    note = (
        "A tournament needs only the order of fitness. The more are drawn, the more it favours the"
        " best."
    )
    if len(best) > 1:
        note = (
            f"{listing([f'P{row + 1}' for row in best])} are tied, and a tie goes to the one drawn"
            " first."
        )
    elif len(np.unique(scores.fitness[drawn])) == 1 < len(np.unique(drawn)):
        note = "Their fitness is equal, so the one that is least over the limit wins."
    elif len(np.unique(drawn)) < len(drawn):
        note = (
            "One was drawn more than once. Each draw is from the whole population, so that can"
            " happen."
        )
    names = listing([f"P{row + 1}" for row in drawn], 5)
    say = f"Of {names}, the fittest has {strong(show(winner.fitness))}, so {becomes}."
    return say, note, questions.contest(drawn, winner.row, scores.merit, scores.minimize)


def selected(m: Moment, _: int) -> Scene:
    """How often each individual was picked."""
    size, order = m.recipe.population, m.turn.before.scores.best_first()
    picks = np.bincount(m.made["parents"], minlength=size)
    c = panel(m.recipe.selection, count(len(m.made["parents"]), "parent"))
    limits = (0, picks.max() + 0.3)
    plot = Plot(
        c,
        c.body.inset(0, 0, 0, 28),
        (0.01, 0.02),
        limits,
        ("", "times picked"),
        whole=True,
        whole_up=True,
    )
    bars(c, plot.box, picks[order], "ink fill", limits)
    for at, row in enumerate(order if size <= 12 else []):
        c.text(
            plot.box.x + (at + 0.5) * plot.box.w / size,
            plot.box.bottom + 15,
            f"P{row + 1}",
            17,
            "ink em",
            "middle",
        )
    c.text(plot.box.x, 440, "← fittest", 16, "dim")
    c.text(plot.box.right, 440, "least fit →", 16, "dim", "end")
    pairs = [f"P{a + 1} + P{b + 1}" for a, b in m.made["parents"].reshape(-1, 2)]
    say = (
        f"The fittest, {strong(f'P{order[0] + 1}')}, is picked"
        f" {strong(count(picks[order[0]], 'time'))}, and {count((picks == 0).sum(), 'is', 'are')}"
        " not picked at all."
    )
    return Scene(
        Board(m).draw(),
        c,
        say,
        f"The {'pairs are' if len(pairs) > 1 else 'pair is'} {listing(pairs)}.",
    )
