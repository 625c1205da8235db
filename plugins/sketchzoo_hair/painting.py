"""A picture of strands on the bust."""

import cv2
import numba
import numpy as np
from PIL import Image

from sketchzoo.sketch.likeness import as_bytes
from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair import bust

COLOUR, SKIN = (0.52, 0.33, 0.18), (0.86, 0.84, 0.82)
LIGHT = bust.unit(np.array([-0.4, -0.6, -0.7], np.float32))
SHADOW = 0.012
"""What lies this far behind its surroundings is half as bright."""


def painted(strands: Reals, turn: float, size: int) -> Image.Image:
    places = (np.arange(2 * size, dtype=np.float32) + 0.5) / (2 * size) * bust.SIDE
    depth, normals, parts = bust.seen(turn, places - bust.SIDE / 2, places + bust.TOP)
    lit = (0.62 + 0.38 * normals @ LIGHT) * np.where(parts >= bust.EYES, 0.35, 1)
    picture = np.where(parts[..., None] < 0, 1, lit[..., None] * SKIN)

    turned = strands @ bust.rotation(turn).T
    # A fibre is brightest where it runs across the light (Kajiya and Kay, 1989).
    across = 1 - np.square(bust.unit(np.gradient(turned, axis=1)) @ LIGHT)
    own = np.random.default_rng(0).uniform(0.7, 1.15, (len(strands), 1))
    shades = (own * (0.55 + 0.45 * across + 0.35 * across**24)).astype(np.float32)
    turned[..., :2] = (turned[..., :2] + (bust.SIDE / 2, -bust.TOP)) * (2 * size / bust.SIDE)
    _draw(turned, shades, depth, shade := np.zeros_like(depth))

    near, hair = np.where(shade > 0, depth, 0), (shade > 0).astype(np.float32)
    around, weight = (cv2.GaussianBlur(each, (0, 0), size / 90) for each in (near, hair))
    behind = (near - around / weight.clip(1e-6)).clip(0) / SHADOW
    picture = np.where(hair[..., None] > 0, (shade / (1 + behind))[..., None] * COLOUR, picture)
    return Image.fromarray(as_bytes(picture.clip(0, 1))).reduce(2)


@numba.njit(cache=True, nogil=True)
def _draw(strands: Reals, shades: Reals, depth: Reals, shade: Reals) -> None:
    for strand in range(len(strands)):
        for at in range(strands.shape[1] - 1):
            a, b = strands[strand, at], strands[strand, at + 1]
            steps = int(max(abs(b[0] - a[0]), abs(b[1] - a[1]))) + 1
            for step in range(steps):
                share = step / steps
                column, row = int(a[0] + share * (b[0] - a[0])), int(a[1] + share * (b[1] - a[1]))
                z = a[2] + share * (b[2] - a[2])
                if (
                    min(row, column) >= 0
                    and max(row, column) < len(depth)
                    and z < depth[row, column]
                ):
                    depth[row, column], shade[row, column] = z, shades[strand, at]
