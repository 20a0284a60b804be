"""Each quick idiom against the plain numpy that it stands for, on both sides of its size limit."""

import numpy as np
import pytest

from gaviz.core import rows

RNG = np.random.default_rng
TYPES = [np.int8, np.int16, np.int64, float]


@pytest.mark.parametrize("length", [1, 2, 512, 513, 3_000])
def test_tail(length):
    cut = np.r_[0, length, RNG(0).integers(0, length, 9)]
    assert np.array_equal(rows.tail(cut, length), np.arange(length) >= cut[:, None])


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("width", [1, 2, 32, 33, 700])
def test_rotate(width, dtype):
    table = np.asfortranarray(RNG(1).integers(0, 99, (7, width)).astype(dtype))
    start = np.r_[0, RNG(2).integers(0, width, 5), width]
    expected = [np.roll(row, -at) for row, at in zip(table, start, strict=True)]
    assert np.array_equal(rows.rotate(table, start), expected)


@pytest.mark.parametrize("dtype", TYPES)
def test_exchange(dtype):
    a, b = RNG(3).integers(-99, 99, (2, 5, 9)).astype(dtype)
    swap, before = RNG(4).random(a.shape) < 0.5, (a.copy(), b.copy())
    assert np.array_equal(rows.exchange(a, b, swap), (np.where(swap, b, a), np.where(swap, a, b)))
    assert np.array_equal((a, b), before)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("width", [1, 3, 400])
def test_overwrite(width, dtype):
    tables, others = RNG(5).integers(0, 99, (2, 2, 4, width)).astype(dtype)
    where = np.array([True, False, False, True])
    expected = np.where(where[:, None], others, tables)
    rows.overwrite(tuple(tables), tuple(others), where)
    assert np.array_equal(tables, expected)


@pytest.mark.parametrize("width", [2, 32, 33])
def test_for_each(width):
    def rule(here, i, j):
        return here + 100 * i + 10_000 * j

    places = np.r_[[[0, width - 1], [width - 1, 0]], RNG(11).integers(0, width, (9, 2))]
    expected = [rule(np.arange(width), i, j) for i, j in places]
    assert np.array_equal(rows.for_each(rule, places, width), expected)


@pytest.mark.parametrize("size", [5, 299, 300, 2_000])
@pytest.mark.parametrize("distinct", [1, 4, 10_000])
def test_lowest_keeps_equals_in_order(size, distinct):
    values = RNG(6).integers(0, distinct, size).astype(float)
    in_order = sorted(range(size), key=values.__getitem__)
    for count in (0, 1, 3, size - 1):
        assert rows.lowest(values, count).tolist() == in_order[:count]


@pytest.mark.parametrize("width", [3, 5_000])
@pytest.mark.parametrize(("low", "high"), [(0, 70), (0, 40), (40, 70)])
def test_take_from_both(width, low, high):
    both, wanted = RNG(7).integers(0, 99, (70, width), np.int8), RNG(8).integers(low, high, 40)
    assert np.array_equal(rows.take_from_both(both[:40], both[40:], wanted), both[wanted])


def test_scatter_undoes_pick():
    table, columns = RNG(9).random((6, 11)), RNG(10).random((6, 11)).argsort(1).astype(np.int16)
    picked = rows.pick(table, columns)
    assert np.array_equal(picked, np.take_along_axis(table, columns, 1))
    assert np.array_equal(rows.pick_in(table, np.array([4, 1]), columns[[4, 1]]), picked[[4, 1]])
    assert np.array_equal(rows.scatter(picked, columns), table)
