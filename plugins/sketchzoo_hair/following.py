"""Following a field of directions, to grow strands or to draw strokes."""

import numba
import numpy as np

from sketchzoo.sketch.ragged import Reals

STEP = 0.5
"""In cells."""
LEAST, GRACE = 0.3, 3
"""A path ends where the field is emptier than this, but not within its first steps."""
SHARPEST = -0.2
"""Or where two steps in a row have a lower cosine."""


def followed(ways: Reals, full: Reals, starts: Reals, steps: int) -> Reals:
    """[starts, steps, 3] in cells, through `ways` of [3, depth, height, width].

    A path that ends early repeats its last point.
    """
    field = np.pad(np.stack([*ways, full], axis=3), [(1, 1)] * 3 + [(0, 0)])
    paths = np.empty((len(starts), steps, 3), np.float32)
    _follow(field.astype(np.float32), starts.astype(np.float32) + 1, paths)
    return paths - 1


@numba.njit(cache=True, nogil=True, fastmath=True)
def _follow(field: Reals, starts: Reals, paths: Reals) -> None:
    depth, height, width, _ = field.shape
    here = np.empty(4, np.float32)
    for path in range(len(paths)):
        x, y, z = starts[path, 0], starts[path, 1], starts[path, 2]
        dx, dy, dz, going = 0.0, 0.0, 0.0, True
        for step in range(paths.shape[1]):
            paths[path, step, 0], paths[path, step, 1], paths[path, step, 2] = x, y, z
            going = going and 0 <= x < width - 1 and 0 <= y < height - 1 and 0 <= z < depth - 1
            if not going:
                continue
            here[:] = 0
            for layer in range(int(z), int(z) + 2):
                for row in range(int(y), int(y) + 2):
                    for column in range(int(x), int(x) + 2):
                        share = (1 - abs(z - layer)) * (1 - abs(y - row)) * (1 - abs(x - column))
                        for channel in range(4):
                            here[channel] += share * field[layer, row, column, channel]
            length = np.sqrt(here[0] ** 2 + here[1] ** 2 + here[2] ** 2) + 1e-9
            u, v, w = here[0] / length, here[1] / length, here[2] / length
            going = (here[3] >= LEAST or step < GRACE) and u * dx + v * dy + w * dz > SHARPEST
            if going:
                x, y, z, dx, dy, dz = x + STEP * u, y + STEP * v, z + STEP * w, u, v, w
