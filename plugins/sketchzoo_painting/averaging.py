"""The average image: photos that are bent onto a sketch, and blended."""

import numpy as np
import torch
from PIL import Image, ImageOps

from sketchzoo import Index, InputError, StrokeSeq
from sketchzoo.nn import aligning, bent
from sketchzoo.sketch.likeness import edges, nearness
from sketchzoo.sketch.photos import read_photo

EDGES_AT, FILLING = 96, 0.88
"""Edges are found at this size, and the sketch takes this share of the picture."""
OPACITY = 0.85


def average(sketch: StrokeSeq, index: Index, count: int, size: int) -> Image.Image:
    """Each photo is aligned with the sketch alone, by a smooth flow, in place of FlowWeb."""
    if index.kind != "photo":
        raise InputError(f"the index holds the kind {index.kind!r}; expected one of photos")
    found = index.search(sketch, count)
    held = [found.held.get(name) for name in found.matches[0]]
    photos = [
        ImageOps.fit(read_photo(name if things is None else things[record], size), (size, size))
        for name, things, record in zip(found.matches[0], held, found.records[0], strict=True)
    ]
    small = np.stack([np.asarray(photo.resize((EDGES_AT, EDGES_AT))) for photo in photos])
    moving, fixed = (
        torch.from_numpy(nearness(x))[:, None] for x in (edges(small), _ink(sketch, EDGES_AT))
    )
    pixels = torch.from_numpy(np.array(photos)).permute(0, 3, 1, 2)
    mean = bent(pixels, aligning(moving, fixed, cluttered=True), "reflection").mean(dim=0).numpy()
    drawn = mean * (1 - OPACITY * _ink(sketch, size))
    return Image.fromarray(drawn.round().astype(np.uint8).transpose(1, 2, 0))


def _ink(sketch: StrokeSeq, size: int) -> np.ndarray:
    placed = sketch.normalize(FILLING * size)
    placed = placed.replace(points=placed.points + (1 - FILLING) * size / 2)
    return placed.render(size, max(size / 128, 1), fit=False).pixels[:, 0]
