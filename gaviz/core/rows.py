"""Quick numpy idioms on tables with one individual a row. They keep the operators short."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def frozen(array: Array) -> Array:
    array.setflags(write=False)
    return array


@lru_cache(maxsize=256)
def count_to(stop: int, step: int = 1) -> Array:
    """`np.arange(0, stop, step)`, made once."""
    return frozen(np.arange(0, stop, step))


@lru_cache(maxsize=16)
def _staircase(length: int) -> Array:
    """Row k is False k times and then True. The rows overlap in memory."""
    line = np.arange(2 * length) >= length
    return np.lib.stride_tricks.sliding_window_view(line, length)[::-1]


def tail(cut: Array, length: int) -> Array:
    """A row for each cut, True from that position on: `np.arange(length) >= cut[:, None]`."""
    mask: Array = _staircase(length)[cut]
    return mask


def between(start: Array, stop: Array, length: int) -> Array:
    """A row for each start, True from there up to but not including its stop."""
    mask: Array = tail(start, length) ^ tail(stop, length)
    return mask


def exchange(a: Array, b: Array, swap: Array) -> tuple[Array, Array]:
    """`a` and `b` with their genes traded wherever `swap` is True."""
    if a.dtype.kind == "f":
        return np.where(swap, b, a), np.where(swap, a, b)
    difference = (a ^ b) * swap.view(np.int8)  # for whole numbers, far quicker than np.where
    return a ^ difference, b ^ difference


def flat(columns: Array, width: int) -> Array:
    """Column numbers, a row of them for each row of a table, as places in the flattened table."""
    places: Array = columns + count_to(len(columns) * width, width)[:, None]
    return places


def pick(table: Array, columns: Array) -> Array:
    """From each row of `table`, the entries that the same row of `columns` names."""
    return table.take(flat(columns, table.shape[1]))


def scatter(values: Array, columns: Array) -> Array:
    """The reverse of `pick`: each value goes to the column named for it."""
    table = np.empty(values.size, values.dtype)
    table[flat(columns, values.shape[1])] = values
    return table.reshape(values.shape)


def rotate(table: Array, start: Array) -> Array:
    """Each row read from its own `start` to the end, and on round from the beginning."""
    rows, width = table.shape
    twice = np.concatenate((table, table), axis=1)
    strides = (*twice.strides, twice.itemsize)
    windows = np.ndarray((rows, width + 1, width), twice.dtype, twice, 0, strides)
    rotated: Array = windows[count_to(rows), start]
    return rotated


def as_bytes(table: Array) -> list[bytes]:
    """Each row as something that a set or a dict can hold."""
    table = np.ascontiguousarray(table)
    keys: list[bytes] = table.view(f"V{table.shape[1] * table.itemsize}").ravel().tolist()
    return keys
