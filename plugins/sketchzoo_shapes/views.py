"""Line drawings of a mesh, from a depth buffer. They need no display."""

import math

import cv2
import numba
import numpy as np
from numpy.typing import ArrayLike

from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.rendering import inner_side
from sketchzoo_shapes.meshes import Mesh

FINE = 3
"""A view is drawn so many times as large, and then reduced."""
STEP, CREASE = 0.04, math.cos(math.radians(40))
"""A line is where the depth jumps by this share of the view's size, or the surface bends so."""
INNER = 0.7
"""The ink of the lines within the outline."""


def line_views(mesh: Mesh, turns: ArrayLike, raised: float, size: int, pen: float) -> Floats:
    """[turns, size, size] with ink as 1, each fitted as a sketch is. The angles are in degrees."""
    side, views = size * FINE, []
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(round(pen * FINE), 1),) * 2)
    for turn in np.atleast_1d(turns):
        seen = np.ascontiguousarray(camera(turn, raised) @ mesh.vertices.T)
        low, high = seen.min(axis=1, keepdims=True), seen.max(axis=1, keepdims=True)
        scale = FINE * inner_side(size, pen) / max((high - low)[:2].max(), 1e-6)
        placed = (seen - (low + high) / 2) * np.float32(scale) + np.float32(side / 2)
        ink = cv2.dilate(_lines(placed, mesh.faces, side), nib)
        views.append(cv2.resize(ink, (size, size), interpolation=cv2.INTER_AREA))
    return np.stack(views).astype(np.float32).clip(0, 1)


def camera(turn: float, raised: float) -> Floats:
    """Rows for right, down and away, from so far round the y axis and above the horizon."""
    a, b = math.radians(turn), math.radians(raised)
    towards = np.array([math.sin(a) * math.cos(b), math.sin(b), math.cos(a) * math.cos(b)])
    right = np.array([math.cos(a), 0, -math.sin(a)])
    return np.array([right, np.cross(right, towards), -towards], np.float32)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _lines(xyz: Floats, faces: Indices, side: int) -> Floats:
    depth, slopes = _surface(xyz, faces, side)
    ink = np.zeros((side, side), np.float32)
    for row in range(side - 1):
        for column in range(side - 1):
            for axis in range(2):
                here, there = (row, column), (row + axis, column + 1 - axis)
                if np.isinf(depth[here]) or np.isinf(depth[there]):
                    if depth[here] != depth[there]:
                        ink[here] = 1
                    continue
                p, q = slopes[row, column], slopes[row + axis, column + 1 - axis]
                rise = depth[there] - depth[here]
                jump = min(abs(rise - p[axis]), abs(rise - q[axis]))
                lengths = (1 + p[0] ** 2 + p[1] ** 2) * (1 + q[0] ** 2 + q[1] ** 2)
                bend = (1 + p[0] * q[0] + p[1] * q[1]) / math.sqrt(lengths)
                if jump > STEP * side or bend < CREASE:
                    ink[here] = max(ink[here], INNER)
    return ink


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _surface(xyz: Floats, faces: Indices, side: int) -> tuple[Floats, Floats]:
    """The nearest depth at each pixel, and its slopes along x and y. Faces have no back."""
    depth = np.full((side, side), np.inf, np.float32)
    slopes = np.zeros((side, side, 2), np.float32)
    x, y, z = xyz[0], xyz[1], xyz[2]
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ux, uy, uz = x[b] - x[a], y[b] - y[a], z[b] - z[a]
        vx, vy, vz = x[c] - x[a], y[c] - y[a], z[c] - z[a]
        area = ux * vy - uy * vx
        if abs(area) < 1e-9:
            continue
        left, right = math.ceil(min(x[a], x[b], x[c])), int(max(x[a], x[b], x[c]))
        top, bottom = math.ceil(min(y[a], y[b], y[c])), int(max(y[a], y[b], y[c]))
        for row in range(max(top, 0), min(bottom, side - 1) + 1):
            for column in range(max(left, 0), min(right, side - 1) + 1):
                px, py = column - x[a], row - y[a]
                s, t = (px * vy - py * vx) / area, (py * ux - px * uy) / area
                far = z[a] + s * uz + t * vz
                if min(s, t, 1 - s - t) >= -1e-4 and far < depth[row, column]:
                    depth[row, column] = far
                    slopes[row, column, 0] = (uz * vy - vz * uy) / area
                    slopes[row, column, 1] = (vz * ux - uz * vx) / area
    return depth, slopes
