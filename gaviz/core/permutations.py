"""Operators for orderings, where every child must hold each city exactly once.

A plain cut would repeat some cities and lose others, and so would changing a single gene.
"""

from dataclasses import dataclass

import numpy as np

from gaviz.core.crossover import Children, Crossover
from gaviz.core.dice import Dice
from gaviz.core.encodings import Encoding, Permutation
from gaviz.core.mutation import Mutation
from gaviz.core.rows import (
    Array,
    between,
    count_to,
    exchange,
    flat,
    for_each,
    pick,
    pick_in,
    rotate,
    scatter,
    tail,
)
from gaviz.core.settings import setting


def fill(a: Array, b: Array, gaps: Array) -> Children:
    """Each parent with its gaps filled by the missing cities, in the other parent's order."""
    first, second = a.copy(), b.copy()
    missing = np.empty(a.size, bool)  # a box to tick for each pair and city
    box_of_a, box_of_b = flat(a), flat(b)
    missing[box_of_a] = gaps  # tick the cities in a's gaps, and read them off along b
    first[gaps] = b.compress(missing.take(box_of_b).ravel())
    missing[box_of_b] = gaps  # and the other way round
    second[gaps] = a.compress(missing.take(box_of_a).ravel())
    return first, second


@dataclass(frozen=True)
class OnePointFill(Crossover):
    """Keep one parent's head, and add the missing cities in the other parent's order."""

    name, suits = "one-point-fill", (Permutation,)

    def cross(self, a: Array, b: Array, dice: Dice) -> Children:
        pairs, genes = a.shape
        gaps = tail(dice.integer("cut", 1, genes, pairs), genes)
        return fill(a, b, gaps)


@dataclass(frozen=True)
class PositionBased(Crossover):
    """Keep some positions, and fill the rest in the other parent's order (Syswerda, 1991)."""

    name, suits = "position-based", (Permutation,)

    def cross(self, a: Array, b: Array, dice: Dice) -> Children:
        gaps = ~dice.chance("keep", 0.5, a.shape)
        return fill(a, b, gaps)


@dataclass(frozen=True)
class Order(Crossover):
    """Keep a segment. From its end on round, fill in the other parent's order (Davis, 1985).

    1 2 [3 4] 5 with 4 1 [5 3] 2 keeps 3 4, then reads on from 2 and adds 2, 1, 5: 1 5 [3 4] 2.
    """

    name, suits = "order", (Permutation,)

    def cross(self, a: Array, b: Array, dice: Dice) -> Children:
        pairs, genes = a.shape
        first, last = dice.two("segment", 0, genes, pairs).T
        # Read from just after the segment: the gaps then come first, and the segment last.
        after = last + 1
        back = genes - after
        one, other = fill(rotate(a, after), rotate(b, after), ~tail(back + first, genes))
        return rotate(one, back), rotate(other, back)


@dataclass(frozen=True)
class PMX(Crossover):
    """Keep a segment, copy the rest, and trade away any repeat (Goldberg and Lingle, 1985).

    1 2 [3 4] 5 with 4 1 [5 3] 2 keeps 3 4. The copied 4 repeats, so 4 → 3 → 5: 5 1 [3 4] 2.
    """

    name, suits = "pmx", (Permutation,)

    def cross(self, a: Array, b: Array, dice: Dice) -> Children:
        pairs, genes = a.shape
        first, last = dice.two("segment", 0, genes, pairs).T
        kept = between(first, last + 1, genes)
        return self.child(a, b, kept), self.child(b, a, kept)

    @staticmethod
    def stand_ins(own: Array, other: Array, kept: Array) -> Array:
        """For a city in the segment, the one facing it in `other`. Any other stands for itself."""
        return scatter(np.where(kept, other, own), own)

    def child(self, own: Array, other: Array, kept: Array) -> Array:
        stand_in = self.stand_ins(own, other, kept)
        for _ in range(own.shape[1].bit_length()):  # a stand-in may need a stand-in of its own
            stand_in = pick(stand_in, stand_in)
        return np.where(kept, own, pick(stand_in, other))


