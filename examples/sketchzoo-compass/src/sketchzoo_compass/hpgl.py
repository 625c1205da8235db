"""The straight lines of HP-GL: `IN;PU0,0;PD400,0,400,400;`. Its y points up, and ours down."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np
from sketchzoo import InputError, Raster, StrokeSeq

MAX_BYTES = 16 << 20
PLOTTED_SIZE = 4000
"""The longer side of a written drawing, in plotter units."""
MOVES = ("PA", "PR", "PU", "PD")
NO_GEOMETRY = ("SP", "VS", "PW")
"""The choice of a pen, its speed and its width."""


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    """One drawing. The core adds the file's name to an error."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"the plot is over the limit of {MAX_BYTES >> 20} MB; simplify it")
    strokes: list[list[np.ndarray]] = []
    at, down, relative = np.zeros((1, 2)), False, False
    for command, arguments in re.findall("([A-Z]{2})([^A-Z;]*)", data.decode("latin-1").upper()):
        if command == "IN":
            at, down, relative = np.zeros((1, 2)), False, False
        elif command in MOVES:
            if command == "PD" and not down:
                strokes.append([at])
            down = {"PD": True, "PU": False}.get(command, down)
            relative = {"PR": True, "PA": False}.get(command, relative)
            if len(points := _points(command, arguments)):
                points = at + points.cumsum(axis=0) if relative else points
                at = points[-1:]
                if down:
                    strokes[-1].append(points)
        elif command not in NO_GEOMETRY:
            raise InputError(f"got the command {command}; expected a plot of straight lines only")
    yield StrokeSeq.from_lists([[np.concatenate(parts) * (1, -1) for parts in strokes]])


def _points(command: str, arguments: str) -> np.ndarray:
    try:
        return np.array(arguments.replace(",", " ").split(), float).reshape(-1, 2)
    except ValueError:
        raise InputError(f"got {command}{arguments:.30}; expected pairs of numbers") from None


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO) -> None:
    """One drawing, scaled to `PLOTTED_SIZE`."""
    for number, batch in enumerate(batches):
        if number or len(batch) > 1:
            raise InputError("got several drawings; a plot holds one, so choose it")
        strokes = batch.trace()
        placed = strokes.normalize(PLOTTED_SIZE, center=False).points
        points = np.rint(placed * (1, -1) + (0, PLOTTED_SIZE)).astype(int)
        file.write(b"IN;SP1;\n")
        for stroke in np.split(points, strokes.stroke_offsets[1:-1]):
            start, rest = (",".join(map(str, part.flat)) for part in (stroke[0], stroke[1:]))
            file.write(f"PU{start};PD{rest};\n".encode())
        file.write(b"PU;SP0;\n")
