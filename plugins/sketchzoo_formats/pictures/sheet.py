"""Laying sketches out on a contact sheet, which each writer then puts in its own format."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo_formats.pictures import colours
from sketchzoo_formats.pictures.captions import Caption, Legend, captions

if TYPE_CHECKING:
    from PIL.Image import Image

Batches = Iterable[StrokeSeq | Raster]

MAX_SKETCHES = 1024
MAX_SIDE = 16_000
MAX_AREA = 70_000_000
ALONE, FEW, MANY = 512, 256, 128
"""The default side of a cell for one sketch, for up to 64, and for more."""
MARGIN = 1 / 16
PEN = 1 / 100


@dataclass(frozen=True)
class Sheet:
    """A page in pixels, with y pointing down."""

    width: int
    height: int
    strokes: StrokeSeq
    """In the page's coordinates, each with a colour and a width."""
    pictures: list[tuple[int, int, Image]]
    """Left, top, and the picture at the size that it has on the page."""
    captions: list[Caption]
    font_size: int


def lay_out(
    batches: Batches,
    size: int | None,
    columns: int | None,
    color: str | None,
    legend: Legend,
    *,
    trace: bool,
) -> Sheet:
    """With `trace`, or to be coloured, pictures become strokes."""
    for name, value, least in (("size", size, 8), ("columns", columns, 1)):
        if value is not None and not (isinstance(value, int | np.integer) and value >= least):
            raise InputError(f"got {name}={value!r}; expected a whole number of {least} or more")
    if color not in colours.SCHEMES:
        raise InputError(f"got color={color!r}; expected 'stroke', 'order' or 'part'")
    drawn, drawn_at, images, labels = _collect(batches, size, trace or color is not None)
    count = len(labels)
    if legend is not None and len(legend) != count:
        raise InputError(f"got a legend for {len(legend)} sketches; expected one for {count}")
    if count == 1 and images and not legend:
        alone = _fitted(images[0], _checked(size, size)[0]) if size else images[0]
        return Sheet(*alone.size, drawn, [(0, 0, alone)], [], 0)

    side = int(size or (ALONE if count == 1 else FEW if count <= 64 else MANY))
    across = min(int(columns or math.ceil(math.sqrt(count))), count)
    font_size = max(side // (24 if legend else 16), 10)
    words = [
        [*captions(label if count > 1 or legend else None, names, side, font_size)]
        for label, names in zip(labels, legend or [{}] * count, strict=True)
    ]
    pitch = side + max((math.ceil(cell[-1].y) + font_size for cell in words if cell), default=0)
    width, height = _checked(across * side, math.ceil(count / across) * pitch)
    corners = np.column_stack(np.divmod(np.arange(count), across)[::-1]) * (side, pitch)

    pictures = []
    for cell, image in images.items():
        fitted = _fitted(image, side)
        left, top = (corners[cell] + (side - np.array(fitted.size)) // 2).tolist()
        pictures.append((left, top, fitted))
    placed = [
        word._replace(x=left + word.x, y=top + side + word.y)
        for (left, top), cell in zip(corners.tolist(), words, strict=True)
        for word in cell
    ]
    if len(drawn):
        drawn = colours.SCHEMES[color](_placed(drawn, corners[drawn_at], side))
    return Sheet(width, height, drawn, pictures, placed, font_size)


def each_stroke(sketches: StrokeSeq) -> Iterator[tuple[np.ndarray, list[int], float]]:
    """The points, colour and width of each stroke. A dot has its point twice, so that it shows."""
    if not len(sketches):
        return
    assert sketches.color is not None and sketches.width is not None
    lines = np.split(sketches.points, sketches.stroke_offsets[1:-1])
    for line, color, width in zip(lines, sketches.color.tolist(), sketches.width, strict=True):
        yield line if len(line) > 1 else line.repeat(2, axis=0), color, width


def _collect(
    batches: Batches, size: int | None, trace: bool
) -> tuple[StrokeSeq, list[int], dict[int, Image], list[object]]:
    """The strokes and their cells, the pictures by cell, and every cell's label."""
    drawn: list[StrokeSeq] = []
    drawn_at: list[int] = []
    images: dict[int, Image] = {}
    labels: list[object] = []
    for batch in batches:
        cells = range(len(labels), len(labels) + len(batch))
        if cells.stop > MAX_SKETCHES:
            raise InputError(
                f"got over {MAX_SKETCHES:,} sketches, the limit for one picture; "
                "choose some, as in sketches[:64] or `sketchzoo show --limit 64`"
            )
        labels.extend([None] * len(batch) if batch.label is None else batch.label)
        if isinstance(batch, StrokeSeq) or trace:
            drawn.append(batch.trace())
            drawn_at.extend(cells)
            continue
        for cell, pixels in zip(cells, batch.pixels, strict=True):
            images[cell] = image = _image(pixels)
            if cell and max(image.size) > (size or FEW):  # a folder of photographs is large
                images[cell] = _fitted(image, size or FEW)
    if not labels:
        raise InputError("there are no sketches to draw")
    return StrokeSeq.concat(drawn), drawn_at, images, labels


def _checked(width: int, height: int) -> tuple[int, int]:
    if max(width, height) > MAX_SIDE or width * height > MAX_AREA:
        raise InputError(
            f"the picture would be {width:,} × {height:,} pixels, over the limit of {MAX_SIDE:,} "
            f"a side or {MAX_AREA:,} in all; choose a smaller size or other columns"
        )
    return width, height


def _placed(sketches: StrokeSeq, corners: np.ndarray, side: int) -> StrokeSeq:
    fitted = sketches.normalize(side * (1 - 2 * MARGIN))
    width = np.full(fitted.count("stroke"), np.nan) if fitted.width is None else fitted.width
    pale = colours.is_pale(fitted)[fitted.sketch_of_stroke, None]
    return fitted.replace(
        points=fitted.points + corners[fitted.sketch_of_point] + side * MARGIN,
        width=np.nan_to_num(width, nan=side * PEN).clip(1, max(side * MARGIN, 1)),
        color=None if fitted.color is None else fitted.color * ~pale,
    )


def _image(pixels: np.ndarray) -> Image:
    from PIL.Image import fromarray

    ink = pixels.transpose(1, 2, 0) if len(pixels) == 3 else pixels.max(axis=0)
    return fromarray((255 - 255 * np.nan_to_num(ink).clip(0, 1)).round().astype(np.uint8))


def _fitted(image: Image, side: int) -> Image:
    """Enlarged pixels stay square, so that a small bitmap is seen as it is."""
    from PIL.Image import Resampling

    scale = side / max(image.size)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Resampling.NEAREST if scale >= 2 else Resampling.LANCZOS)
