"""What a segmenter and a parser answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch import Raster
from sketchzoo.sketch.palette import distinct
from sketchzoo.tasks.marking import Marked
from sketchzoo.tasks.prediction import PRINTED_ROWS

TINT = 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Segmentation(Marked):
    """`strokes.part` numbers each point's part among its sketch's `names`."""

    categories: list[str]
    names: list[tuple[str, ...]]
    """The parts of each sketch's category. There are none if the model knows none for it."""

    @property
    def parts(self) -> list[list[list[str]] | None]:
        """The part of each point of each stroke of each sketch. One without names has None."""
        assert self.strokes.part is not None
        return [
            [[names[part] for part in stroke] for stroke in sketch] if names else None
            for names, sketch in zip(
                self.names, self.strokes.nested(self.strokes.part.tolist()), strict=True
            )
        ]

    def rows(self) -> Iterator[dict[str, Any]]:
        """One plain dictionary per sketch."""
        for row in zip(self.sources, self.indices, self.categories, self.parts, strict=True):
            yield dict(zip(("source", "index", "category", "parts"), row, strict=True))

    def table(self) -> str:
        """A line for each sketch: its parts, each with the strokes that have it, from 0."""
        return "\n".join(
            f"{self.place(row)}   {self.categories[row]}   {_summary(parts)}"
            for row, parts in enumerate(self.parts)
        )

    def __repr__(self) -> str:
        more = f"\n... and {len(self) - PRINTED_ROWS} more" if len(self) > PRINTED_ROWS else ""
        return self[:PRINTED_ROWS].table() + more

    def drawable(self) -> Any:
        return self.strokes.replace(label=self.categories)

    def picture_options(self) -> dict[str, Any]:
        return {"color": "part", "legend": self._legend()}

    def _legend(self) -> list[dict[int, str]]:
        assert self.strokes.part is not None
        numbers = np.split(self.strokes.part, self.strokes.point_offsets[1:-1])
        return [
            {part: names[part] if names else "no parts known" for part in np.unique(own).tolist()}
            for names, own in zip(self.names, numbers, strict=True)
        ]


def _summary(parts: list[list[str]] | None) -> str:
    strokes: dict[str, list[str]] = {}
    for number, stroke in enumerate(parts or ()):
        for name in dict.fromkeys(stroke):
            strokes.setdefault(name, []).append(str(number))
    listed = [f"{name}: {' '.join(numbers)}" for name, numbers in strokes.items()]
    return "; ".join(listed) or "no parts are known for this"


@dataclass(frozen=True, eq=False, repr=False)
class Parsing(Segmentation):
    """Pictures of part numbers, [height, width], with -1 for none. `strokes` lie on them."""

    ink: list[NDArray[np.int32]]
    """The part of each pixel of the lines."""
    regions: list[NDArray[np.int32]]
    """The same, with what the lines enclose filled in."""

    def drawables(self) -> Iterator[Any]:
        for ink, regions, names, category in zip(
            self.ink, self.regions, self.names, self.categories, strict=True
        ):
            dark = 1 - distinct(np.arange(len(names) + 1)).astype(np.float32) / 255
            strength = np.where(ink >= 0, np.float32(1), np.float32(TINT) * (regions >= 0))
            pixels = np.multiply(dark.T[:, regions], strength, dtype=np.float32)
            yield Raster(pixels[None]).replace(label=[category])

    def picture_options(self) -> dict[str, Any]:
        return {"legend": self._legend()}
