"""Modeling: from a sketch to something in three dimensions."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from PIL.Image import Dither, Image, Quantize

from sketchzoo.errors import InputError
from sketchzoo.files import PathLike, writing
from sketchzoo.hub.model import Model
from sketchzoo.sketch import StrokeSeq

TURN_MS = 2880


class Solid:
    """What is built. It saves itself in its own formats, as a PNG and as a turntable GIF."""

    def picture(self, turn: float = 0, size: int = 384) -> Image:
        """As it looks when it is turned by so many degrees, with its front towards the right."""
        raise NotImplementedError

    def writers(self) -> Mapping[str, Callable[[BinaryIO], object]]:
        """By suffix."""
        return {".png": lambda file: file.write(self._repr_png_()), ".gif": self.turntable}

    def save(self, path: PathLike) -> None:
        """Write it, atomically, in the format that the file's suffix names."""
        writers = self.writers()
        if (suffix := Path(path).suffix.lower()) not in writers:
            known = " ".join(sorted(writers))
            raise InputError(f"cannot write the suffix {suffix!r}; expected one of {known}")
        with writing(path) as file:
            writers[suffix](file)

    def turntable(self, file: BinaryIO, frames: int = 24, size: int = 384) -> None:
        """Write a GIF of one whole turn."""
        first, *rest = (self.picture(360 * step / frames, size) for step in range(frames))
        palette = first.quantize(method=Quantize.FASTOCTREE)
        shown = [each.quantize(palette=palette, dither=Dither.NONE) for each in rest]
        palette.save(file, "GIF", append_images=shown, duration=TURN_MS // frames, loop=0)

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_() or b""


class Modeler(Model):
    def build(self, source: Any) -> Solid:
        """The thing that one sketch shows."""
        raise NotImplementedError

    def backdrop(self) -> StrokeSeq | None:
        """What the sketch is drawn over, on a square canvas, if its place matters."""
        return None
