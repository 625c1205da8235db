"""Sketches from nested lists and dictionaries, as programs and their JSON hold them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, compress, pairwise
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.arrays import MIN_SIDE
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.strokes import StrokeSeq

Values = NDArray[np.float64]

POINT, STROKE, SKETCH, SKETCHES = 1, 2, 3, 4
WRAPPERS = {"points": STROKE, "drawing": SKETCH, "strokes": SKETCH, "lines": SKETCH}
POINT_FIELDS = {"time": ("time", "t", "timestamp"), "pressure": ("pressure", "force")}
PEN_KEYS = {"pen", "penDown", "pen_down", "down", "drag", "stroke", "strokeId", "stroke_id", "type"}
EXPECTED = "expected strokes, each a list of (x, y) points or QuickDraw's [xs, ys]"


def level(value: Any, depth: int = 0) -> int | None:
    """How many lists deep the first number lies, or None if `value` does not hold points."""
    if isinstance(value, int | float | np.number):
        return 0
    if isinstance(value, np.ndarray):
        thin = value.ndim == 1 or (value.ndim == 2 and min(value.shape) < MIN_SIDE)
        return value.ndim if thin and value.dtype.kind in "iuf" and value.size else None
    if isinstance(value, dict):
        if key := next((key for key in WRAPPERS if key in value), None):
            return WRAPPERS[key]
        if "x" in value and "y" in value:
            return STROKE if hasattr(value["x"], "__len__") else POINT
        return POINT if "lx" in value else None
    if isinstance(value, list | tuple) and depth < SKETCHES:
        for item in value:
            if not is_empty(item):
                inner = level(item, depth + 1)
                return None if inner is None else inner + 1
    return None


def is_empty(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return not value.size
    return isinstance(value, list | tuple) and not value


def to_strokes(value: Any) -> StrokeSeq:
    """One stroke, one sketch or a list of sketches, told apart by how deep the numbers lie."""
    found = level(value)
    if found not in (STROKE, SKETCH, SKETCHES):
        raise InputError(f"found no drawing; {EXPECTED}")
    if found == STROKE:
        return _together([_loose_points(value)])
    if found == SKETCH:
        return _together([value])
    try:
        return _together(value)
    except InputError:
        # Either the sketches differ in layout, or this finds the one at fault.
        return StrokeSeq.concat([_alone(sketch, record) for record, sketch in enumerate(value)])


def _alone(sketch: Any, record: int) -> StrokeSeq:
    try:
        return _together([sketch])
    except InputError as error:
        error.record = record
        raise


def _loose_points(points: Any) -> list[Any]:
    """The strokes of a list of points that are not grouped."""
    first = points[0] if isinstance(points, list | tuple) else None
    if not isinstance(first, dict):
        return [points]
    if pen := PEN_KEYS & first.keys():
        raise InputError(f"the points have a {min(pen)!r}, which may lift the pen; {EXPECTED}")
    if "lx" not in first:
        return [points]
    # jQuery Signature Pad stores segments, each from (mx, my) to (lx, ly).
    try:
        segments = np.array([*map(itemgetter("mx", "my", "lx", "ly"), points)], float)
        segments = segments.reshape(len(points), 2, 2)
    except KeyError, TypeError, ValueError, OverflowError:
        raise InputError("expected the numbers mx, my, lx and ly in every segment") from None
    lifts = np.flatnonzero((segments[1:, 0] != segments[:-1, 1]).any(axis=1)) + 1
    strokes = (segments[a:b] for a, b in pairwise([0, *lifts, len(segments)]))
    return [{"points": np.vstack([stroke[0, 0], stroke[:, 1]])} for stroke in strokes]


def _together(sketches: Sequence[Any]) -> StrokeSeq:
    """Sketches that share one layout."""
    try:
        with np.errstate(over="ignore", invalid="ignore"):
            return _parse(sketches)
    except InputError:
        raise
    except LookupError, TypeError, ValueError, OverflowError, AttributeError:
        raise InputError(f"some points are not plain numbers; {EXPECTED}") from None


def _parse(sketches: Sequence[Any]) -> StrokeSeq:
    fields: dict[str, Any] = {}
    layout = None
    if dict in set(map(type, sketches)):
        layout = "rows" if all("drawing" in sketch for sketch in sketches) else None
        fields["label"] = _texts(sketches, "word", "label")
        fields["key"] = _texts(sketches, "key_id", "key")
        sketches = [*map(_unwrapped, sketches)]
    strokes = [*chain.from_iterable(sketches)]
    if (kinds := set(map(type, strokes))) & {dict, np.ndarray}:
        if kinds == {dict}:
            layout = "points" if all("points" in stroke for stroke in strokes) else None
            layout = "rows" if all("points" not in stroke for stroke in strokes) else layout
        strokes = [*map(_unwrapped, strokes)]
    # An empty stroke is [] in one layout and [[], []] in the other.
    inked = np.fromiter(map(any, map(partial(map, len), strokes)), bool, len(strokes))
    counts = np.diff(ragged.offsets_of(inked)[ragged.offsets_of(_lengths(sketches))])
    strokes = [*compress(strokes, inked)]
    heights, rows = _lengths(strokes), [*chain.from_iterable(strokes)]
    if not rows:
        raise InputError("the drawing is empty; expected a stroke", record=0)
    if isinstance(rows[0], dict):
        points = np.array([*map(itemgetter("x", "y"), rows)], float)
        return StrokeSeq.from_lengths(points, heights, counts, **fields, **_named(rows))
    if str in set(map(type, rows)):
        raise TypeError
    widths = _lengths(rows)
    values = np.fromiter(chain.from_iterable(rows), float, widths.sum())
    # QuickDraw's strokes come as integers, in lists of lists or in tuples of tuples.
    like_quickdraw = isinstance(rows[0][0], int) and type(rows[0]) is type(strokes[0])
    if _choose(values, widths, heights, layout, like_quickdraw) == "points":
        table = values.reshape(len(rows), -1)
        fields |= _extras(table, grouped=len(heights) > 1)
        return StrokeSeq.from_lengths(table[:, :2], heights, counts, **fields)
    points, lengths, time = _from_rows(values, widths, heights)
    return StrokeSeq.from_lengths(points, lengths, counts, time=time, **fields)


def _lengths(lists: Sequence[Any]) -> Indices:
    return np.fromiter(map(len, lists), np.int64, len(lists))


def _unwrapped(value: Any) -> Any:
    if isinstance(value, dict):
        key = next((key for key in WRAPPERS if key in value), None)
        times = [value[name] for name in POINT_FIELDS["time"] if name in value]
        value = value[key] if key else [value["x"], value["y"], *times[:1]]
    return value.tolist() if isinstance(value, np.ndarray) else value


def _texts(sketches: Sequence[Any], name: str, other: str) -> list[str | None] | None:
    found = [s.get(name, s.get(other)) if isinstance(s, dict) else None for s in sketches]
    texts = [None if value is None else str(value) for value in found]
    return texts if any(texts) else None


def _named(points: list[dict[str, Any]]) -> dict[str, Any]:
    """The times and pressures of points that are dictionaries."""
    fields = {}
    for field, keys in POINT_FIELDS.items():
        if key := next((key for key in keys if key in points[0]), None):
            with suppress(ValueError):  # A date is not a time in milliseconds.
                fields[field] = np.array([point.get(key) for point in points], float)
    return fields


def _extras(table: Values, grouped: bool) -> dict[str, Any]:
    """The columns after x and y: pressure lies between 0 and 1, and time goes beyond."""
    extras = table[:, 2:]
    if table.shape[1] in (3, 5) and np.isin(extras, (0, 1)).all():
        raise InputError(
            f"rows of {table.shape[1]} numbers that end in 0 or 1 are ambiguous; use "
            f"StrokeSeq.from_stroke{table.shape[1]} for moves and pen states, or pass only x and y"
        )
    if table.shape[1] == 5:
        raise InputError(f"got rows of 5 numbers; {EXPECTED}")
    if not grouped and any(map(_is_state, extras.T)):
        raise InputError(f"a column after x and y may lift the pen or number strokes; {EXPECTED}")
    return {"pressure" if _is_pressure(column) else "time": column for column in extras.T}


def _is_state(column: Values) -> bool:
    """Whether these are small whole numbers that change only now and then."""
    changes = np.count_nonzero(np.diff(column))
    return bool(0 < 2 * changes < len(column) and np.isin(column, range(-1, 256)).all())


def _is_pressure(column: Values) -> bool:
    return bool(((column >= 0) & (column <= 1)).all())


def _from_rows(
    values: Values, widths: Indices, heights: Indices
) -> tuple[Values, Indices, Values | None]:
    """The points, stroke lengths and times of strokes that are [xs, ys] or [xs, ys, times]."""
    first = ragged.offsets_of(heights)[:-1]
    lengths = widths[first]
    xs, _ = ragged.select(ragged.offsets_of(widths), first)
    step = lengths.repeat(lengths)
    time = values[xs + 2 * step] if (heights == 3).all() else None
    return np.stack([values[xs], values[xs + step]], axis=1), lengths, time


def _choose(
    values: Values, widths: Indices, heights: Indices, stated: str | None, like_quickdraw: bool
) -> str:
    """Whether the innermost lists are `"points"`, or `"rows"` of xs and ys."""
    width = widths[0]
    first = ragged.offsets_of(heights)[:-1]
    fits = {
        "points": 2 <= width <= 5 and (widths == width).all(),
        "rows": np.isin(heights, (2, 3)).all() and (widths == widths[first].repeat(heights)).all(),
    }
    layouts = [name for name, fit in fits.items() if fit and stated in (None, name)]
    if len(layouts) == 1:
        return layouts[0]
    if not layouts:
        raise InputError(f"the lists differ in length or are too long for points; {EXPECTED}")
    table = values.reshape(-1, width)
    points, (from_rows, _, time) = table[:, :2], _from_rows(values, widths, heights)
    differ = like_quickdraw and not np.array_equal(points, from_rows)
    if differ and _fills_frame(from_rows):
        if not _fills_frame(points):
            return "rows"
    elif width == 2 or _is_pressure(table[:, 2]):
        if not (differ and _could_be_quickdraw(values, heights, time)):
            return "points"
    elif (heights == 2).all():
        return "rows"
    raise InputError(
        "the strokes read both as points and as QuickDraw's [xs, ys]; for points use "
        'StrokeSeq.from_lists or {"points": [[x, y], ...]} for each stroke, and for QuickDraw '
        'pass {"drawing": strokes}'
    )


def _could_be_quickdraw(values: Values, heights: Indices, time: Values | None) -> bool:
    """A raw drawing's clock runs from 0. A simplified one is bytes, and may not fill its frame."""
    if time is not None:
        return bool(time[0] == 0 < time[-1] and (np.diff(time) >= 0).all())
    return bool((heights == 2).all() and values.min() >= 0 and values.max() <= 255)


def _fills_frame(points: Values) -> bool:
    """Whether a drawing spans 0 to 255 from the top left, as QuickDraw's do to a few pixels."""
    return bool((np.abs(points.min(axis=0)) <= 5).all() and 250 <= points.max() <= 255)
