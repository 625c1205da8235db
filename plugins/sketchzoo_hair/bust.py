"""The head that hair grows on, made of ellipsoids.

Lengths are in metres from the middle of the skull. Seen from the front, x is right, y down and
z away.
"""

import math

import numpy as np

from sketchzoo.sketch.ragged import Reals

SKULL = np.array([0.092, 0.105, 0.112], np.float32)
PARTS = np.array(
    [
        [(0, 0, 0), SKULL],
        [(0, 0.085, -0.028), (0.074, 0.115, 0.085)],  # face
        [(0, 0.2, 0.012), (0.047, 0.13, 0.052)],  # neck
        [(0, 0.36, 0.012), (0.19, 0.09, 0.075)],  # shoulders
        [(0, 0.47, 0.01), (0.18, 0.2, 0.092)],  # chest
        [(0, 0.085, -0.108), (0.012, 0.024, 0.018)],  # nose
        *([(side * 0.08, 0.06, 0), (0.011, 0.026, 0.016)] for side in (-1, 1)),  # ears
        *([(side * 0.031, 0.052, -0.095), (0.012, 0.006, 0.008)] for side in (-1, 1)),  # eyes
    ],
    np.float32,
)
"""[parts, 2, 3]: each one's centre and radii."""
HEAD, TORSO, EYES = slice(0, 3), slice(3, 5), len(PARTS) - 2
TOP, SIDE = -0.18, 0.728
"""The square page that shows it: the y of its top, and its side."""
SHOULDER = 0.27


def rotation(turn: float) -> Reals:
    """`points @ rotation(turn).T` turns the face by so many degrees towards the right."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]], np.float32)


def seen(turn: float, xs: Reals, ys: Reals) -> tuple[Reals, Reals, np.ndarray]:
    """At each pixel, the z of the turned bust or infinity, its normal, and which part shows."""
    back = rotation(turn)
    starts = xs[None, :, None] * back[0] + ys[:, None, None] * back[1]
    depth = np.full(starts.shape[:2], np.inf, np.float32)
    normals, parts = np.zeros_like(starts), np.full(depth.shape, -1)
    for part, (centre, radii) in enumerate(PARTS):
        x, y, _ = back @ centre
        at = np.ix_(abs(ys - y) <= radii[1], abs(xs - x) <= radii[::2].max())
        start, way = (starts[at] - centre) / radii, back[2] / radii
        half, square = start @ way, way @ way
        gap = half**2 - square * (np.square(start).sum(axis=2) - 1)
        z = (-half - np.sqrt(gap.clip(0))) / square
        nearer = (gap > 0) & (z < depth[at])
        normal = (start + z[..., None] * way) / radii @ back.T
        depth[at], parts[at] = np.where(nearer, z, depth[at]), np.where(nearer, part, parts[at])
        normals[at] = np.where(nearer[..., None], normal, normals[at])
    return depth, unit(normals), parts


def roots(count: int, rng: np.random.Generator) -> Reals:
    """[count, 3]: random places on the scalp."""
    points = unit(rng.normal(size=(4 * count + 64, 3)).astype(np.float32)) * SKULL
    round_back = np.abs(np.arctan2(points[:, 0], -points[:, 2]))
    hairline = np.interp(round_back, [0.6, 1.3, 1.7, 2.6], [-0.035, 0.02, 0.02, 0.08])
    return points[points[:, 1] < hairline][:count]


def outside(strands: Reals, margin: Reals | float) -> Reals:
    """[strands, points, 3], moved out of the bust by at least `margin`, which broadcasts."""
    for centre, radii in PARTS[HEAD]:
        reach = np.linalg.norm((strands - centre) / (radii + margin), axis=2, keepdims=True)
        strands = centre + (strands - centre) / reach.clip(0.05, 1)
    # A strand stays on the side of the shoulders at which it arrives.
    arriving = np.abs(strands[..., 1] - SHOULDER).argmin(axis=1)
    side = np.where(strands[np.arange(len(strands)), arriving, 2] < -0.01, -1, 1)[:, None]
    for centre, radii in PARTS[TORSO]:
        wide = radii + np.broadcast_to(margin, strands.shape)
        room = 1 - np.square((strands - centre) / wide)[..., :2].sum(axis=2)
        clear = np.maximum(side * (strands[..., 2] - centre[2]), wide[..., 2] * room.clip(0) ** 0.5)
        strands[..., 2] = np.where(room > 0, centre[2] + side * clear, strands[..., 2])
    return strands


def unit(vectors: Reals, axis: int = -1) -> Reals:
    return vectors / np.linalg.norm(vectors, axis=axis, keepdims=True).clip(1e-9)
