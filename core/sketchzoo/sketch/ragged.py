"""Ragged arrays: groups of rows in one flat array, group i being `offsets[i]:offsets[i + 1]`."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]
Reals = NDArray[Any]
"""Numbers of whichever precision."""
Mask = NDArray[np.bool_]


def offsets_of(lengths: ArrayLike) -> Indices:
    """[2, 3] -> [0, 2, 5]"""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners(offsets: Indices) -> Indices:
    """The group of each row: [0, 2, 5] -> [0, 0, 1, 1, 1]"""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def positions(offsets: Indices) -> Indices:
    """The place of each row within its group: [0, 2, 5] -> [0, 1, 0, 1, 2]"""
    return np.arange(offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))


def select(offsets: Indices, groups: Indices) -> tuple[Indices, Indices]:
    """The rows of the chosen groups, in that order, and the offsets that group them."""
    starts = offsets[groups]
    lengths = offsets[groups + 1] - starts
    chosen = offsets_of(lengths)
    return np.arange(chosen[-1]) + np.repeat(starts - chosen[:-1], lengths), chosen


def join(offsets: list[Indices]) -> Indices:
    """The offsets of several ragged arrays laid end to end."""
    return offsets_of(np.concatenate([np.diff(each) for each in offsets]))


def spans(sizes: Indices, budget: int) -> list[slice]:
    """Cut items of the given sizes into consecutive runs that each total about `budget`."""
    run = offsets_of(sizes)[:-1] // budget
    starts = np.flatnonzero(np.diff(run, prepend=-1)).tolist()
    return [slice(a, b) for a, b in zip(starts, [*starts[1:], len(sizes)], strict=False)]
