"""Excalidraw: a scene is one sketch, and a library is one sketch for each item."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from msgspec import Struct, field

from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector import curves
from sketchzoo_formats.vector.curves import Affine, Line
from sketchzoo_formats.vector.documents import check_elements, check_points, parse_json
from sketchzoo_formats.vector.ink import PICTURE, TEXT, Stroke, as_sketch, is_drawing, no_drawing
from sketchzoo_formats.vector.values import BLACK, WHITE, Colour, parse_colour

NOT_INK = {"text": TEXT, "image": PICTURE}
ARROWHEAD, CORNER_RADIUS = 25, 32


class Element(Struct, rename="camel"):
    type: str
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    angle: float = 0
    """Clockwise, in radians, about the middle of the element's box."""
    points: list[list[float]] = []
    """Relative to x and y."""
    pressures: list[float | None] | None = None
    stroke_color: str = "black"
    background_color: str = "transparent"
    stroke_width: float = 1
    opacity: float = 100
    is_deleted: bool = False
    roundness: dict[str, float | None] | None = None
    stroke_sharpness: str | None = None
    elbowed: bool = False
    start_arrowhead: str | None = None
    end_arrowhead: str | None = "arrow"


class Item(Struct):
    elements: list[Element]
    id: str | None = None
    name: str | None = None


class AppState(Struct, rename="camel"):
    view_background_color: str = "white"


class Document(Struct, rename="camel"):
    elements: list[Element] | None = None
    app_state: AppState | None = field(default_factory=AppState)
    library_items: list[Item | list[Element]] | None = None
    library: list[Item | list[Element]] | None = None
    """Where version 1 kept the items."""


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    document = parse_json(file, Document, "an Excalidraw scene or library")
    if document.elements is not None:
        items = [Item(document.elements)]
    elif (library := document.library_items or document.library) is not None:
        items = [item if isinstance(item, Item) else Item(item) for item in library]
    elif document.library_items is not None:
        items = []
    else:
        raise InputError("the JSON has no elements or libraryItems; expected an Excalidraw file")
    paper = parse_colour((document.app_state or AppState()).view_background_color) or WHITE
    sketches, others, dots = [], set[str](), False
    for item in items:
        check_elements(len(item.elements))
        check_points(sum(len(element.points) for element in item.elements))
        shown = [each for each in item.elements if not each.is_deleted and each.opacity > 0]
        rest = {NOT_INK[each.type] for each in shown if each.type in NOT_INK}
        with np.errstate(all="ignore"):
            strokes = [stroke for element in shown for stroke in _strokes(element, paper)]
        # Paint of the paper's colour covers things up, unless there is nothing else.
        if paper.alpha and document.elements is not None:
            strokes = [each for each in strokes if not paper.resembles(each.colour)] or strokes
        if is_drawing(strokes, rest):
            sketches.append(as_sketch(strokes, label=item.name or None, key=item.id))
        else:
            others, dots = others | rest, dots or bool(strokes)
    if not sketches:
        raise no_drawing(others, dots)
    yield StrokeSeq.concat(sketches)


def _strokes(element: Element, paper: Colour) -> list[Stroke]:
    colour = parse_colour(element.stroke_color) or BLACK
    fill = parse_colour(element.background_color)
    if fill and fill.alpha and (not colour.alpha or paper.resembles(colour)):
        colour = fill
    if not colour.alpha or not (lines := _lines(element)):
        return []
    frame = Affine(origin=complex(element.x, element.y))
    frame @= Affine.turn(element.angle, about=sum(curves.box(lines[0])) / 2)
    pressure = None
    if element.type == "freedraw" and len(element.pressures or ()) == len(lines[0]):
        pressure = np.array(element.pressures, float).clip(0, 1)
    return [Stroke(frame(line), colour, element.stroke_width, pressure) for line in lines]


def _lines(element: Element) -> list[Line]:
    """The element before it is turned and moved: its body, then any arrowheads."""
    width, height = element.width, element.height
    rounded = element.roundness is not None or element.stroke_sharpness == "round"
    if element.type == "ellipse":
        return curves.flatten([curves.ellipse(complex(width, height) / 2, width / 2, height / 2)])
    if element.type == "rectangle":
        radius = min(width / 4, height / 4, CORNER_RADIUS) if rounded else 0
        return curves.flatten([curves.rectangle(0, width, height, radius, radius)])
    if element.type == "diamond":
        return [Affine(width, height * 1j)(np.array([0.5, 1 + 0.5j, 0.5 + 1j, 0.5j, 0.5]))]
    if element.type not in ("freedraw", "draw", "line", "arrow") or not element.points:
        return []
    if min(map(len, element.points)) < 2:
        raise InputError(f"a point of a {element.type} has under two numbers; expected x and y")
    line = curves.as_line([point[:2] for point in element.points])
    curves.check_finite(line)
    if element.type != "freedraw" and rounded and not element.elbowed:
        [line] = curves.flatten([curves.spline(line)])
    heads = [(element.start_arrowhead, line[::-1]), (element.end_arrowhead, line)]
    heads = heads if element.type == "arrow" else []
    return [line, *(curves.arrowhead(shaft, ARROWHEAD) for head, shaft in heads if head)]
