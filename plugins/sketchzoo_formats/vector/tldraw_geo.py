"""The outlines of tldraw's geometric shapes."""

import numpy as np

from sketchzoo_formats.vector import curves
from sketchzoo_formats.vector.curves import Affine, Line
from sketchzoo_formats.vector.path_data import parse_path

_BOX = "M0 0H1V1H0Z"
_ARROW = "M0 .25H.6V0L1 .5 .6 1V.75H0Z"
# In the unit square. Proportions that tldraw varies with the size, or by chance, are fixed here.
PATHS = {
    "rectangle": _BOX,
    "ellipse": "M1 .5A.5 .5 0 0 1 0 .5A.5 .5 0 0 1 1 .5",
    "triangle": "M.5 0L1 1H0Z",
    "diamond": "M.5 0L1 .5 .5 1 0 .5Z",
    "rhombus": "M.3 0H1L.7 1H0Z",
    "rhombus-2": "M0 0H.7L1 1H.3Z",
    "trapezoid": "M.25 0H.75L1 1H0Z",
    "x-box": f"{_BOX}M0 0L1 1M1 0L0 1",
    "check-box": f"{_BOX}M.27 .52L.45 .78 .78 .24",
    "heart": "M.5 1C.3 .8 0 .6 0 .3C0-.05 .43-.12 .5 .22C.57-.12 1-.05 1 .3C1 .6 .7 .8 .5 1",
    "cloud": "M.15 .35A.2 .2 0 0 1 .5 .13A.2 .2 0 0 1 .85 .35A.15 .15 0 0 1 .85 .65"
    "A.2 .2 0 0 1 .5 .87A.2 .2 0 0 1 .15 .65A.15 .15 0 0 1 .15 .35",
    **dict.fromkeys(["arrow-right", "arrow-down", "arrow-left", "arrow-up"], _ARROW),
}
QUARTER_TURNS = {"arrow-down": 1, "arrow-left": 2, "arrow-up": 3}
CORNERS = {"pentagon": 5, "hexagon": 6, "octagon": 8, "star": 10}


def geo_lines(kind: str, width: float, height: float) -> list[Line]:
    """A shape in the box from the origin to its width and height. An unknown kind is that box."""
    if kind == "oval":
        radius = min(width, height) / 2
        return curves.flatten([curves.rectangle(0, width, height, radius, radius)])
    if kind in CORNERS:
        corners = np.arange(CORNERS[kind] + 1) % CORNERS[kind]
        line = -1j * np.exp(2j * np.pi * corners / CORNERS[kind])
        line *= 1 - corners % 2 / 2 if kind == "star" else 1
        low, high = curves.box(line)
        return [Affine(width / (high - low).real, 1j * height / (high - low).imag)(line - low)]
    turn = Affine.turn(QUARTER_TURNS.get(kind, 0) * np.pi / 2, about=0.5 + 0.5j)
    outline = parse_path(PATHS.get(kind, _BOX))
    return curves.flatten(outline, [Affine(width, height * 1j) @ turn] * len(outline))
