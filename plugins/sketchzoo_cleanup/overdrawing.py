"""Rough versions of clean drawings: each line gone over several times with a grainy pencil."""

import cv2
import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.cutting import split
from sketchzoo.sketch.ragged import Floats
from sketchzoo_cleanup.pages import as_complex, as_points, drawn

PASSES = (0, 0.1, 0.15, 0.25, 0.25, 0.25)
"""The chance of each number of passes over a line."""
WILDEST = 2.8
"""The largest deviation by which a pass strays from its line, in pixels."""


def overdrawn(clean: StrokeSeq, side: int, rng: Generator) -> Floats:
    """[sketches, side, side]. Some stay nearly clean, so that a clean line is left alone."""
    count = len(clean)
    passes = rng.choice(len(PASSES), count, p=PASSES)
    stray = rng.uniform(0.3, 1, count) * WILDEST * np.minimum(passes - 0.9, 2.5) / 2.5
    paper = np.ones((count, side, side), np.float32)
    for number in range(passes.max()):
        active = passes > number
        lines = _one_pass(clean[active], stray[active], rng)
        pressure = rng.uniform(0.35, 1, (len(lines), 1, 1)).astype(np.float32)
        ink = drawn(lines, side, (0.7, 3.4 if number == 0 else 2.2), rng)
        paper[active] *= 1 - ink * pressure * (1 - 0.6 * _blotches(len(lines), side, 16, rng))
    return _in_pencil(1 - paper, rng)


def pencilled(rough: StrokeSeq, side: int, rng: Generator) -> Floats:
    """Strokes that are rough already, as they are."""
    return _in_pencil(drawn(rough, side, (0.7, 1.8), rng), rng)


def _one_pass(clean: StrokeSeq, stray: np.ndarray, rng: Generator) -> StrokeSeq:
    """Short strokes that sway about the line, and overshoot their ends."""
    lifts = rng.random(len(clean.points)) < rng.uniform(0, 0.08, len(clean))[clean.sketch_of_point]
    pieces, _ = split(clean, lifts.cumsum())
    stroke, count = pieces.stroke_of_point, pieces.count("stroke")
    step, z = ragged.positions(pieces.stroke_offsets), as_complex(pieces.points)
    size = stray[pieces.sketch_of_point]
    shift, sway = (rng.normal(size=(2, count)) + 1j * rng.normal(size=(2, count)))[:, stroke]
    phase = step * rng.uniform(0.04, 0.3, count)[stroke] + rng.uniform(0, 2 * np.pi, count)[stroke]
    z = z + size * (0.7 * shift + sway * np.sin(phase))
    first, last = pieces.stroke_offsets[:-1], pieces.stroke_offsets[1:] - 1
    for end, inner in ((first, np.minimum(first + 1, last)), (last, np.maximum(last - 1, first))):
        heading = (z[end] - z[inner]) / abs(z[end] - z[inner]).clip(1)
        z[end] += heading * size[end] * rng.exponential(1.5, count)
    return pieces.replace(points=as_points(z))


def _in_pencil(ink: Floats, rng: Generator) -> Floats:
    count, side, _ = ink.shape
    grain, dirt, darkest = rng.random((3, count, 1, 1), np.float32)
    ink = ink * (1 - 0.7 * grain**2 * rng.random(ink.shape, np.float32))
    for picture in ink[: count // 3]:
        cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 0.9), picture)
    ink *= (1 - 0.55 * darkest**2) / ink.max(axis=(1, 2), keepdims=True).clip(0.2)
    smudges = _blotches(count, side, 12, rng) ** 3 * rng.random(ink.shape, np.float32)
    specks = rng.random(ink.shape, np.float32) < 0.001
    return np.maximum(ink, dirt**3 * (0.25 * smudges + 0.5 * specks)).astype(np.float32)


def _blotches(count: int, side: int, size: int, rng: Generator) -> Floats:
    """Smooth noise from 0 to 1."""
    coarse = rng.random((count * (side // size + 1), side // size + 1), np.float32)
    return np.asarray(cv2.resize(coarse, (side, count * side)), np.float32).reshape(
        count, side, side
    )
