"""Adding strokes to sketches."""

import numpy as np

from sketchzoo.sketch import ragged
from sketchzoo.sketch.strokes import StrokeSeq


def continued(given: StrokeSeq, more: StrokeSeq) -> StrokeSeq:
    """Each sketch, and then the strokes of its partner in `more`, drawn with its last pen."""
    last = (given.sketch_offsets[1:] - 1)[more.sketch_of_stroke]
    pens = {name: getattr(given, name) for name in ("color", "width")}
    more = more.replace(**{name: each[last] for name, each in pens.items() if each is not None})
    both = StrokeSeq.concat([given, more])
    order = np.append(given.sketch_of_stroke, more.sketch_of_stroke).argsort(kind="stable")
    points, offsets = ragged.select(both.stroke_offsets, order)
    sketches = given.sketch_offsets + more.sketch_offsets
    return both.gather(offsets, sketches, point=points, stroke=order, sketch=np.arange(len(given)))


def fitted(sketches: StrokeSeq, frames: StrokeSeq) -> StrokeSeq:
    """Each sketch with the centre and the longer side of its partner in `frames`."""
    low, high = (corner[sketches.sketch_of_point] for corner in frames.bounds())
    side = (high - low).max(axis=1, keepdims=True)
    points = (sketches.normalize().points - 0.5) * side + (low + high) / 2
    return sketches.replace(points=points, canvas=frames.canvas, label=frames.label, key=frames.key)
