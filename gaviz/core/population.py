"""Individuals and their scores."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gaviz.core.rows import Array, frozen, join, take_from_both


class Scores:
    """How good some individuals are.

    `merit` is the fitness, turned so that higher is always better, and with ties among the illegal
    broken. `kept` is the whole `table`, or the merit alone where the rest follows from it.
    """

    def __init__(self, kept: Array, minimize: bool, names: tuple[str, ...] = ()) -> None:
        self.kept, self.minimize, self.names = kept, minimize, names
        self.merit = kept
        if kept.ndim == 2:
            self.table, self.merit = kept, kept[0]

    @cached_property
    def table(self) -> Array:
        """Merit, fitness, objective, excess and any parts, with a column for each individual."""
        objective = self.objective
        return frozen(np.array([self.merit, objective, objective, np.zeros(len(self))]))

    @property
    def fitness(self) -> Array:
        """What selection compares: the objective after any penalty."""
        return self.table[1]  # type: ignore[no-any-return]

    @property
    def objective(self) -> Array:
        """The quantity in its own units: points, km, setups."""
        if self.kept.ndim == 1:
            return -self.merit if self.minimize else self.merit
        return self.kept[2]  # type: ignore[no-any-return]

    @property
    def excess(self) -> Array:
        """How far over the limit; 0 if within it."""
        return np.abs(self.table[3])  # type: ignore[no-any-return]

    @property
    def legal(self) -> Array:
        return self.table[3] == 0  # type: ignore[no-any-return]

    @property
    def parts(self) -> dict[str, Array]:
        """Whatever else the problem worked out on the way, such as a weight."""
        return dict(zip(self.names, self.table[4:], strict=True))

    def best_first(self) -> Array:
        """Who is best, second best and so on. Equals keep their order."""
        return (-self.merit).argsort(kind="stable")

    def best_legal(self) -> int | None:
        """Who has the best objective among the legal, if anyone is."""
        legal = np.flatnonzero(self.legal)
        if not len(legal):
            return None
        objective = self.objective[legal]
        return int(legal[objective.argmin() if self.minimize else objective.argmax()])

    def freeze(self) -> None:
        frozen(self.kept)
        frozen(self.merit)

    def __len__(self) -> int:
        return len(self.merit)

    def __getitem__(self, rows: Array) -> "Scores":
        return Scores(self.kept.take(rows, -1), self.minimize, self.names)

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(join((self.kept, other.kept), -1), self.minimize, self.names)


class Population(NamedTuple):
    genes: Array  # a row for each individual
    scores: Scores

    def keep(self, rows: Array, children: "Population") -> "Population":
        """The individuals in `rows`, counting these first and then on through the children."""
        genes, scores = take_from_both(self.genes, children.genes, rows), self.scores
        kept = join((scores.kept, children.scores.kept), -1).take(rows, -1)
        return Population(genes, Scores(kept, scores.minimize, scores.names))
