"""The record of a run. Everything that gaviz shows is read from here.

Scores, parents, cuts and survivors are kept for every generation. Genes, and decisions that are
as large as the genes, are rebuilt from the last checkpoint when asked for, with no fitness call.
"""

import copy
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, Self, overload

import numpy as np

from gaviz.core.dice import Dice, rolls
from gaviz.core.engine import Generation, Score, evolve, first_generation, next_generation
from gaviz.core.guard import guarded
from gaviz.core.pins import Pin
from gaviz.core.population import Population, Scores
from gaviz.core.recipe import Recipe
from gaviz.core.rows import Array, as_bytes, frozen
from gaviz.core.settings import GavizError
from gaviz.core.stopping import Progress


class Entry(NamedTuple):
    """What is kept of one generation."""

    decisions: dict[str, Array]
    children: Scores
    progress: Progress
    checkpoint: Population | None = None
    whole: Generation | None = None  # where code of one's own might not do the same again


class Individual(NamedTuple):
    genes: Array
    objective: float
    fitness: float
    parts: dict[str, float]
    generation: int  # in which it was born
    child: int


class Run:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.problem = recipe, recipe.problem
        self.entries: list[Entry] = []
        self.stop_reason: str | None = None  # the rule that ended it, or "stopped" by a person
        self._recent: dict[int, Generation] = {}

    def grow(self, score: Score | None = None) -> Iterator[Generation]:
        """Run the algorithm and record it, pausing after each generation."""
        recipe, problem, progress = self.recipe, self.problem, Progress()
        limited, sign, began = problem.constraint is not None, problem.sign, time.monotonic()
        size = recipe.population * problem.encoding.n * np.dtype(problem.encoding.dtype).itemsize
        spacing = min(32, 1 + size // 1_000)
        try:
            for turn in evolve(guarded(recipe), score or problem.score):
                progress = progress.after(turn.children.scores, limited)
                small = {name: made for name, made in turn.decisions.items() if made.ndim == 1}
                checkpoint = None if turn.number % spacing else turn.after
                whole = turn if recipe.own_operators else None
                self.entries.append(Entry(small, turn.children.scores, progress, checkpoint, whole))
                reason = recipe.stop.reason(
                    progress, sign, recipe.children, time.monotonic() - began
                )
                if reason:
                    self._end(reason)
                yield turn
                if reason:
                    return
        except GavizError as error:
            if "generation" in str(error):
                raise
            raise GavizError(f"Generation {len(self.entries)}: {error}") from error.__cause__

    def finish(self, score: Score | None = None) -> Self:
        for _ in self.grow(score):
            pass
        return self

    def so_far(self, stopped: bool = False) -> Self:
        """A copy that stays as it is while this run grows; if `stopped`, it counts as ended."""
        twin = copy.copy(self)
        twin.entries = self.entries[:]
        for stale in ("scores", "curves", "members", "best"):
            vars(twin).pop(stale, None)
        if stopped and twin.stop_reason is None:
            twin._end("stopped")
        return twin

    def _end(self, reason: str) -> None:
        if reason in ("seconds", "stopped"):  # a clock does not repeat, but a count does
            stop = replace(self.recipe.stop, generations=self.last, seconds=None)
            self.recipe = replace(self.recipe, stop=stop)
        self.stop_reason = reason

    @property
    def last(self) -> int:
        """The number of the last generation."""
        return len(self.entries) - 1

    @property
    def evaluations(self) -> int:
        return self.entries[-1].progress.evaluations

    @property
    def generations(self) -> "Generations":
        return Generations(self)

    @cached_property
    def best(self) -> Individual | None:
        """The answer: the best legal individual ever evaluated."""
        return self.best_by(self.last)

    def best_by(self, generation: int) -> Individual | None:
        progress = self.entries[generation].progress
        return None if progress.answer is None else self.individual(*progress.found)

    def individual(self, generation: int, child: int) -> Individual:
        genes, scores = self.generations[generation].children
        parts = {name: float(values[child]) for name, values in scores.parts.items()}
        objective, fitness = float(scores.objective[child]), float(scores.fitness[child])
        return Individual(frozen(genes[child].copy()), objective, fitness, parts, generation, child)

    def ties(self, most: int = 50) -> list[Individual]:
        """Different answers that are as good as the best, in the order they were found."""
        found: dict[bytes, Individual] = {}
        answer, searched = self.entries[-1].progress.answer, 0
        for number, entry in enumerate(self.entries):
            equal = np.flatnonzero(entry.children.legal & (entry.children.objective == answer))
            if len(equal) and searched < 4 * most and len(found) < most:
                searched += 1
                meanings = self.problem.identity(self.generations[number].children.genes[equal])
                for child, meaning in zip(equal.tolist(), as_bytes(meanings), strict=True):
                    if meaning not in found:
                        found[meaning] = self.individual(number, child)
        return list(found.values())[:most]

    @cached_property
    def scores(self) -> list[Scores]:
        """The scores of each generation's survivors."""
        scores = [self.entries[0].children]
        for entry in self.entries[1:]:
            scores.append((scores[-1] + entry.children)[entry.decisions["survivors"]])
        return scores

    @cached_property
    def curves(self) -> tuple[Array, Array]:
        """The best and the mean fitness of each generation."""
        best = np.array([scores.fitness[scores.merit.argmax()] for scores in self.scores])
        return frozen(best), frozen(np.array([scores.fitness.mean() for scores in self.scores]))

    @cached_property
    def members(self) -> Array:
        """`members[generation, row]` is where that individual was born: (generation, child)."""
        size, needed = self.recipe.population, self.recipe.children
        members = np.zeros((len(self.entries), size, 2), np.int32)
        members[0, :, 1] = np.arange(size)
        born = np.column_stack((np.zeros(needed, int), np.arange(needed)))
        for number, entry in enumerate(self.entries[1:], 1):
            born[:, 0] = number
            members[number] = np.concatenate((members[number - 1], born))[
                entry.decisions["survivors"]
            ]
        return frozen(members)

    def rolls(self, generation: int, name: str) -> Array:
        """The rolls behind a decision that the dice made."""
        shape = self.generations[generation].decisions[name].shape
        return frozen(rolls(self.recipe.seed, name, shape, generation)[0])

    def pin(self, generation: int, name: str, *slot: int) -> Pin | None:
        """The pin on that decision, if a person fixed it."""
        return next((p for p in self.recipe.pins[::-1] if p.covers(generation, name, slot)), None)

    def rebuild(self, number: int) -> Generation:
        """One generation in full. It is bred again, and its recorded scores are filled in."""
        recent, recipe = dict(self._recent), self.recipe
        turn = recent.get(number) or self.entries[number].whole
        if turn is None and number == 0:
            turn = first_generation(recipe, Dice(recipe.seed, recipe.pins), self._recorded(0))
        if turn is None:
            start = number - 1
            while start not in recent and self.entries[start].checkpoint is None:
                start -= 1
            old = self.entries[start].checkpoint or self._narrowed(recent[start].after)
            dice = Dice(recipe.seed, recipe.pins, number)
            for each in range(start + 1, number + 1):
                turn = next_generation(each, old, recipe, dice, self._recorded(each))
                old = turn.after
        assert turn is not None
        if number not in recent:
            turn = _for_reading(turn, self.problem.encoding.wide)
            self._recent = dict([*recent.items(), (number, turn)][-4:])
        return turn

    def _recorded(self, number: int) -> Score:
        return lambda _: self.entries[number].children

    def _narrowed(self, population: Population) -> Population:
        return Population(population.genes.astype(self.problem.encoding.dtype), population.scores)


def _for_reading(turn: Generation, wide: Any) -> Generation:
    """Read-only, and with genes that are wide enough to sum."""

    def genes(table: Array) -> Array:
        return frozen(table.astype(wide, copy=False))

    def group(population: Population) -> Population:
        frozen(population.scores.table)
        return Population(genes(population.genes), population.scores)

    decisions = {name: frozen(made) for name, made in turn.decisions.items()}
    stages = group(turn.before), genes(turn.crossed), genes(turn.mutated), group(turn.children)
    return Generation(turn.number, *stages, group(turn.after), decisions)


class Generations(Sequence[Generation]):
    """A run's generations, as a list that builds each when it is asked for."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __len__(self) -> int:
        return len(self._run.entries)

    @overload
    def __getitem__(self, which: int) -> Generation: ...
    @overload
    def __getitem__(self, which: slice) -> list[Generation]: ...
    def __getitem__(self, which: int | slice) -> Generation | list[Generation]:
        chosen = range(len(self))[which]
        if isinstance(chosen, range):
            return [self._run.rebuild(number) for number in chosen]
        return self._run.rebuild(chosen)
