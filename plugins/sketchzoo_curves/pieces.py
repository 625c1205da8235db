"""Cutting strokes into pieces that one curve can follow."""

from typing import NamedTuple

import numpy as np

from sketchzoo.sketch import StrokeSeq
from sketchzoo_curves.cubics import SAMPLES, TINY, Points, Reals, unit, unpaired

CORNER = np.radians(60)


class Track:
    """All the strokes of a batch on one scale of distance, with a gap after each.

    A piece is a span of that scale, and a batch of spans is [pieces, 2].
    """

    def __init__(self, strokes: StrokeSeq) -> None:
        self.strokes, self.points = strokes, unpaired(strokes.points)
        self.reached = strokes.segment_lengths().cumsum() + strokes.stroke_of_point

    def ink(self, spans: Reals, finer: int = 1) -> Points:
        """Even points along each piece, from end to end. Every `finer`th is one to fit."""
        places = spans[:, :1] + np.diff(spans) * np.linspace(0, 1, finer * (SAMPLES - 1) + 1)
        return np.asarray(np.interp(places, self.reached, self.points))

    def stroke_of(self, spans: Reals) -> np.ndarray:
        starts = self.reached[self.strokes.stroke_offsets[:-1]]
        return np.searchsorted(starts, spans[:, 0], side="right") - 1

    def between_corners(self, tolerance: float) -> Reals:
        """The spans between the ends of strokes and their sharp turns. A dot has one too."""
        outline = self.strokes.replace(time=self.reached).simplify(tolerance)
        assert outline.time is not None
        steps, last = np.diff(unpaired(outline.points), prepend=0, append=0), outline.stroke_ends
        first = np.roll(last, 1)
        sharp = abs(np.angle(steps[1:] * steps[:-1].conj())) > CORNER
        sharp &= ~first & ~last
        return np.column_stack([outline.time[first | sharp], outline.time[sharp | last]])


class Frame(NamedTuple):
    """Where a network sees a piece: in the unit disc, with its ends either side of 0 on x."""

    origin: Points
    axis: Points

    @classmethod
    def of(cls, ink: Points) -> Frame:
        origin, chord = (ink[:, :1] + ink[:, -1:]) / 2, ink[:, -1:] - ink[:, :1]
        radius = abs(ink - origin).max(axis=1, keepdims=True).clip(TINY)
        return cls(origin, radius * np.where(abs(chord) > TINY, unit(chord), 1))

    def inward(self, points: Points) -> Points:
        return (points - self.origin) / self.axis

    def outward(self, points: Points) -> Points:
        return points * self.axis + self.origin
