"""The conformance checks' drawings, each with a mesh of the same form."""

import dataclasses

import numpy as np

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset, Gallery
from sketchzoo.sketch import traced
from sketchzoo.testing import shapes
from sketchzoo_shapes.meshes import Mesh

THICKNESS = 0.06


def extruded() -> Dataset:
    data, shown = shapes(), shapes(3, seed=1)
    meshes = np.fromiter(map(ribbons, traced(shown.sketches)), np.object_)
    gallery = Gallery("shape", meshes, Gallery.of(shown).labels)
    return dataclasses.replace(data, gallery=lambda: gallery)


def ribbons(sketch: StrokeSeq) -> Mesh:
    """Each line as a band that leans away from the viewer."""
    front = np.pad(sketch.normalize().points * (1, -1), [(0, 0), (0, 1)])
    a, count = np.flatnonzero(~sketch.stroke_ends), len(front)
    faces = np.array([[a, a + 1, a + count], [a + 1, a + 1 + count, a + count]])
    vertices = np.concatenate([front, front + THICKNESS]).astype(np.float32)
    return Mesh(vertices, faces.transpose(0, 2, 1).reshape(-1, 3))
