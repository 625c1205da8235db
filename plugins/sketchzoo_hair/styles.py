"""Dense hairstyles on our head: grown from a few guide strands, or fitted from an artist's."""

import numpy as np

from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair.bust import SKULL, outside, roots
from sketchzoo_hair.strands import evenly, smoothed, travelled

STRANDS, POINTS = 900, 32
REACH = 0.03
"""How far from its root a guide shapes other strands."""
FACE = 1.15
"""Below the brows, hair keeps this many radians to either side of the nose."""


def grown(guides: Reals, rng: np.random.Generator) -> Reals:
    """Each strand is a blend of the guides near its root, carried around the head to it.

    A guide also serves the other side of the head, mirrored. Length, parting and body are random.
    """
    guides = evenly(guides, POINTS, rng.uniform(0.75, 1))
    guides = np.concatenate([guides, guides * (-1, 1, 1)])
    own = roots(STRANDS, rng)
    apart = np.linalg.norm(own[:, None] - guides[:, 0], axis=2)
    apart[:, len(guides) // 2 :] += REACH
    weights = np.exp((apart.min(axis=1, keepdims=True) ** 2 - apart**2) / (2 * REACH**2))
    blend = np.tensordot(weights / weights.sum(axis=1, keepdims=True), _polar(guides), 1)

    start, along = _polar(own[:, None], relative=False), np.linspace(0, 1, POINTS)[:, None]
    length = travelled(blend * (0.1, 1, 1))[:, -1:, None]
    # Long strands all fall to the guides' ends, and short ones keep their length.
    fading = 1 - along * np.interp(length, [0.08, 0.25], [0.2, 0.9])
    angle = start[..., 0] + blend[..., 0]
    y, radius = np.moveaxis(blend[..., 1:] + (start - blend[:, :1])[..., 1:] * fading, 2, 0)
    angle = _off_the_face(angle, y, own[:, :1] - rng.uniform(-0.04, 0.04))
    strands = np.stack([radius * np.sin(angle), y, -radius * np.cos(angle)], axis=2)

    # Hair from higher up lies over the rest.
    layer = np.interp(own[:, 1], [-0.1, 0.08], [1, 0.2]) * rng.uniform(0.5, 1, len(own))
    lift = (travelled(strands) / 0.04).clip(0, 1) * layer[:, None] * rng.uniform(0.012, 0.035)
    for _ in range(2):
        strands = smoothed(outside(strands, lift[..., None]), 2)
    return evenly(strands, POINTS, rng.uniform(0.88, 1, (len(own), 1)))


def _polar(strands: Reals, relative: bool = True) -> Reals:
    """The angle from the nose, by default since the root, y, and the distance from the axis."""
    x, y, z = np.moveaxis(strands, 2, 0)
    angle = np.unwrap(np.arctan2(x, -z), axis=1)
    return np.stack([angle - relative * angle[:, :1], y, np.hypot(x, z)], axis=2)


def _off_the_face(angle: Reals, y: Reals, from_parting: Reals) -> Reals:
    side = np.where(np.cos(angle[:, :1]) > 0, np.sign(from_parting), np.sign(angle[:, :1]))
    # A strand that ends above the eyes is a fringe, and stays.
    long = np.interp(y.max(axis=1, keepdims=True), [0.03, 0.06], [0, 1])
    least = FACE * np.interp(y, [-0.075, -0.03, 0.04, 0.2, 0.3], [0, 0.55, 1, 0.9, 0.6])
    aside = np.maximum(side * angle, least + 0.25 * (side * angle).clip(0))
    return angle + long * (least / 0.3).clip(0, 1) * (side * aside - angle)


def fitted(strands: Reals) -> Reals:
    """Strands with y up and the face along z, moved onto our head by a sphere through the roots."""
    strands = evenly(strands[:: max(len(strands) // (2 * STRANDS), 1)], POINTS) * (1, -1, -1)
    starts = strands[:, 0]
    terms = np.column_stack([2 * starts, np.ones(len(starts))])
    centre = np.linalg.lstsq(terms, np.square(starts).sum(axis=1))[0][:3]
    scale = SKULL / np.linalg.norm(starts - centre, axis=1).mean()
    return outside((strands - centre) * scale, 0.002).astype(np.float32)
