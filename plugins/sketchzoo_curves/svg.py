"""SVG with real curve commands: a path for each stroke."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.files import PathLike, writing
from sketchzoo.sketch import StrokeSeq
from sketchzoo.sketch.ragged import Mask

DIGITS = 4
"""Coordinates are rounded to about this many digits of their sketch's size."""
CELL, PEN, MARGIN, PALE = 256, 1 / 85, 1 / 16, 225
PEN_STYLE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


def paths(control: StrokeSeq, handles: Mask) -> list[str]:
    commands = np.where(np.roll(handles, 1), " ", np.where(handles, "C", "L"))
    commands[control.stroke_offsets[:-1]] = "M"
    scale = 10 ** (DIGITS - np.log10(_sizes(control)).round())[control.sketch_of_point, None]
    rounded = (control.points * scale).round() / scale + 0.0
    words = [f"{c}{x:.10g} {y:.10g}" for c, (x, y) in zip(commands, rounded.tolist(), strict=True)]
    return ["".join(words[a:b]) for a, b in pairwise(control.stroke_offsets)]


def write(
    strokes: StrokeSeq, data: list[str], path: PathLike, columns: int | None = None, **others: Any
) -> None:
    """One sketch keeps its coordinates, and several make a sheet."""
    if others:
        raise InputError(
            f"an .svg of curves has no option {next(iter(others))!r}; expected only columns, "
            "or save its `strokes`"
        )
    if columns is not None and not (isinstance(columns, int) and columns > 0):
        raise InputError(f"got columns={columns!r}; expected a whole number from 1")
    text = "\n".join(_document(strokes, data, columns or math.ceil(len(strokes) ** 0.5)))
    with writing(path) as file:
        file.write(f"{text}\n".encode())


def _document(strokes: StrokeSeq, data: list[str], columns: int) -> Iterator[str]:
    colours = np.zeros((len(data), 3), np.uint8) if strokes.color is None else strokes.color
    widths = PEN * _sizes(strokes)[strokes.sketch_of_stroke]
    if strokes.width is not None:
        widths = np.where(strokes.width > 0, strokes.width, widths)
    lines = [
        f'<path d="{d}" stroke="#{bytes(colour).hex()}" stroke-width="{width:.3g}"/>'
        for d, colour, width in zip(data, colours, widths, strict=True)
    ]
    groups = [
        [f"<g {PEN_STYLE}>", *lines[a:b], "</g>"] for a, b in pairwise(strokes.sketch_offsets)
    ]
    boxes, alone = _boxes(strokes, widths), len(strokes) == 1
    page = boxes[0] if alone else f"0 0 {columns * CELL} {math.ceil(len(boxes) / columns) * CELL}"
    paper = "black" if colours.min() > PALE else "white"
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{page}" style="background:{paper}">'
    for at, (box, group) in enumerate(zip(boxes, groups, strict=True)):
        cell = (
            f'x="{at % columns * CELL}" y="{at // columns * CELL}" width="{CELL}" height="{CELL}"'
        )
        yield from group if alone else [f'<svg {cell} viewBox="{box}">', *group, "</svg>"]
    yield "</svg>"


def _boxes(strokes: StrokeSeq, widths: np.ndarray) -> list[str]:
    """Each sketch's page, if it has one and lies on it, or else its ink with a margin."""
    low, high = strokes.bounds()
    widest = np.maximum.reduceat(widths, strokes.sketch_offsets[:-1])
    room = np.maximum(MARGIN * _sizes(strokes), widest)[:, None]
    boxes = np.hstack([low - room, high - low + 2 * room])
    if (page := strokes.canvas) is not None:
        within = ((low > -room / 4) & (high < page + room / 4) & (page > 0)).all(axis=1)
        boxes[within] = np.hstack([0 * page, page])[within]
    return [" ".join(box) for box in boxes.astype(np.float32).astype(str)]


def _sizes(sketches: StrokeSeq) -> np.ndarray:
    low, high = sketches.bounds()
    sizes = (high.astype(np.float64) - low).max(axis=1)
    return np.where(sizes > 0, sizes, 1)
