"""Strands from a volume."""

import numpy as np
import torch
from torch.nn.functional import avg_pool3d

from sketchzoo import InputError
from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair import bust
from sketchzoo_hair.fields import FULL, Grid
from sketchzoo_hair.following import followed
from sketchzoo_hair.strands import evenly, smoothed, travelled

POINTS = 100
INWARDS = 1.5
"""How strongly a strand at the edge of the hair is steered back into it."""
SHORTEST = 0.015
SPREAD = 0.004


def grow(volume: Reals, grid: Grid, count: int, rng: np.random.Generator) -> Reals:
    """[count, POINTS, 3]. Some start on the scalp. The rest fill the volume: each starts within
    it, runs both ways, and is joined to the nearest root."""
    full = np.linalg.norm(volume, axis=0)
    if not len(cells := np.argwhere(full > FULL)[:, ::-1]):
        raise InputError("no hair lies within this contour; draw it around the head")
    soft = avg_pool3d(torch.from_numpy(np.stack([*volume, full])), 3, 1, 1).numpy()
    ways, slope = bust.unit(volume + 0.3 * soft[:3], 0), np.stack(np.gradient(soft[3])[::-1])
    inwards = INWARDS * (1 - full) * (slope - ways * (slope * ways).sum(axis=0))
    steps, scalp = 3 * grid.shape[1], bust.roots(max(count, 512), rng)

    def path(starts: Reals, sign: int) -> Reals:
        return grid.metres(followed(sign * ways + inwards, full, starts, steps))

    seeds = cells[rng.integers(len(cells), size=count)] + rng.uniform(-0.5, 0.5, (count, 3))
    filling = evenly(np.concatenate([path(seeds, -1)[:, ::-1], path(seeds, 1)], axis=1), POINTS)
    gaps = torch.cdist(torch.from_numpy(filling[:, 0]), torch.from_numpy(scalp[:2048]))
    filling = np.concatenate([scalp[gaps.argmin(dim=1).numpy(), None], filling], axis=1)
    rooted = np.concatenate([scalp[:, None], path(grid.cells(1.04 * scalp), 1)], axis=1)
    rooted = rooted[travelled(rooted)[:, -1] > SHORTEST][: count // 2]
    strands = np.concatenate([evenly(rooted, POINTS), evenly(filling, POINTS)])[:count]
    # Paths through one field run together, so each is given a place of its own beside the others.
    lifted = (travelled(strands)[..., None] / 0.03).clip(0, 1)
    strands += lifted * rng.normal(0, SPREAD / 2, (count, 1, 3))
    return smoothed(bust.outside(smoothed(strands, 4), SPREAD * lifted), 4)
