"""Strokes as the readers find them, and the sketch that they add up to."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector.curves import FARTHEST, Line, as_pairs, check_finite, extent
from sketchzoo_formats.vector.documents import check_points
from sketchzoo_formats.vector.values import Colour

TEXT, PICTURE = "text", "an embedded picture"


class Stroke(NamedTuple):
    line: Line
    colour: Colour | None = None
    width: float = np.nan
    pressure: NDArray[np.float64] | None = None
    time: NDArray[np.float64] | None = None


def is_drawing(strokes: Sequence[Stroke], others: Collection[str]) -> bool:
    """A stray dot among text or pictures is not a drawing."""
    if others and len(strokes) == 1:
        return extent(strokes[0].line) > np.fmax(strokes[0].width, 0)
    return bool(strokes)


def no_drawing(others: Collection[str], stray_dot: bool = False) -> InputError:
    """The refusal of a document that holds these other things and no ink."""
    if not others:
        return InputError("the file holds no visible strokes or shapes; expected a drawing")
    held = " and ".join(sorted(others, reverse=True) + ["a stray dot"] * stray_dot)
    advice = "; read the picture itself, as PNG or JPEG" if PICTURE in others else ""
    return InputError(f"the file holds only {held}; expected drawn strokes or shapes{advice}")


def as_sketch(strokes: Sequence[Stroke], others: Collection[str] = (), **own: Any) -> StrokeSeq:
    """One sketch. `own` holds its label, key and canvas, each of which may be None."""
    if not is_drawing(strokes, others):
        raise no_drawing(others, stray_dot=bool(strokes))
    lengths = [len(stroke.line) for stroke in strokes]
    check_points(sum(lengths))
    points = np.concatenate([stroke.line for stroke in strokes])
    check_finite(points)
    fields: dict[str, Any] = {name: [value] for name, value in own.items() if value is not None}
    if any(stroke.colour for stroke in strokes):
        fields["color"] = [stroke.colour.rgb if stroke.colour else (0, 0, 0) for stroke in strokes]
    if not np.isnan(widths := [stroke.width for stroke in strokes]).all():
        fields["width"] = np.clip(widths, 0, FARTHEST)
    for name in ("pressure", "time"):
        parts = [getattr(stroke, name) for stroke in strokes]
        if any(part is not None for part in parts):
            known = zip(parts, lengths, strict=True)
            fields[name] = np.concatenate(
                [np.full(n, np.nan) if p is None else p for p, n in known]
            )
    return StrokeSeq.from_lengths(as_pairs(points), lengths, [len(strokes)], **fields)
