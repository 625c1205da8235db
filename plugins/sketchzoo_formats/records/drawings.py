"""QuickDraw's `drawing`: JSON for a list of strokes, each `[xs, ys]` or `[xs, ys, third]`.

Parsing it into Python numbers takes most of a plain reader's time, so it is scanned into arrays.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Mask
from sketchzoo_formats.records.common import scanner

OPEN, CLOSE, COMMA, MINUS, PLUS, DOT, ZERO, NINE, SPACE, LOWER_E, UPPER_E, NULL = b"[],-+.09 eEn"
POWERS = tuple(10.0**n for n in range(32))
MAX_PART = 255


def parse(texts: Sequence[Any], timed: ArrayLike = False, **fields: Any) -> StrokeSeq:
    """Sketches from pieces of valid JSON. `timed` marks those whose third row is surely time."""
    text = b" ".join([*texts, b""])
    rows = np.empty((3, len(text) // 2 + 1))
    lengths = np.empty(len(text) // 8 + 1, np.int64)
    counts = np.empty(len(texts), np.int64)
    done, strokes, points, any_third = scanner(_scan, len(text))(text, rows, lengths, counts)
    if done < len(texts):
        expected = "a list of strokes, each [xs, ys] or [xs, ys, times] with rows of one length"
        raise InputError(f"the drawing is not {expected}", record=done)
    with np.errstate(over="ignore"):
        xy = np.stack([rows[0, :points], rows[1, :points]], axis=1, dtype=np.float32)
    sketches = StrokeSeq.from_lengths(xy, lengths[:strokes], counts, **fields)
    if not any_third:
        return sketches
    third = rows[2, :points].copy()
    parted = _hold_parts(sketches, third) & ~np.asarray(timed)
    if not parted.any():
        return sketches.replace(time=third)
    parted = parted.repeat(np.diff(sketches.point_offsets))
    time = np.where(parted, np.nan, third)
    part = np.where(parted, third, -1)
    return sketches.replace(part=part, time=None if np.isnan(time).all() else time)


def _hold_parts(sketches: StrokeSeq, third: NDArray[np.float64]) -> Mask:
    """[sketches]: whether the third row is part labels, as in SPG, and not time.

    Labels are small whole numbers that mostly repeat along a stroke; a clock moves on.
    """
    starts = sketches.point_offsets[:-1]
    small = np.maximum.reduceat(third, starts) <= MAX_PART
    if not small.any():
        return small
    whole = np.logical_and.reduceat((third >= -1) & (third == np.floor(third)), starts)
    votes = np.where(third == np.roll(third, 1), 1, -1)
    votes[sketches.stroke_offsets[:-1]] = 0
    return small & whole & (np.diff(ragged.offsets_of(votes)[sketches.point_offsets]) > 0)


def _scan(text: bytes, rows: Any, lengths: Any, counts: Any) -> tuple[int, int, int, bool]:
    """Fill the arrays, and count the drawings, strokes and points before the first fault."""
    at = depth = done = strokes = first_stroke = points = row = column = length = 0
    any_third = False
    while at < len(text):
        byte = text[at]
        at += 1
        if byte == COMMA or byte <= SPACE:
            continue
        if byte == OPEN:
            depth += 1
            column = 0
            if depth > 3 or (depth == 3 and row == 3):
                break
        elif byte == CLOSE:
            depth -= 1
            if depth == 2:
                if row and column != length:
                    break
                row, length = row + 1, column
            elif depth == 1:
                if row == 1 and length:
                    break
                if length:
                    if row == 2:
                        rows[2, points : points + length] = np.nan
                    any_third |= row == 3
                    lengths[strokes] = length
                    strokes, points = strokes + 1, points + length
                row = length = 0
            else:
                counts[done] = strokes - first_stroke
                done, first_stroke = done + 1, strokes
        elif depth != 3:
            break
        elif byte == NULL:
            rows[row, points + column] = np.nan
            at, column = at + 3, column + 1
        elif byte == MINUS or ZERO <= byte <= NINE:
            value, places = 0.0 if byte == MINUS else float(byte - ZERO), 0
            while ZERO <= text[at] <= NINE:
                value, at = value * 10 + (text[at] - ZERO), at + 1
            if text[at] == DOT:
                at += 1
                while ZERO <= text[at] <= NINE:
                    if places < len(POWERS) - 1:
                        value, places = value * 10 + (text[at] - ZERO), places + 1
                    at += 1
            if text[at] == LOWER_E or text[at] == UPPER_E:
                sign, exponent = text[at + 1], 0
                at += 2 if sign in (MINUS, PLUS) else 1
                while ZERO <= text[at] <= NINE:
                    exponent, at = min(exponent * 10 + (text[at] - ZERO), 308), at + 1
                places = min(places + exponent, 308) if sign == MINUS else places - exponent
            # Scaling once, by the point and the exponent together, rounds only once.
            if places:
                power = POWERS[abs(places)] if abs(places) < len(POWERS) else 10.0 ** abs(places)
                value = value / power if places > 0 else value * power
            rows[row, points + column] = -value if byte == MINUS else value
            column += 1
        else:
            break
    return done, strokes, points, any_third
