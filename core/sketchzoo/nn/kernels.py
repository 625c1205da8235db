"""The two sparse products that attention over neighbours, and its gradient, are made of.

Rows are float32, or the bits of bfloat16 as uint16. An operand is `heads × head_width` columns,
from a given first one, of an array that wide or three times as wide.
Indices are unsigned, which spares numba the check for
negative ones and lets it use vector instructions.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

Array = NDArray[Any]
U = np.uint64
SHORTEST_FIXED = 48


def _value(stored: Any) -> Any:
    """A stored number as float32."""


@overload(_value)
def _value_for(stored):  # type: ignore[no-untyped-def]
    if stored == numba.float32:
        return lambda stored: stored
    return lambda stored: np.uint32(stored << 16).view(np.float32)


def _stored(value: Any, array: Any) -> Any:
    """A float32, rounded to the way that `array` stores numbers."""


@overload(_stored)
def _stored_for(value, array):  # type: ignore[no-untyped-def]
    if array.dtype == numba.float32:
        return lambda value, array: value
    return lambda value, array: np.uint16((np.float32(value).view(np.uint32) + 0x8000) >> 16)


def kernels(head_width: int) -> tuple[Callable[..., None], Callable[..., None]]:
    """Loops over a head are fastest when their length is compiled in, unless they are so short
    that the compiler unrolls them into scalar code."""
    return _compiled(head_width if head_width >= SHORTEST_FIXED else 0)


@cache
def _compiled(fixed: int) -> tuple[Callable[..., None], Callable[..., None]]:

    @numba.njit(cache=True, nogil=True, fastmath=True)
    def dots(out: Array, a: Array, a_at: int, b: Array, b_at: int, table: Array) -> None:
        """[degree, nodes, heads]: each node's row of `a` times its neighbours' rows of `b`."""
        heads = out.shape[2]
        head_width = fixed or b.shape[1] // (3 * heads)
        for node in range(len(table)):
            for slot in range(table.shape[1]):
                other = table[node, slot]
                if other < 0:
                    continue
                for head in range(heads):
                    left, right = U(a_at + head * head_width), U(b_at + head * head_width)
                    total = np.float32(0)
                    for i in range(head_width):
                        total += _value(a[node, left + U(i)]) * _value(b[U(other), right + U(i)])
                    out[slot, node, head] = total

    @numba.njit(cache=True, nogil=True, fastmath=True)
    def mix(
        out: Array, out_at: int, weights: Array, a: Array, a_at: int, table: Array, back: bool
    ) -> None:
        """Sum each node's neighbours' rows of `a`, by its weights for them or theirs for it."""
        heads = weights.shape[2]
        head_width = fixed or max(out.shape[1], a.shape[1]) // (3 * heads)
        total = np.empty(heads * head_width, np.float32)
        for node in range(len(table)):
            total[:] = 0
            for slot in range(table.shape[1]):
                other = table[node, slot]
                if other < 0:
                    continue
                owner, place = node, slot
                if back:
                    owner = other
                    for candidate in range(table.shape[1]):
                        if table[other, candidate] == node:
                            place = candidate
                for head in range(heads):
                    weight, start = weights[place, owner, head], U(head * head_width)
                    for i in range(head_width):
                        total[start + U(i)] += weight * _value(a[U(other), U(a_at) + start + U(i)])
            for i in range(len(total)):
                out[node, U(out_at + i)] = _stored(total[i], out)

    return dots, mix
