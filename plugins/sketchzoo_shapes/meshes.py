"""Reading a mesh as triangles around the origin."""

import logging
from itertools import pairwise
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from sketchzoo import InputError
from sketchzoo.errors import require_extra
from sketchzoo.sketch.opening import expanded, open_path
from sketchzoo.sketch.photos import name_of
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo_shapes.texts import read_obj, read_off

SUFFIXES = (".off", ".obj", ".ply", ".stl", ".glb")
TEXTS = {".obj": read_obj, ".off": read_off}
MOST_BYTES = 1 << 30

# Without a handler, Python would print trimesh's tracebacks about textures and colours.
logging.getLogger("trimesh").addHandler(logging.NullHandler())


class Mesh(NamedTuple):
    vertices: Floats
    """[vertices, 3], with y up."""
    faces: Indices
    """[triangles, 3]"""


def read_mesh(shape: Any) -> Mesh:
    """A path, or anything with `vertices` and `faces`, centred and scaled into the unit ball."""
    if name := name_of(shape):
        shape = _loaded(name)
    elif hasattr(shape, "to_mesh"):
        shape = shape.to_mesh()
    if not (hasattr(shape, "vertices") and hasattr(shape, "faces")):
        raise InputError(f"got {type(shape).__name__}; expected a mesh's path, or a trimesh")
    vertices, faces = np.asarray(shape.vertices, float), np.asarray(shape.faces, np.int64)
    if not faces.size or faces.shape[1:] != (3,) or vertices.shape[1:] != (3,):
        raise InputError("found no triangles; expected a mesh with faces, not points or lines")
    if faces.min() < 0 or faces.max() >= len(vertices):
        raise InputError("a face names a vertex that is missing; export the mesh again")
    used = np.bincount(faces.ravel(), minlength=len(vertices)) > 0
    vertices, faces = vertices[used], (used.cumsum() - 1)[faces]
    if not np.isfinite(vertices).all():
        raise InputError("a coordinate is not finite; expected plain numbers")
    vertices = vertices - (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    if not (radius := np.linalg.norm(vertices, axis=1).max()):
        raise InputError("the mesh is a single point, as one with Draco compression seems to be")
    return Mesh((vertices / radius).astype(np.float32), faces)


def _loaded(name: str) -> Any:
    if (suffix := PurePath(name).suffix.lower()) not in SUFFIXES:
        raise InputError(f"the format is not known; expected one of {' '.join(SUFFIXES)}")
    if suffix not in TEXTS:
        require_extra("3d", "trimesh")
    with open_path(path := expanded(name), name) as file:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"the file is over {MOST_BYTES >> 30} GiB; decimate the mesh")
        try:
            return _parsed(file, suffix)
        except Exception as error:  # trimesh reports damage with errors of many types
            cause = " ".join(str(error).split())[:120] or type(error).__name__
            problem = f"the mesh cannot be read ({cause}); export it again, as triangles"
            raise InputError(problem) from None


def _parsed(file: BinaryIO, suffix: str) -> Any:
    if suffix in TEXTS:
        vertices, faces = TEXTS[suffix](file.read())
        fans = [(face[0], *pair) for face in faces for pair in pairwise(face[1:])]
        return Mesh(np.array(vertices).astype(float), np.array(fans, np.int64))
    import trimesh

    # An empty resolver keeps a file from naming others to be read.
    options: Any = {"resolver": {}, "process": False, "skip_materials": True}
    return trimesh.load_scene(file, suffix[1:], **options).to_mesh()
