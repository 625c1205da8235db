"""Sheets as SVG. One sketch on its own keeps its coordinates, colours and widths."""

from collections.abc import Iterator
from html import escape
from itertools import chain, islice
from typing import BinaryIO

import numpy as np

from sketchzoo import StrokeSeq
from sketchzoo_formats.pictures import colours
from sketchzoo_formats.pictures.captions import Legend
from sketchzoo_formats.pictures.sheet import PEN, Batches, each_stroke, lay_out

PEN_STYLE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


def write(
    batches: Batches,
    file: BinaryIO,
    size: int | None = None,
    columns: int | None = None,
    color: str | None = None,
    legend: Legend = None,
) -> None:
    rest = iter(batches)
    first = [*islice(rest, 2)]
    if sum(map(len, first)) == 1 and size is None and not legend and color in colours.SCHEMES:
        lines = _alone(first[0].trace(), color)
    else:
        lines = _sheet(chain(first, rest), size, columns, color, legend)
    file.writelines(f"{line}\n".encode() for line in lines)


def _alone(sketch: StrokeSeq, color: str | None) -> Iterator[str]:
    (low,), (high,) = sketch.bounds()
    pen = float((high - low).max()) * PEN or 1.0
    width = np.full(sketch.count("stroke"), np.nan) if sketch.width is None else sketch.width
    width = np.where(width > 0, width, pen)
    room = max(float(width.max()) / 2, 4 * pen)
    box = [*(low - room), *(high - low + 2 * room)]
    if sketch.canvas is not None and (low >= 0).all() and (high <= sketch.canvas[0]).all():
        box = [0, 0, *sketch.canvas[0]] if sketch.canvas.all() else box
    coloured = colours.SCHEMES[color](sketch.replace(width=width))
    yield _opening(box, "black" if colours.is_pale(coloured)[0] else "white")
    yield from _paths(coloured)
    yield "</svg>"


def _sheet(
    batches: Batches, size: int | None, columns: int | None, color: str | None, legend: Legend
) -> Iterator[str]:
    sheet = lay_out(batches, size, columns, color, legend, trace=True)
    yield _opening([0, 0, sheet.width, sheet.height], "white")
    yield from _paths(sheet.strokes.replace(points=sheet.strokes.points.round(2)))
    style = f'font-family="sans-serif" font-size="{sheet.font_size}" text-anchor="middle"'
    for x, y, text, fill in sheet.captions:
        yield f'<text x="{x:g}" y="{y:g}" {style} fill="#{bytes(fill).hex()}">{escape(text)}</text>'
    yield "</svg>"


def _opening(box: list[float], paper: str) -> str:
    view = " ".join(np.array(box, np.float32).astype(str))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" style="background:{paper}">'


def _paths(strokes: StrokeSeq) -> Iterator[str]:
    yield f"<g {PEN_STYLE}>"
    for line, color, width in each_stroke(strokes):
        # These are the shortest digits that read back as the same 32-bit numbers.
        numbers = line.ravel().astype(str)
        is_dot = len(line) == 2 and (line[0] == line[1]).all()
        points = " ".join([*numbers[:2], "Z"] if is_dot else numbers)
        yield f'<path d="M{points}" stroke="#{bytes(color).hex()}" stroke-width="{width:g}"/>'
    yield "</g>"
