"""The skeleton of a mask, one pixel wide, and its branches. Masks have a border of paper."""

import numba
import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Indices, Mask

# Clockwise from north, so even neighbours share a side and odd ones a corner.
ROWS = np.array([-1, -1, 0, 1, 1, 1, 0, -1])
COLUMNS = np.array([0, 1, 1, 1, 0, -1, -1, -1])


def _tables() -> tuple[Mask, NDArray[np.uint8]]:
    """For each of the 256 neighbourhoods: whether a pass removes the pixel, and where it links."""
    around = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    side, corner = around[:, 0::2], around[:, 1::2]
    next_side = np.roll(side, -1, axis=1)
    pieces = (~side & (corner | next_side)).sum(axis=1)
    bulk = np.minimum((side | corner).sum(axis=1), (corner | next_side).sum(axis=1))
    spare = (pieces == 1) & (bulk >= 2) & (bulk <= 3)
    n, ne, e, se, s, sw, w, nw = around.T
    removable = np.stack([spare & ~((s | sw | ~nw) & w), spare & ~((n | ne | ~se) & e)])
    # A corner that can be reached by way of a side is no link, or each stair would be a junction.
    links = around.copy()
    links[:, 1::2] &= ~side & ~next_side
    return removable, np.packbits(links, axis=1, bitorder="little")[:, 0]


REMOVABLE, LINKS = _tables()


def thin(mask: Mask) -> Indices:
    """The flat indices of the skeleton's pixels, by Guo and Hall's parallel thinning (1989)."""
    steps = ROWS * mask.shape[1] + COLUMNS
    return _thin(mask.flatten(), np.flatnonzero(mask), steps, REMOVABLE)


def branches(skeleton: Indices, shape: tuple[int, ...]) -> tuple[Indices, Indices]:
    """The runs of pixels between tips and junctions, as flat indices and their offsets.

    A run includes both its ends. A ring ends where it starts, and a lone pixel is a run of one.
    """
    steps = ROWS * shape[1] + COLUMNS
    mask = np.zeros(shape[0] * shape[1], bool)
    mask[skeleton] = True
    around = np.packbits(mask[skeleton[:, None] + steps], axis=1, bitorder="little")[:, 0]
    links = np.zeros(len(mask), np.uint8)
    links[skeleton] = LINKS[around]
    degree = np.bitwise_count(links[skeleton])
    mask[skeleton[degree == 2]] = False
    pixels, offsets = np.empty((2, 8 * len(skeleton) + 1), np.int64)
    starts = np.concatenate([skeleton[degree != 2], skeleton[degree == 2]])
    count = _walk(links, mask, starts, steps, pixels, offsets)
    lone = skeleton[degree == 0]
    total = offsets[count]
    return (
        np.concatenate([pixels[:total], lone]),
        np.concatenate([offsets[: count + 1], total + 1 + np.arange(len(lone))]),
    )


@numba.njit(cache=True, nogil=True)
def _thin(mask: Mask, pixels: Indices, steps: Indices, removable: Mask) -> Indices:
    doomed = pixels.copy()
    alive, turn, idle = len(pixels), 0, 0
    while idle < 2:
        kept = removed = 0
        for pixel in pixels[:alive]:
            around = 0
            for way in range(8):
                around |= int(mask[pixel + steps[way]]) << way
            if removable[turn, around]:
                doomed[removed] = pixel
                removed += 1
            else:
                pixels[kept] = pixel
                kept += 1
        for pixel in doomed[:removed]:
            mask[pixel] = False
        alive, turn, idle = kept, 1 - turn, 0 if removed else idle + 1
    return pixels[:alive]


@numba.njit(cache=True, nogil=True)
def _walk(
    links: NDArray[np.uint8],
    is_end: Mask,
    starts: Indices,
    steps: Indices,
    pixels: Indices,
    offsets: Indices,
) -> int:
    """Use up the links, filling `pixels` and `offsets`. Returns the number of runs."""
    total = count = offsets[0] = 0
    for start in starts:
        while links[start]:
            pixel = pixels[total] = start
            total += 1
            while links[pixel]:
                way = 0
                while not links[pixel] >> way & 1:
                    way += 1
                links[pixel] ^= 1 << way
                pixel += steps[way]
                links[pixel] ^= 1 << (way ^ 4)
                pixels[total] = pixel
                total += 1
                if is_end[pixel]:
                    break
            count += 1
            offsets[count] = total
    return count
