"""The forms that sequence models use: padded, stroke-3 and stroke-5."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo.sketch.strokes import StrokeSeq


def pad(sketches: StrokeSeq, rows: NDArray[Any], length: int | None) -> tuple[Floats, Mask]:
    """Lay out one row per point as [sketches, length, columns], with zeros after each sketch."""
    counts = np.diff(sketches.point_offsets)
    longest = int(counts.max(initial=0))
    length = longest if length is None else length
    if longest > length:
        problem = f"{longest} points do not fit in {length}; use simplify(max_points={length})"
        raise InputError(problem, record=int(counts.argmax()))
    real = np.arange(length) < counts[:, None]
    padded = np.zeros((*real.shape, rows.shape[1]), np.float32)
    padded[real] = rows
    return padded, real


def _moves(sketches: StrokeSeq) -> Floats:
    moves = np.diff(sketches.points, axis=0, prepend=np.float32(0))
    starts = sketches.point_offsets[:-1]
    moves[starts] = sketches.points[starts]
    return moves


def to_stroke3(sketches: StrokeSeq) -> list[Floats]:
    rows = np.column_stack([_moves(sketches), sketches.stroke_ends])
    return np.split(rows, sketches.point_offsets[1:])[:-1]


def to_stroke5(sketches: StrokeSeq, length: int | None) -> Floats:
    if length is None:
        length = int(np.diff(sketches.point_offsets).max(initial=0)) + 1
    lifts = sketches.stroke_ends
    padded, real = pad(sketches, np.column_stack([_moves(sketches), ~lifts, lifts]), length)
    return np.concatenate([padded, ~real[..., None]], axis=-1)


def _arrays(sketches: Iterable[ArrayLike], columns: int) -> list[NDArray[np.float64]]:
    expected = f"expected arrays of shape (points, {columns})"
    try:
        arrays = [np.asarray(sketch, np.float64) for sketch in sketches]
    except TypeError, ValueError:
        raise InputError(expected) from None
    if arrays and all(array.shape == (columns,) for array in arrays):
        return [np.stack(arrays)]
    for record, array in enumerate(arrays):
        if array.ndim != 2 or array.shape[1] != columns:
            raise InputError(f"got shape {array.shape}; {expected}", record=record)
    return arrays


def from_stroke3(sketches: Iterable[ArrayLike], **fields: Any) -> StrokeSeq:
    arrays = _arrays(sketches, 3)
    offsets = ragged.offsets_of([len(array) for array in arrays])
    rows = np.concatenate([np.empty((0, 3)), *arrays])
    if (odd := (rows[:, 2] != 0) & (rows[:, 2] != 1)).any():
        record = int(ragged.owners(offsets)[odd.argmax()])
        raise InputError("a pen state is neither 0 nor 1, so this is not stroke-3", record=record)
    points: NDArray[Any] = np.concatenate(
        [rows[:0, :2], *(array[:, :2].cumsum(axis=0) for array in arrays)]
    )
    stroke_offsets = np.union1d(offsets, np.flatnonzero(rows[:, 2]) + 1)
    return StrokeSeq(points, stroke_offsets, np.searchsorted(stroke_offsets, offsets), **fields)


def from_stroke5(sketches: Iterable[ArrayLike], **fields: Any) -> StrokeSeq:
    drawn = [rows[rows[:, 4].cumsum() == 0][:, [0, 1, 3]] for rows in _arrays(sketches, 5)]
    return from_stroke3(drawn, **fields)
