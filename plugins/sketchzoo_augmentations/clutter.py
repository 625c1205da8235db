"""Ink borrowed from other sketches of the batch. A lone sketch lends to itself.

Nothing is erased, and borrowed points have no part and no time.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.augmenting import Drawings, augmentation
from sketchzoo.sketch.ragged import Indices
from sketchzoo_augmentations import pixels
from sketchzoo_augmentations.plane import Frame, Points, as_complex, as_pairs

Size = Annotated[float, Meta(ge=0.02, le=1)]
POINTS_ACROSS_PATCH = 10


@augmentation()
def noise_strokes(
    sketches: Drawings,
    rng: Generator,
    count: Annotated[int, Meta(ge=1, le=1000)] = 3,
    size: Size = 0.25,
) -> Drawings:
    """Add from 1 to `count` strokes of other sketches, each up to `size` of the sketch across."""

    def add(strokes: StrokeSeq) -> StrokeSeq:
        frame = Frame.of(strokes)
        hosts = np.arange(len(strokes)).repeat(rng.integers(1, count + 1, len(strokes)))
        lent = _any_row(strokes.sketch_offsets, _lenders(hosts, len(strokes), rng), rng)
        rows, offsets = ragged.select(strokes.stroke_offsets, lent)
        alone = StrokeSeq(strokes.points[rows], offsets, np.arange(len(offsets)))
        sizes, stroke = size * rng.uniform(0.5, 1, len(hosts)), ragged.owners(offsets)
        points = Frame.of(alone).points * sizes[stroke] + _places(sizes, rng)[stroke]
        return _insert(frame, points, offsets, hosts, rng)

    changed = pixels.as_strokes(sketches, add)
    if isinstance(sketches, Raster) and isinstance(changed, Raster):
        return sketches.replace(pixels=np.maximum(sketches.pixels, changed.pixels))
    return changed


@augmentation()
def paste_patch(sketches: Drawings, rng: Generator, size: Size = 0.3) -> Drawings:
    """Add what lies in a square of another sketch, `size` of it across."""
    hosts = np.arange(len(sketches))
    lenders, places = _lenders(hosts, len(hosts), rng), _places(np.full(len(hosts), size), rng)
    if isinstance(sketches, Raster):
        return _paste_pixels(sketches, lenders, places, size, rng)
    frame = Frame.of(sketches)
    bare = StrokeSeq(sketches.points, sketches.stroke_offsets, sketches.sketch_offsets).normalize()
    # The spacing is odd so that rounding never decides how many steps a line gets.
    lent = bare.take(lenders).resample(size / (POINTS_ACROSS_PATCH + np.pi / 10))
    points, owner = as_complex(lent.points), lent.sketch_of_point
    points -= points[_any_row(lent.point_offsets, hosts, rng)][owner]
    inside = np.abs(as_pairs(points)).max(axis=1) <= size / 2
    starts = inside & (np.roll(lent.stroke_ends, 1) | ~np.roll(inside, 1))
    offsets = np.append(np.flatnonzero(starts[inside]), inside.sum())
    return _insert(frame, (points + places[owner])[inside], offsets, owner[starts], rng)


def _lenders(hosts: Indices, count: int, rng: Generator) -> Indices:
    return (hosts + rng.integers(1, max(count, 2), len(hosts))) % count


def _any_row(offsets: Indices, groups: Indices, rng: Generator) -> Indices:
    return rng.integers(offsets[groups], offsets[groups + 1])


def _places(sizes: np.ndarray, rng: Generator) -> Points:
    """Centres for squares of these sizes within the frame, so that the sketch grows no larger."""
    return as_complex(rng.uniform(-0.5, 0.5, (len(sizes), 2))) * (1 - sizes)


def _insert(
    frame: Frame, points: Points, offsets: Indices, hosts: Indices, rng: Generator
) -> StrokeSeq:
    """Add strokes, drawn with each host's first pen, at random places in the hosts' order."""
    own = frame.sketches
    owner, counts = np.append(own.sketch_of_stroke, hosts), np.diff(own.sketch_offsets)
    turn = np.append(ragged.positions(own.sketch_offsets), rng.integers(counts[hosts] + 1) - 0.5)
    order = np.lexsort((turn, owner))
    rows, stroke_offsets = ragged.select(ragged.join([own.stroke_offsets, offsets]), order)
    borrowed = rows >= len(own.points)
    models = np.append(
        np.arange(len(own.points)), own.point_offsets[hosts].repeat(np.diff(offsets))
    )
    joined = own.gather(
        stroke_offsets,
        ragged.offsets_of(np.bincount(owner)),
        point=models[rows],
        stroke=np.append(np.arange(own.count("stroke")), own.sketch_offsets[hosts])[order],
    )
    placed = frame.restore(np.append(frame.points, points)[rows], joined).points
    return joined.replace(
        points=np.where(borrowed[:, None], placed, joined.points),
        part=None if joined.part is None else np.where(borrowed, -1, joined.part),
        time=None if joined.time is None else np.where(borrowed, np.nan, joined.time),
    )


def _paste_pixels(
    pictures: Raster, lenders: Indices, places: Points, size: float, rng: Generator
) -> Raster:
    ink = pixels.outline(pictures)
    centre, sides = pixels.box(ink)
    extent = sides.max(axis=1).clip(1)
    source = ink[lenders, rng.integers(ink.shape[1], size=len(ink))][:, None, None]
    target = (as_complex(centre) + places * extent)[:, None, None]
    zoom = (extent[lenders] / extent)[:, None, None]
    lent = pixels.warp(
        pictures.take(lenders), (pixels.lattice(pictures, 2) - target) * zoom + source
    )
    height, width = pictures.pixels.shape[2:]
    half = size * extent[:, None, None] / 2
    rows = np.abs(np.arange(height)[:, None] - target.imag) <= half
    columns = np.abs(np.arange(width) - target.real) <= half
    return pictures.replace(
        pixels=np.maximum(pictures.pixels, lent.pixels * (rows & columns)[:, None])
    )