@dataclass(frozen=True)
class Cycle(Crossover):
    """Trade every second cycle, so each city keeps a parent's position (Oliver et al., 1987).

    1 2 3 4 5 with 2 1 4 5 3 has the cycles 1 2 and 3 4 5. Trading the second gives 1 2 4 5 3.
    """

    name, suits = "cycle", (Permutation,)

    def cross(self, a: Array, b: Array, dice: Dice) -> Children:
        position = np.broadcast_to(count_to(a.shape[1]), a.shape)
        onward = pick(scatter(position, a), b)  # where a has the city that b has here
        start = position
        for _ in range(a.shape[1].bit_length()):  # each round looks twice as far along the cycle
            start, onward = np.minimum(start, pick(start, onward)), pick(onward, onward)
        cycle = dice.note("cycles", pick((start == position).cumsum(1), start))
        return exchange(a, b, cycle % 2 == 0)


@dataclass(frozen=True)
class Reordering(Mutation):
    """Choose two places in a child, and move genes about."""

    suits = (Permutation,)
    rate: float = setting(0.3, "The chance that a child mutates.", 0, 1, unit="per child")

    def places(self, children: int, genes: int, dice: Dice) -> Array:
        return dice.two("places", 0, genes, children)

    def source(self, here: Array, i: Array, j: Array) -> Array:
        """For each position, the position that its new gene comes from."""
        raise NotImplementedError

    def mutate(self, genes: Array, encoding: Encoding, dice: Dice) -> Array:
        hit = dice.chance("mutates", self.rate, len(genes)).nonzero()[0]
        places = self.places(len(genes), encoding.n, dice).take(hit, 0)
        source = for_each(self.source, places, encoding.n)
        mutated = genes.copy()
        mutated[hit] = pick_in(genes, hit, source)
        return mutated


@dataclass(frozen=True)
class Swap(Reordering):
    """Two genes trade places."""

    name = "swap"

    def source(self, here: Array, i: Array, j: Array) -> Array:
        return np.where(here == i, j, np.where(here == j, i, here))


@dataclass(frozen=True)
class AdjacentExchange(Swap):
    """A gene trades places with its neighbour."""

    name = "adjacent"

    def places(self, children: int, genes: int, dice: Dice) -> Array:
        return dice.integer("position", 0, genes - 1, children)[:, None] + count_to(2)


@dataclass(frozen=True)
class Inversion(Reordering):
    """A segment is reversed. On a tour that changes just two roads."""

    name = "inversion"

    def source(self, here: Array, i: Array, j: Array) -> Array:
        return np.where((i <= here) & (here <= j), i + j - here, here)


@dataclass(frozen=True)
class Insertion(Reordering):
    """One gene moves to another place, and those in between close up."""

    name = "insertion"

    def places(self, children: int, genes: int, dice: Dice) -> Array:
        return dice.two("places", 0, genes, children, ordered=False)

    def source(self, here: Array, i: Array, j: Array) -> Array:
        closed_up = here + ((i <= here) & (here < j)) - ((j < here) & (here <= i))
        return np.where(here == j, i, closed_up)


@dataclass(frozen=True)
class Scramble(Reordering):
    """A segment is shuffled: each of its genes gets a roll, and the lowest goes first."""

    name = "scramble"

    def mutate(self, genes: Array, encoding: Encoding, dice: Dice) -> Array:
        mutates = dice.chance("mutates", self.rate, len(genes))
        i, j = self.places(len(genes), encoding.n, dice).T
        inside = between(i, j + 1, encoding.n) & mutates[:, None]
        keys = np.where(
            inside, i[:, None] + dice.uniform("order keys", genes.shape), count_to(encoding.n)
        )
        return pick(genes, keys.argsort(1, kind="stable"))
