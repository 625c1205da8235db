"""`Raster`: sketches as pictures."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch.batch import Batch, Names, column, join_column
from sketchzoo.sketch.ragged import Floats, Indices

if TYPE_CHECKING:
    from PIL.Image import Image

    from sketchzoo.sketch.strokes import StrokeSeq


@dataclass(frozen=True, eq=False, repr=False)
class Raster(Batch):
    """A batch of pictures of one size."""

    pixels: Floats
    """[sketches, channels, height, width]: ink is 1 and paper is 0."""
    _: KW_ONLY
    label: Names | None = None
    """[sketches]: the name of each sketch's class."""
    key: Names | None = None
    """[sketches]: each sketch's identifier, as text."""

    def __post_init__(self) -> None:
        fields = vars(self)
        fields["pixels"] = np.asarray(self.pixels, np.float32)
        if self.pixels.ndim != 4:
            expected = "(sketches, channels, height, width)"
            raise InputError(f"pixels has shape {self.pixels.shape}; expected {expected}")
        for name in ("label", "key"):
            fields[name] = column(name, fields[name], object, (len(self),))

    @classmethod
    def from_image(cls, image: Image | NDArray[Any], **fields: Any) -> Self:
        """The ink in a picture as it came, whatever its colours, lighting and surroundings.

        An array is [height, width] or [height, width, channels], as Pillow would give it.
        """
        from sketchzoo.sketch.ink import find_ink

        return cls(find_ink(image)[None, None], **fields)

    def __len__(self) -> int:
        return len(self.pixels)

    def __repr__(self) -> str:
        _, channels, height, width = self.pixels.shape
        return f"Raster(sketches={len(self)}, {channels=}, {height=}, {width=})"

    def take(self, indices: Indices) -> Self:
        present = {name: rows for name, rows in vars(self).items() if rows is not None}
        return self.replace(**{name: rows[indices] for name, rows in present.items()})

    @classmethod
    def concat(cls, batches: Sequence[Self]) -> Self:
        if len(shapes := {batch.pixels.shape[1:] for batch in batches}) != 1:
            raise InputError(f"got pictures of the shapes {sorted(shapes)}; expected one shape")
        lengths = [len(batch) for batch in batches]
        return cls(
            np.concatenate([batch.pixels for batch in batches]),
            label=join_column([batch.label for batch in batches], lengths, None),
            key=join_column([batch.key for batch in batches], lengths, None),
        )

    def trace(self) -> StrokeSeq:
        """The centre lines of the ink, in a plausible order and in each picture's coordinates."""
        from sketchzoo.sketch.tracing import trace

        return trace(self)
