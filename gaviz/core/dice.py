"""All chance comes from these dice. Every throw has a name, so it can be recorded and overruled.

Each name has its own stream of rolls and uses the same number of them in every generation. So
overruling one decision never shifts a later roll, and any roll can be found again from the seed.
"""

import math
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from gaviz.core.pins import Pin, apply_pins
from gaviz.core.rows import Array, frozen
from gaviz.core.settings import GavizError

Size = int | tuple[int, ...]
BLOCK = 32_768  # rolls drawn at once: many generations cost hardly more than one


def rolls(seed: int, name: str, size: Size, generation: int, count: int = 1) -> Array:
    """The uniform rolls, 0 ≤ roll < 1, behind one name in `count` generations."""
    shape = (size,) if isinstance(size, int) else size
    stream = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(zlib.crc32(name.encode()),)))
    stream.advance(generation * math.prod(shape))
    # numpy promises that this raw stream will never change, unlike its ready-made distributions.
    raw = stream.random_raw((count, *shape))
    raw >>= 11
    uniform: Array = raw.view(np.int64) * 2.0**-53
    return uniform


def landing(roll: Array, chances: Array) -> Array:
    """The slice that each roll falls in, when the chances are laid end to end from 0 to 1."""
    return edges(chances).searchsorted(roll, side="right")


def edges(chances: Array) -> Array:
    """Where each slice ends. Rounded, so that 0.2 + 0.4 ends at 0.6 as it does on paper."""
    ends = chances.cumsum()
    rounded: Array = (ends / ends[-1]).round(12)
    return rounded


class Dice:
    def __init__(self, seed: int, pins: Iterable[Pin] = (), last: int = 0) -> None:
        self.seed, self.last, self.generation = seed, last, 0
        self.decisions: dict[str, Array] = {}
        self._blocks: dict[str, tuple[int, int, Array, tuple[Any, ...]]] = {}
        self._pins: dict[int, dict[str, list[Pin]]] = {}
        self._pinned: dict[str, list[Pin]] = {}
        for pin in pins:
            self._pins.setdefault(pin.generation, {}).setdefault(pin.name, []).append(pin)

    def integer(self, name: str, low: int, high: int, size: Size) -> Array:
        """Whole numbers from `low` up to but not including `high`."""
        return self.note(name, self._throw(name, size, _integer, low, high), low, high - 1)

    def two(self, name: str, low: int, high: int, size: int, ordered: bool = True) -> Array:
        """Rows of two different whole numbers in that range; if `ordered`, the smaller first."""
        both = self.note(
            name, self._throw(name, (size, 2), _two, low, high, ordered), low, high - 1
        )
        if name in self._pinned and (both[:, 0] == both[:, 1]).any():
            raise GavizError(f"The pin on {name!r} cannot apply: it needs two different places.")
        if name in self._pinned and ordered:
            both.sort(axis=1)
        return both

    def chance(self, name: str, chance: float, size: Size) -> Array:
        """True where the roll is below `chance`."""
        return self.note(name, self._throw(name, size, np.less, chance), 0, 1)

    def uniform(self, name: str, size: Size) -> Array:
        """Numbers from 0 to 1: the rolls themselves."""
        return self.note(name, self._throw(name, size, np.asarray), 0, 1)

    def normal(self, name: str, size: Size) -> Array:
        """Numbers from the bell curve with mean 0 and standard deviation 1."""
        shape = (size, 2) if isinstance(size, int) else (*size, 2)
        return self.note(name, self._throw(name, shape, _normal), -100, 100)

    def spin(self, name: str, chances: Array, size: Size) -> Array:
        """Where a wheel with slices of these sizes stops."""
        stops = landing(self._throw(name, size, np.asarray), chances)
        return self.note(name, stops, 0, len(chances) - 1)

    def note(self, name: str, outcome: Array, low: float = 0, high: float = -1) -> Array:
        """Record an outcome. If it has a range, pins may overrule it within that range."""
        if name in self.decisions:
            raise GavizError(f"Two decisions are both named {name!r}. Give each its own name.")
        if name in self._pinned:
            outcome = apply_pins(self._pinned[name], outcome, low, high)
        self.decisions[name] = outcome
        return outcome

    def begin(self, generation: int) -> None:
        self.generation, self.decisions = generation, {}
        self._pinned = self._pins.get(generation) or {}

    def end(self) -> dict[str, Array]:
        """Everything that was decided in this generation."""
        for name, pins in self._pinned.items():
            if name not in self.decisions:
                raise pins[0].refusal(f"its decisions are {', '.join(self.decisions) or 'none'}")
        return self.decisions

    def _throw(self, name: str, size: Size, settle: Callable[..., Array], *terms: Any) -> Array:
        """This generation's outcomes, out of a block that is worked out for many at once."""
        now, request, count = self.generation, (size, settle, terms), BLOCK
        if name in self._blocks:
            start, stop, block, earlier = self._blocks[name]
            if request == earlier and start <= now < stop:
                return block[now - start]  # type: ignore[no-any-return]
            if size != earlier[0]:
                raise GavizError(
                    f"{name!r} asked for {earlier[0]} rolls and then for {size}. An operator must "
                    "throw the same number in every generation, even if it ignores some."
                )
            if request != earlier:
                count = 1  # the terms keep changing, so working ahead would be wasted
        each = size if isinstance(size, int) else math.prod(size)
        count = max(1, min(count // max(each, 1), self.last - now + 1 if now else 1))
        block = frozen(settle(rolls(self.seed, name, size, now, count), *terms))
        self._blocks[name] = now, now + count, block, request
        return block[0]  # type: ignore[no-any-return]


def _integer(roll: Array, low: int, high: int) -> Array:
    return low + (roll * (high - low)).astype(np.intp)


def _two(roll: Array, low: int, high: int, ordered: bool) -> Array:
    first, second = _integer(roll[..., 0], low, high), _integer(roll[..., 1], low, high - 1)
    second += second >= first  # the second roll picks among the places that are left
    if ordered:
        first, second = np.minimum(first, second), np.maximum(first, second)
    return np.stack((first, second), axis=-1)


def _normal(roll: Array) -> Array:
    """Box and Muller (1958): two uniform rolls make one normal value."""
    value: Array = np.sqrt(-2 * np.log(1 - roll[..., 0])) * np.cos(2 * np.pi * roll[..., 1])
    return value
