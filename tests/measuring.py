"""Distances between drawings, and a drawing to measure them on."""

import numpy as np

from sketchzoo import StrokeSeq


def chamfer(a, b):
    """The mean distance from the ink of one sketch to that of another, both ways."""
    a, b = (each.resample(max(np.ptp(each.points), 1) / 300).points for each in (a, b))
    distances = np.linalg.norm(a[:, None] - b, axis=2)
    return (distances.min(axis=0).mean() + distances.min(axis=1).mean()) / 2


def ring(x, y, radius):
    turn = np.linspace(0, 2 * np.pi, 60)
    return np.column_stack([x + radius * np.sin(turn), y - radius * np.cos(turn)])


def kite():
    """It has corners, a crossing and a ring, and no symmetry."""
    outline = [(40, 0), (80, 35), (40, 90), (0, 35), (40, 0)]
    tail = [(40, 90), (60, 100), (100, 95)]
    return StrokeSeq.from_lists(
        [[outline, [(0, 35), (80, 35)], [(40, 0), (40, 90)], tail, ring(92, 70, 8)]]
    )
