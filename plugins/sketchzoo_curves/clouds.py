"""Finding the lines in points that have no order."""

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.sketch import Raster, StrokeSeq
from sketchzoo.sketch.tracing import centre_lines

PAGE, NEIGHBOURS, MAX_POINTS = 512, 4, 50_000
THINNEST, WIDEST = 3, 48
OVERLAP = 1.7
"""A dot is this many times as wide as nearly all points are far from their neighbours."""


def connected(clouds: StrokeSeq | Raster) -> StrokeSeq:
    """The centre lines of each sketch's points, drawn as dots just large enough to touch."""
    if isinstance(clouds, Raster):
        return clouds.trace()
    if (counts := np.diff(clouds.point_offsets)).max() > MAX_POINTS:
        problem = f"got a cloud of {counts.max():,} points; expected at most {MAX_POINTS:,}"
        raise InputError(problem, record=int(counts.argmax()))
    lines = StrokeSeq.concat([_lines(cloud.points) for cloud in clouds])
    return lines.replace(label=clouds.label, key=clouds.key, canvas=clouds.canvas)


def _lines(cloud: np.ndarray) -> StrokeSeq:
    points = np.unique(cloud, axis=0).astype(np.float64)
    low, scale = points.min(axis=0), (np.ptp(points, axis=0).max() or 1) / PAGE
    places = (points - low) / scale + WIDEST
    dots = StrokeSeq.from_lengths(places, np.ones(len(places), int), [len(places)])
    farthest = dots.graph("nearest", neighbours=NEIGHBOURS).edges["nearest"][:, -1]
    reach = np.quantile(np.hypot(*(places - places[farthest]).T), 0.95)
    pen = float(np.clip(OVERLAP * reach, THINNEST, WIDEST))
    lines = centre_lines(dots.render(PAGE + 2 * WIDEST, pen, fit=False).pixels[0, 0] > 0.5, 2 * pen)
    return lines.replace(points=(lines.points - WIDEST) * scale + low, width=None)
