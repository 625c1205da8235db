"""Mirroring, turning, moving and resizing, about the centre of each sketch's ink."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch.augmenting import Drawings, Share, augmentation
from sketchzoo_augmentations import pixels
from sketchzoo_augmentations.plane import Frame, Points, Reals, as_complex, as_pairs

Factor = Annotated[float, Meta(ge=1, le=10)]


@augmentation(p=0.5)
def mirror(sketches: Drawings, rng: Generator) -> Drawings:
    """Swap left and right."""
    if isinstance(sketches, Raster):
        return sketches.replace(pixels=sketches.pixels[..., ::-1].copy())
    frame = Frame.of(sketches)
    return frame.restore(-frame.points.conj())


@augmentation(p=0.5)
def upend(sketches: Drawings, rng: Generator) -> Drawings:
    """Swap top and bottom."""
    if isinstance(sketches, Raster):
        return sketches.replace(pixels=sketches.pixels[..., ::-1, :].copy())
    frame = Frame.of(sketches)
    return frame.restore(frame.points.conj())


@augmentation()
def rotate(
    sketches: Drawings, rng: Generator, degrees: Annotated[float, Meta(ge=0, le=180)] = 15.0
) -> Drawings:
    """Turn by up to `degrees` either way."""
    turn = np.exp(1j * np.radians(rng.uniform(-degrees, degrees, len(sketches))))
    return _transform(sketches, turn, 1j * turn, np.zeros_like(turn))


@augmentation()
def shift(sketches: Drawings, rng: Generator, amount: Share = 0.1) -> Drawings:
    """Move by up to `amount` of the sketch's size along each axis."""
    move = as_complex(rng.uniform(-amount, amount, (len(sketches), 2)))
    return _transform(sketches, np.ones_like(move), np.full_like(move, 1j), move)


@augmentation()
def scale(
    sketches: Drawings, rng: Generator, zoom: Factor = 1.1, stretch: Factor = 1.15
) -> Drawings:
    """Multiply or divide both axes by up to `zoom`, and then each by up to `stretch`."""
    both, x, y = np.array([[zoom], [stretch], [stretch]]) ** rng.uniform(-1, 1, (3, len(sketches)))
    return _transform(sketches, both * x + 0j, both * y * 1j, np.zeros(len(sketches), complex))


def _transform(sketches: Drawings, x: Points, y: Points, move: Points) -> Drawings:
    """Send each sketch's unit vectors to `x` and `y`, and then move it by a share of its size."""
    if isinstance(sketches, StrokeSeq):
        frame, owner = Frame.of(sketches), sketches.sketch_of_point
        return frame.restore(
            frame.points.real * x[owner] + frame.points.imag * y[owner] + move[owner]
        )
    ink = pixels.outline(sketches)
    centre, sides = pixels.box(ink)
    ink -= as_complex(centre)[:, None]
    offset, extent = pixels.box(ink.real * x[:, None] + ink.imag * y[:, None])
    # A picture has edges, so ink that would cross one is shrunk and pushed back.
    page = pixels.page(sketches)
    fit: Reals = (page.clip(1) / np.maximum(extent, page.clip(1))).min(axis=1, keepdims=True)
    wanted = centre + as_pairs(move) * sides.max(axis=1, keepdims=True) + offset * fit
    target = wanted.clip(extent * fit / 2, page - extent * fit / 2) - offset * fit
    inverse = np.linalg.inv(np.stack([as_pairs(x), as_pairs(y)], axis=1) * fit[..., None])
    corners = as_pairs(pixels.lattice(sketches, 2)).reshape(1, 4, 2)
    sources = (corners - target[:, None]) @ inverse + centre[:, None]
    return pixels.warp(sketches, as_complex(sources).reshape(-1, 2, 2))
