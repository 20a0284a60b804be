"""An example from a teacher's own slides, typed as people count (from 1), turned into pins."""

import re
from typing import Any

import numpy as np

from gaviz.core.mutation import GeneMutation, RandomReset
from gaviz.core.permutations import AdjacentExchange, Reordering
from gaviz.core.pins import Pin
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError, Setting
from gaviz.story.looks.base import Look

Decision = tuple[str, Any, Any]
# By crossover: its decision, how many numbers a pair takes, and what to type.
_CUT = "cut", 1, "For each pair, the gene after which it is cut: 2, 3"
_SEGMENT = "segment", 2, "For each pair, its segment's first and last gene: 4 7, 2 5"
_WEIGHT = "weight", 1, "For each pair, its weight: 0.5, 0.25"
_CROSSINGS = {
    "two-point": ("cuts", 2, "For each pair, the two genes after which it is cut: 1 3, 2 4"),
    "uniform": ("swap", 0, "For each pair, a 1 for each gene that is traded: 0110, 1001"),
    "position-based": ("keep", 0, "For each pair, a 1 for each position that is kept: 0110, 1001"),
    **dict.fromkeys(("one-point", "one-point-fill"), _CUT),
    **dict.fromkeys(("order", "pmx"), _SEGMENT),
    **dict.fromkeys(("whole-arithmetic", "local-arithmetic", "blend"), _WEIGHT),
}


def prompts(recipe: Recipe) -> dict[str, str]:
    """The decisions that can be typed for this recipe, and how."""
    fields = {"parents": "In the order they are picked: P1 P2, P2 P4"}
    if recipe.crossover.name in _CROSSINGS:
        fields["crossover"] = _CROSSINGS[recipe.crossover.name][2]
    if isinstance(recipe.mutation, Reordering):
        fields["mutation"] = (
            "Each child that mutates, with its two places: C1: 5 8, C3: 2 3. Or none."
        )
    elif isinstance(recipe.mutation, GeneMutation):
        value = (
            "=1"
            * isinstance(recipe.mutation, RandomReset)
            * (recipe.problem.encoding.kind == "integer")
        )
        fields["mutation"] = (
            f"Each child that mutates, with its genes: C1: 3{value}, C2: 2{value}. Or none."
        )
    return fields


def population(look: Look, text: str) -> list[list[Any]] | None:
    """Individuals typed as the screen shows them, one a line. None if nothing is typed."""
    encoding = look.encoding
    rows: list[list[Any]] = []
    few = look.kind != "real" and encoding.high - encoding.low <= 20_000
    values = range(encoding.low, encoding.high + 1) if few else ()
    genes = {look.label(gene).replace("−", "-"): gene for gene in values}
    for line in filter(
        None, (line.strip() for line in text.replace("−", "-").replace(";", "\n").splitlines())
    ):
        words = re.sub(r"^[Pp]\d+\s*[:=]?\s+", "", line).replace(",", " ").split()
        words = list("".join(words)) if look.letters == 1 else words
        if len(words) != look.n:
            raise GavizError(
                f"Individual {len(rows) + 1} has {len(words)} genes, and must have {look.n}. For"
                " another length, change the problem first: on the Problem tab, or under Your data."
            )
        if strange := [word for word in words if few and word not in genes]:
            span = f"{look.label(encoding.low)} to {look.label(encoding.high)}"
            raise GavizError(
                f"Individual {len(rows) + 1} has the gene {strange[0][:20]!r}. Genes run from"
                f" {span}."
            )
        if look.kind == "permutation" and len(set(words)) < look.n:
            raise GavizError(
                f"Individual {len(rows) + 1} has a number twice. Each must appear once."
            )
        rows.append([genes.get(word, word) for word in words])
    return rows or None


def pins(recipe: Recipe, generation: int, typed: dict[str, str]) -> tuple[Pin, ...]:
    """Whatever is left empty, or comes after the last one typed, is left to the dice."""
    readers = {"parents": _parents, "crossover": _crossings, "mutation": _mutations}
    decisions = [
        one for name, text in typed.items() if text.strip() for one in readers[name](recipe, text)
    ]
    return tuple(Pin(generation, *decision) for decision in decisions)


def _whole(text: str, what: str, high: int) -> int:
    return int(Setting("", int, 1, high).read(what, text))


def _at_most(items: list[Any], most: int, what: str) -> list[Any]:
    if len(items) > most:
        raise GavizError(f"{len(items)} {what} are typed, but a generation has only {most}.")
    return items


def _parents(recipe: Recipe, text: str) -> list[Decision]:
    words = _at_most(
        re.findall(r"[^\s,;+×x&]+", text), recipe.children + recipe.children % 2, "parents"
    )
    return [
        ("parents", slot, _whole(word.lstrip("Pp"), "A parent", recipe.population) - 1)
        for slot, word in enumerate(words)
    ]


def _crossings(recipe: Recipe, text: str) -> list[Decision]:
    (name, each, how), n = _CROSSINGS[recipe.crossover.name], recipe.problem.encoding.n
    words, values = re.findall(r"[^\s,;–]+", re.sub(r"(?<=\d)-", " ", text)), []
    for word in words:
        if name == "weight":
            values.append(Setting("", float).read("A weight", word))
        elif each:
            values.append(_whole(word, "A place", n - (name != "segment")) - (name == "segment"))
        elif len(word) == n and set(word) <= set("01"):
            values.append([int(bit) for bit in word])
        else:
            raise GavizError(f"{word[:30]!r} is not {n} zeros and ones. {how}")
    if each == 2 and len(values) % 2:
        raise GavizError(f"One number has no partner. {how}")
    pairs = _at_most(
        np.reshape(values, (-1, 2)).tolist() if each == 2 else values,
        (recipe.children + 1) // 2,
        "pairs",
    )
    return [
        one
        for pair, value in enumerate(pairs)
        for one in (("crosses", pair, 1), (name, pair, value))
    ]


def _mutations(recipe: Recipe, text: str) -> list[Decision]:
    moves, n = isinstance(recipe.mutation, Reordering), recipe.problem.encoding.n
    decisions: list[Decision] = [("mutates" if moves else "changes", (), 0)]
    lead, *parts = re.split(r"[Cc](\d+)", text)
    if lead.strip().lower() not in ("", "none"):
        raise GavizError(f"{lead.strip()[:30]!r} names no child. {prompts(recipe)['mutation']}")
    for number, rest in zip(parts[::2], parts[1::2], strict=True):
        child = _whole(number, "A child", recipe.children) - 1
        entries = [
            word.partition("=") for word in re.findall(r"[^\s,;:]+", re.sub(r"\s*=\s*", "=", rest))
        ]
        genes = [_whole(gene, "A gene", n) - 1 for gene, _, _ in entries]
        if moves and len(genes) != 2:
            raise GavizError(f"C{number} needs exactly two places.")
        if isinstance(recipe.mutation, AdjacentExchange):
            if abs(genes[0] - genes[1]) != 1:
                raise GavizError(f"The two places of C{number} must be neighbours.")
            decisions += [("mutates", child, 1), ("position", child, min(genes))]
        elif moves:
            decisions += [("mutates", child, 1), ("places", child, genes)]
        for gene, (_, _, value) in zip(genes, entries, strict=True) if not moves else ():
            decisions.append(("changes", (child, gene), 1))
            if value:
                decisions.append(
                    ("fresh", (child, gene), Setting("", float).read("A new value", value))
                )
    return decisions
