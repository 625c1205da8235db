"""Finished hair, and its files."""

import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
from PIL.Image import Image

from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Solid
from sketchzoo_hair.painting import COLOUR, painted

THICKNESS = 0.0003


@dataclass(frozen=True, eq=False, repr=False)
class Hair(Solid):
    strands: Floats
    """[strands, points, 3] from root to tip, in metres from the middle of the skull.

    y is up, and the face looks along z.
    """

    def __repr__(self) -> str:
        return f"Hair(strands={len(self.strands)}, points={self.strands.shape[1]})"

    def picture(self, turn: float = 0, size: int = 384) -> Image:
        return painted(self.strands * np.array([1, -1, -1], np.float32), turn, size)

    def writers(self) -> Mapping[str, Callable[[BinaryIO], object]]:
        return {**super().writers(), ".obj": self._obj, ".ply": self._ply, ".hair": self._hair}

    @property
    def _numbers(self) -> np.ndarray:
        return np.arange(self.strands.size // 3).reshape(self.strands.shape[:2])

    def _obj(self, file: BinaryIO) -> None:
        """A polyline for each strand."""
        count = self.strands.shape[1]
        for strand, numbers in zip(self.strands, self._numbers + 1, strict=True):
            file.write(b"v %.5f %.5f %.5f\n" * count % (*strand.ravel().tolist(),))
            file.write((b"l" + b" %d" * count + b"\n") % (*numbers.tolist(),))

    def _ply(self, file: BinaryIO) -> None:
        """Vertices and edges."""
        edges = np.stack([self._numbers[:, :-1], self._numbers[:, 1:]], axis=2).astype("<i4")
        header = [
            *("ply", "format binary_little_endian 1.0", f"element vertex {self._numbers.size}"),
            *(f"property float {axis}" for axis in "xyz"),
            *(f"element edge {edges.size // 2}", "property int vertex1", "property int vertex2"),
            "end_header\n",
        ]
        file.writelines(["\n".join(header).encode(), self.strands.astype("<f4").data, edges.data])

    def _hair(self, file: BinaryIO) -> None:
        """Cem Yuksel's format, with points alone. Its own models have z up, and so has this."""
        count, points, _ = self.strands.shape
        fields = count, count * points, 2, points - 1, THICKNESS, 0, *COLOUR
        file.write(struct.pack("<4s4I5f88s", b"HAIR", *fields, b"sketchzoo"))
        file.write((self.strands[..., [0, 2, 1]] * (-1, 1, 1)).astype("<f4").tobytes())
