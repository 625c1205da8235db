"""Shapes as pixels, for the questions that are easiest to answer by looking."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError
from sketchzoo.sketch import ragged
from sketchzoo_formats.vector.curves import Line, as_pairs, box, extent

MAX_TRAVEL = 20_000_000
"""The most pixels of line that are followed in one go."""
SUBPIXEL_BITS = 4


class Grid:
    """Pixels laid over some points, `side` of them along the longer side, with a margin."""

    def __init__(self, points: Line, side: float, margin: float = 0) -> None:
        low, high = box(points)
        self.scale = side / max(extent(points) + 2 * margin, 1e-30)
        self.origin = low - (margin + 2.25 / self.scale) * (1 + 1j)
        span = (high - low + 2 * margin * (1 + 1j)) * self.scale
        self.shape = int(span.imag + 6.25), int(span.real + 6.25)

    def pixels(self, line: Line) -> Line:
        return (line - self.origin) * self.scale

    def points(self, pixels: Line) -> Line:
        return pixels / self.scale + self.origin

    def blank(self) -> NDArray[np.uint8]:
        return np.zeros(self.shape, np.uint8)

    def fixed(self, lines: Sequence[Line]) -> list[NDArray[np.int32]]:
        """In OpenCV's fixed point, where whole numbers are the centres of pixels."""
        scaled = (as_pairs(self.pixels(line) - (0.5 + 0.5j)) * 2**SUBPIXEL_BITS for line in lines)
        return [each.clip(-1e6, 1e6).round().astype(np.int32) for each in scaled]

    def stroke(self, image: NDArray, lines: Sequence[Line], width: float, value: int = 1) -> None:
        pen = round(min(max(width * self.scale, 1), 2 * max(self.shape)))
        lines = [line if len(line) > 1 else line.repeat(2) for line in lines]
        cv2.polylines(image, self.fixed(lines), False, value, pen, cv2.LINE_8, SUBPIXEL_BITS)

    def fill(self, image: NDArray, rings: Sequence[Line], value: int = 1) -> None:
        """By the even-odd rule, which is the only one that OpenCV has."""
        cv2.fillPoly(image, self.fixed(rings), value, cv2.LINE_8, SUBPIXEL_BITS)

    def windings(self, rings: Sequence[Line]) -> NDArray[np.int64]:
        """How many times the rings wind round the centre of each pixel."""
        a = self.pixels(np.concatenate([ring[:-1] for ring in rings])) - (0.5 + 0.5j)
        b = self.pixels(np.concatenate([ring[1:] for ring in rings])) - (0.5 + 0.5j)
        top = np.ceil(np.minimum(a.imag, b.imag)).astype(np.int64)
        offsets = _travel(np.ceil(np.maximum(a.imag, b.imag)) - top)
        edge = ragged.owners(offsets)
        rows, a, step = top[edge] + ragged.positions(offsets), a[edge], (b - a)[edge]
        columns = np.ceil(a.real + (rows - a.imag) / step.imag * step.real).astype(np.int64)
        cells = np.ravel_multi_index((rows, columns), self.shape, mode="clip")
        crossings = np.bincount(cells, np.sign(step.imag), self.shape[0] * self.shape[1])
        return crossings.reshape(self.shape).cumsum(axis=1, dtype=np.int64)

    def follow(self, line: Line) -> tuple[Line, NDArray[np.bool_]]:
        """The line with points added to make one a pixel, and which of them are its own."""
        steps = np.diff(line, append=line[-1])
        counts = np.ceil(np.abs(steps) * self.scale).clip(1)
        offsets = _travel(counts)
        segment, place = ragged.owners(offsets), ragged.positions(offsets)
        return line[segment] + (steps / counts)[segment] * place, place == 0

    def sample(self, image: NDArray, line: Line) -> NDArray:
        """The pixel under each point."""
        cells = as_pairs(self.pixels(line)).clip(0, np.subtract(self.shape[::-1], 1)).astype(int)
        return image[cells[:, 1], cells[:, 0]]

    def under(self, image: NDArray, lines: Sequence[Line]) -> NDArray:
        """The pixels all along the lines."""
        return self.sample(image, np.concatenate([self.follow(line)[0] for line in lines]))


def _travel(counts: NDArray[np.float64]) -> ragged.Indices:
    if not counts.sum() <= MAX_TRAVEL:
        raise InputError("a shape is too intricate to follow; simplify it or export it as PNG")
    return ragged.offsets_of(counts.astype(np.int64))
