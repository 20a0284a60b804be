"""Quick numpy idioms on tables with one individual a row. They keep the operators short.

To follow the algorithm, their docstrings are enough. The code is as it is for speed.
"""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pair = tuple[Array, Array]
Rule = Callable[[Array, Array, Array], Array]
_SHORT = 32  # genes. For so few, it is quickest to work out every case once and look it up.

# numpy's own functions, without the check for other libraries' arrays that it wraps them in.
join: Callable[..., Array] = inspect.unwrap(np.concatenate)
_putmask = inspect.unwrap(np.putmask)


def frozen(array: Array) -> Array:
    """The same array, read-only from now on."""
    array.setflags(False)  # type: ignore[call-arg]
    return array


@lru_cache(maxsize=256)
def count_to(stop: int, step: int = 1) -> Array:
    """`np.arange(0, stop, step)`, made once."""
    return frozen(np.arange(0, stop, step))


@lru_cache(maxsize=64)
def _whole(size: int) -> np.dtype[np.void]:
    """A type that makes a whole row one item, which numpy then moves in one go."""
    return np.dtype((np.void, size))


def _stretches(line: Array, starts: Array, length: int) -> Array:
    """A row for each start: `line[start : start + length]`, reading a table as one long line."""
    each = line.itemsize
    every = np.ndarray(line.size - length + 1, _whole(length * each), line, 0, each)
    return np.ndarray((len(starts), length), line.dtype, every[starts])


@lru_cache(maxsize=8)
def _staircase(length: int) -> Array:
    """Row k is False k times and then True."""
    return frozen(np.arange(length) >= np.arange(length + 1)[:, None])


def tail(cut: Array, length: int) -> Array:
    """A row for each cut, True from that position on: `np.arange(length) >= cut[:, None]`."""
    if length <= 512:  # few enough to have every possible row ready
        return _staircase(length).take(cut, 0)
    return _stretches(count_to(2 * length) >= length, length - cut, length)


def between(start: Array, stop: Array, length: int) -> Array:
    """A row for each start, True from there up to but not including its stop."""
    mask: Array = tail(start, length) ^ tail(stop, length)
    return mask


def exchange(a: Array, b: Array, swap: Array) -> Pair:
    """`a` and `b` with their genes traded wherever `swap` is True."""
    if a.dtype.kind == "f":
        return np.where(swap, b, a), np.where(swap, a, b)
    difference = a ^ b  # for whole numbers, far quicker than np.where
    difference *= swap.view(np.int8)
    first = a ^ difference
    difference ^= b
    return first, difference


def overwrite(tables: Pair, others: Pair, rows: Array) -> None:
    """`table[rows] = other[rows]` for both tables. `rows` has a True or False for each row."""
    row = _whole(others[0].strides[0])
    _putmask(tables[0].view(row), rows, others[0].view(row))
    _putmask(tables[1].view(row), rows, others[1].view(row))


def lowest(values: Array, count: int) -> Array:
    """Where the `count` lowest values are, lowest first. Equals keep their order."""
    if len(values) < 300:
        return values.argsort(kind="stable")[:count]
    near: Array = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return near[values[near].argsort(kind="stable")[:count]]


def take_from_both(first: Array, second: Array, rows: Array) -> Array:
    """These rows of the table that has `first` on top of `second`."""
    if first.nbytes < 150_000:
        return join((first, second)).take(rows, 0)
    taken = second.take(rows - len(first), 0, mode="clip")  # too large to join just for this
    early = (rows < len(first)).nonzero()[0]
    taken[early] = first.take(rows[early], 0)
    return taken


@lru_cache(maxsize=2)
def _row_starts(rows: int, width: int) -> Array:
    return frozen(count_to(rows * width, width).repeat(width).reshape(rows, width))


def flat(columns: Array) -> Array:
    """Column numbers, a full row of them for each row, as places in the flattened table."""
    places = columns.astype(np.intp)
    places += _row_starts(*columns.shape)
    return places


def pick(table: Array, columns: Array) -> Array:
    """From each row of `table`, the entries that the same row of `columns` names."""
    return table.take(flat(columns))


def pick_in(table: Array, rows: Array, columns: Array) -> Array:
    """`pick(table[rows], columns)`, for rows that change in number from call to call."""
    picked: Array = table.take(columns + (rows * table.shape[1])[:, None])
    return picked


def scatter(values: Array, columns: Array) -> Array:
    """The reverse of `pick`: each value goes to the column named for it."""
    table = np.empty(values.size, values.dtype)
    table[flat(columns)] = values
    return table.reshape(values.shape)


@lru_cache(maxsize=8)
def _turns(width: int) -> Array:
    """Row k counts from k, and on round from 0."""
    return frozen((np.arange(width + 1)[:, None] + np.arange(width)) % width)


def rotate(table: Array, start: Array) -> Array:
    """Each row read from its own `start` to the end, and on round from the beginning."""
    rows, width = table.shape
    if width <= _SHORT:
        return table.take(_turns(width).take(start, 0) + _row_starts(rows, width))
    return _stretches(table.repeat(2, 0), count_to(2 * rows * width, 2 * width) + start, width)


@lru_cache(maxsize=4)
def _every_case(rule: Rule, width: int) -> Array:
    return frozen(rule(count_to(width), *np.divmod(np.arange(width**2)[:, None], width)))


def for_each(rule: Rule, places: Array, width: int) -> Array:
    """A row for each two places i and j: `rule(np.arange(width), i, j)`."""
    if width <= _SHORT:
        found: Array = _every_case(rule, width).take(places[:, 0] * width + places[:, 1], 0)
        return found
    return rule(count_to(width), places[:, :1], places[:, 1:])


def make_room(genes: int) -> None:
    """Take one large block of memory and drop it, so that the allocator keeps that much at hand.

    Otherwise Linux takes back the working memory after every generation, at up to double the time.
    """
    np.empty(min(40 * genes, 30_000_000), np.int8)


def as_bytes(table: Array) -> list[bytes]:
    """Each row as something that a set or a dict can hold."""
    table = np.ascontiguousarray(table)
    keys: list[bytes] = table.view(f"V{table.shape[1] * table.itemsize}").ravel().tolist()
    return keys
