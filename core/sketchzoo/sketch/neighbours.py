"""Nearest neighbours among the points of each sketch."""

import numba
import numpy as np

from sketchzoo.sketch.ragged import Floats, Indices


@numba.njit(cache=True, nogil=True)
def nearest(points: Floats, offsets: Indices, count: int) -> Indices:
    """[points, 1 + count]: each point, then its nearest neighbours, or -1 when they run out."""
    table = np.full((len(points), count + 1), -1)
    distances = np.empty(count + 1)
    for sketch in range(len(offsets) - 1):
        by_x = offsets[sketch] + np.argsort(points[offsets[sketch] : offsets[sketch + 1], 0])
        for place, point in enumerate(by_x):
            row = table[point]
            row[0], distances[0], distances[1:] = point, -1.0, np.inf
            # Walk outwards in x, until that alone puts the rest too far away.
            for step, stop in ((-1, -1), (1, len(by_x))):
                for other in range(place + step, stop, step):
                    dx = points[by_x[other], 0] - points[point, 0]
                    if dx * dx >= distances[count]:
                        break
                    squared = dx * dx + (points[by_x[other], 1] - points[point, 1]) ** 2
                    slot = count
                    while slot and squared < distances[slot]:
                        if slot < count:
                            row[slot + 1], distances[slot + 1] = row[slot], distances[slot]
                        row[slot], distances[slot] = by_x[other], squared
                        slot -= 1
    return table
