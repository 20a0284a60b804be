"""An encoding says what genes look like: bits, whole numbers, real numbers or an ordering."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from gaviz.core.dice import Dice
from gaviz.core.rows import Array
from gaviz.core.settings import GavizError, Setting

MAX_GENES = 20_000


class Encoding:
    kind: ClassVar[str]
    dtype: Any  # as small as will do, because small arrays are quick
    wide: Any = np.int32  # what people get: a sum of 200 one-byte ones would overflow
    low: Any
    high: Any

    def __init__(self, n: int, shortest: int = 1) -> None:
        self.n: int = Setting("", int, shortest, MAX_GENES).read("The number of genes", n)

    def random(self, size: int, dice: Dice, name: str = "first") -> Array:
        """`size` individuals made by chance alone."""
        return dice.integer(name, self.low, self.high + 1, (size, self.n)).astype(self.dtype)

    def clip(self, genes: Array) -> Array:
        """Genes pulled back inside their bounds, where an operator can overshoot them."""
        return genes

    def diversity(self, genes: Array) -> float:
        """The share of genes in which two individuals differ, on average. 0: all are alike."""
        size = len(genes)
        columns = np.sort(genes.T, axis=1)
        starts = np.ones(columns.shape, bool)
        starts[:, 1:] = columns[:, 1:] != columns[:, :-1]
        alike = np.diff(np.flatnonzero(starts), append=starts.size)
        return float(1 - (alike * (alike - 1)).sum() / (size * (size - 1) * self.n))

    def check(self, genes: Any, whose: str) -> Array:
        """`genes` as a table in this encoding, or a message that names the first faulty row."""
        try:
            table = np.array(genes, float, ndmin=2)
        except (TypeError, ValueError):
            table = np.empty((0, 0))
        if table.ndim != 2 or table.shape[1] != self.n:
            raise GavizError(f"{whose} must be rows of {self.n} numbers each.")
        faulty = np.flatnonzero(~self.valid(table))
        if len(faulty):
            raise GavizError(f"{whose}, individual {faulty[0] + 1}: genes must be {self.rule}.")
        return table.astype(self.dtype, order="C")

    def valid(self, genes: Array) -> Array:
        sound: Array = ((self.low <= genes) & (genes <= self.high) & (genes == genes.round())).all(
            1
        )
        return sound

    @property
    def rule(self) -> str:
        return f"whole numbers from {self.low} to {self.high}"


class Binary(Encoding):
    """`n` bits."""

    kind, dtype, low, high = "binary", np.int8, 0, 1

    def diversity(self, genes: Array) -> float:
        size, ones = len(genes), genes.sum(axis=0)
        return float((2 * ones * (size - ones)).mean() / (size * (size - 1)))


class WholeNumbers(Binary):
    """Bits that spell whole numbers: `WholeNumbers([4, 5])` is one of 4 bits and one of 5.

    In Gray code, neighbouring numbers always differ in a single bit.
    """

    def __init__(self, bits: Sequence[int], gray: bool = False) -> None:
        self.bits = [Setting("", int, 1, 52).read("A number's bits", each) for each in bits]
        self.gray = gray
        super().__init__(sum(self.bits))

    def plain(self, genes: Array) -> list[Array]:
        """The bits of each number, in ordinary binary."""
        groups = np.split(np.asarray(genes, np.int64), np.cumsum(self.bits)[:-1], axis=-1)
        return [group.cumsum(axis=-1) % 2 for group in groups] if self.gray else groups

    def decode(self, genes: Array) -> Array:
        """The numbers that each individual spells."""
        numbers = [bits @ 2 ** np.arange(bits.shape[-1])[::-1] for bits in self.plain(genes)]
        return np.stack(numbers, axis=-1)


class Integer(Encoding):
    """`n` whole numbers, each from `low` to `high`, both included."""

    kind, dtype, wide = "integer", np.int32, np.int64

    def __init__(self, n: int, low: int, high: int) -> None:
        super().__init__(n)
        self.low = Setting("", int, -1e9, 1e9 - 1).read("low", low)
        self.high = Setting("", int, self.low + 1, 1e9).read("high", high)


class Real(Encoding):
    """`n` real numbers between `low` and `high`: one bound for all, or one for each gene."""

    kind, dtype, wide = "real", np.float64, np.float64

    def __init__(self, n: int, low: float | Sequence[float], high: float | Sequence[float]) -> None:
        super().__init__(n)
        try:
            self.low, self.high = np.array(low, float), np.array(high, float)
            self.span: Array = self.high - self.low
            sound = self.span.shape in ((), (self.n,)) and np.isfinite(self.span).all()
        except (TypeError, ValueError):
            sound = False
        if not sound or (self.span <= 0).any():
            raise GavizError(
                f"low and high must each be one number or {self.n}, with low below high."
            )

    def random(self, size: int, dice: Dice, name: str = "first") -> Array:
        genes = self.low + self.span * dice.uniform(name, (size, self.n))
        inside: Array = np.minimum(genes, self.high)  # rounding may overshoot
        return inside

    def clip(self, genes: Array) -> Array:
        inside: Array = np.minimum(np.maximum(genes, self.low), self.high)
        return inside

    def diversity(self, genes: Array) -> float:
        """How far the genes are spread, where a random population has about 1."""
        return float((genes.std(axis=0) / self.span).mean() * 12**0.5)

    def valid(self, genes: Array) -> Array:
        sound: Array = ((self.low <= genes) & (genes <= self.high)).all(axis=1)
        return sound

    @property
    def rule(self) -> str:
        return f"numbers from {self.low.tolist()} to {self.high.tolist()}"


class Permutation(Encoding):
    """The numbers 0 to `n` − 1, each once, in some order."""

    kind, dtype, low = "permutation", np.int16, 0

    def __init__(self, n: int) -> None:
        super().__init__(n, shortest=2)
        self.high = self.n - 1

    def random(self, size: int, dice: Dice, name: str = "first") -> Array:
        keys = dice.uniform(name, (size, self.n))
        # Ties must keep their order, or a seed would give different runs on different machines.
        return keys.argsort(axis=1, kind="stable").astype(self.dtype)

    def valid(self, genes: Array) -> Array:
        sound: Array = (np.sort(genes, axis=1) == np.arange(self.n)).all(axis=1)
        return sound

    @property
    def rule(self) -> str:
        return f"the numbers 0 to {self.high}, each once"
