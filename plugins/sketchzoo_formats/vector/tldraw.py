"""tldraw's record store: one sketch for each page that has a drawing."""

import base64
import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO, Literal

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector import curves
from sketchzoo_formats.vector.curves import Affine, Line
from sketchzoo_formats.vector.documents import check_elements, check_points, parse_json
from sketchzoo_formats.vector.ink import PICTURE, TEXT, Stroke, as_sketch, is_drawing, no_drawing
from sketchzoo_formats.vector.tldraw_geo import geo_lines
from sketchzoo_formats.vector.values import BLACK, parse_colour

INK = frozenset({"draw", "highlight", "line", "geo", "arrow"})
NOT_INK = {"text": TEXT, "note": TEXT, "image": PICTURE, "video": PICTURE}
WIDTHS = {"s": 2.0, "m": 3.5, "l": 5.0, "xl": 10.0}
CSS_NAMES = {"light-violet": "violet", "violet": "darkviolet", "light-red": "lightcoral"}


class Point(Struct, rename="camel"):
    """Also a line's handle, and an arrow's end, which may be bound to a shape."""

    x: float = 0
    y: float = 0
    z: float | None = None
    index: str = ""
    bound_shape_id: str | None = None
    normalized_anchor: Point | None = None
    is_precise: bool = True
    is_exact: bool = False
    terminal: str = ""

    def __complex__(self) -> complex:
        return complex(self.x, self.y)


class Segment(Struct):
    points: list[Point] | str = []
    """Objects, or in base64 a float16 x, y and pressure for each point."""
    path: str | None = None
    """In base64, the first point as float32 and then the step to each next one as float16."""
    dim: Literal[2, 3] = 3


class Props(Struct, rename="camel"):
    color: str = "black"
    size: str = "m"
    scale: float = 1
    segments: list[Segment] = []
    scale_x: float = 1
    scale_y: float = 1
    is_closed: bool = False
    is_pen: bool = False
    geo: str = "rectangle"
    w: float = 0
    h: float = 0
    grow_y: float = 0
    points: dict[str, Point] | list[Point] = []
    handles: dict[str, Point] = {}
    spline: str = "line"
    start: Point = msgspec.field(default_factory=Point)
    end: Point = msgspec.field(default_factory=Point)
    bend: float = 0
    kind: str = "arc"
    arrowhead_start: str = "none"
    arrowhead_end: str = "arrow"


class Record(Struct, rename="camel"):
    id: str
    type_name: str
    type: Any = ""
    parent_id: str = ""
    index: str = ""
    x: float = 0
    y: float = 0
    rotation: float = 0
    """Clockwise, in radians, about the shape's own origin."""
    opacity: float = 1
    from_id: str = ""
    to_id: str = ""
    props: msgspec.Raw = msgspec.Raw(b"{}")


class Document(Struct):
    records: list[Record] | None = None
    store: dict[str, Record] | None = None
    """Where a snapshot keeps the records."""
    document: Document | None = None


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    document = parse_json(file, Document, "a tldraw file")
    store = (document.document or document).store
    records = document.records if store is None else list(store.values())
    if records is None and document.document:
        raise InputError("the file is of tldraw 1; open it in today's tldraw and save it again")
    if records is None:
        raise InputError("the JSON has no records; expected a tldraw file")
    check_elements(len(records))
    board = Board(records)
    sketches, others, dots = [], set[str](), False
    for page in board.pages:
        shapes = list(board.place(page))
        rest = {NOT_INK[shape.type] for shape in shapes if shape.type in NOT_INK}
        with np.errstate(all="ignore"):
            strokes = [each for shape in shapes if shape.type in INK for each in board.draw(shape)]
        if is_drawing(strokes, rest):
            sketches.append(as_sketch(strokes, key=page))
        else:
            others, dots = others | rest, dots or bool(strokes)
    if not sketches:
        raise no_drawing(others, dots)
    yield StrokeSeq.concat(sketches)


class Board:
    def __init__(self, records: list[Record]) -> None:
        by_id = {record.id: record for record in records}
        ordered = sorted(by_id.values(), key=lambda record: record.index)
        self.shapes = {each.id: each for each in ordered if each.type_name == "shape"}
        for each in ordered:
            if each.id.startswith("shape:") and each.id not in self.shapes:
                raise InputError(
                    f"{each.id!r} has the typeName {each.type_name!r}; expected 'shape'"
                )
        self.children: dict[str, list[Record]] = defaultdict(list)
        for shape in self.shapes.values():
            if not isinstance(shape.type, str):
                raise InputError(f"the shape {shape.id!r} has no type; expected a name")
            self.children[shape.parent_id].append(shape)
        pages = [each.id for each in ordered if each.type_name == "page"]
        self.pages = list(dict.fromkeys(pages + [p for p in self.children if p not in by_id]))
        self.bindings: dict[tuple[str, str], Point] = {}
        for binding in ordered:
            if binding.type_name == "binding" and binding.type == "arrow":
                end = _props(binding, Point)
                end.bound_shape_id = binding.to_id
                self.bindings[binding.from_id, end.terminal] = end
        self.frames: dict[str, Affine] = {}

    def place(self, parent: str, depth: int = 0) -> Iterator[Record]:
        """The visible shapes within a page or a shape, back to front. Notes the frame of each."""
        check_elements(0, depth)
        outer = self.frames.get(parent, Affine())
        for shape in self.children.get(parent, ()):
            if shape.opacity > 0:
                own = Affine(origin=complex(shape.x, shape.y)) @ Affine.turn(shape.rotation)
                self.frames[shape.id] = outer @ own
                yield shape
                yield from self.place(shape.id, depth + 1)

    def draw(self, shape: Record) -> list[Stroke]:
        props, frame, pressure = _props(shape, Props), self.frames[shape.id], None
        width = WIDTHS.get(props.size, WIDTHS["m"]) * props.scale
        if shape.type == "arrow":
            lines, frame = self._arrow(shape, props, width), Affine()
        elif shape.type == "geo":
            lines = geo_lines(props.geo, props.w, props.h + props.grow_y)
        elif shape.type == "line":
            lines = _line(props)
        else:
            rows = np.concatenate([np.empty((0, 3)), *map(_decode, props.segments)])
            rows = np.concatenate([rows, rows[:1]]) if props.is_closed else rows
            lines = [curves.as_line(rows[:, :2] * (props.scale_x, props.scale_y))]
            pressure = rows[:, 2].clip(0, 1) if props.is_pen else None
        colour = parse_colour(CSS_NAMES.get(props.color) or props.color.replace("-", "")) or BLACK
        return [Stroke(frame(line), colour, width, pressure) for line in lines if len(line)]

    def _arrow(self, shape: Record, props: Props, width: float) -> list[Line]:
        """In the page's coordinates. A bound end stops at the box of the shape that it aims at."""
        ends, boxes = [], []
        for terminal, free in (("start", props.start), ("end", props.end)):
            end = self.bindings.get((shape.id, terminal), free)
            target = end.bound_shape_id or ""
            size = _props(self.shapes[target], Size) if target in self.frames else Size()
            if size.w > 0 and size.h > 0:
                anchor = end.normalized_anchor if end.is_precise else None
                share = complex(anchor) if anchor else 0.5 + 0.5j
                ends.append(self.frames[target](Affine(size.w, size.h * 1j)(share)))
                boxes += [] if end.is_exact else [(self.frames[target], size)]
            else:
                ends.append(self.frames[shape.id](complex(free)))
        curves.check_finite([*ends, props.bend])
        shaft = _shaft(ends[0], ends[1], props)
        if boxes:
            places = np.linspace(0, len(shaft) - 1, 101)
            dense = np.interp(places, np.arange(len(shaft)), shaft)
            for frame, size in boxes:
                x, y = curves.as_pairs((dense - frame.origin) / frame.x).T
                dense = dense[(x < 0) | (x > size.w) | (y < 0) | (y > size.h)]
            shaft = dense if len(dense) > 1 else shaft
        heads = [(props.arrowhead_start, shaft[::-1]), (props.arrowhead_end, shaft)]
        barb = max(4 * width, 12)
        return [shaft, *(curves.arrowhead(line, barb) for head, line in heads if head != "none")]


class Size(Struct):
    w: float = 0
    h: float = 0


def _props[T](record: Record, schema: type[T]) -> T:
    try:
        return msgspec.json.decode(record.props, type=schema)
    except msgspec.DecodeError as error:
        raise InputError(f"the props of {record.id!r} are not as tldraw writes: {error}") from None


def _decode(segment: Segment) -> NDArray[np.float64]:
    """[points, 3]: x, y and pressure."""
    packed = segment.points if segment.path is None else segment.path
    if isinstance(packed, list):
        return np.array([(point.x, point.y, point.z) for point in packed], float).reshape(-1, 3)
    check_points(len(packed) // 8)
    first = 0 if segment.path is None else 4 * segment.dim
    try:
        data = base64.b64decode(packed, validate=True)
        values = np.frombuffer(data[:first], "<f4"), np.frombuffer(data[first:], "<f2")
        rows = np.concatenate(values, dtype=float).reshape(-1, segment.dim)
    except ValueError:
        raise InputError("a segment's packed points are damaged; expected base64 floats") from None
    rows = rows.cumsum(axis=0) if first else rows
    return np.pad(rows, [(0, 0), (0, 3 - segment.dim)], constant_values=np.nan)


def _line(props: Props) -> list[Line]:
    points = props.points or props.handles
    listed = points.values() if isinstance(points, dict) else points
    line = np.array([*map(complex, sorted(listed, key=lambda point: point.index))], complex)
    return curves.flatten([curves.spline(line)]) if props.spline == "cubic" and points else [line]


def _shaft(start: complex, end: complex, props: Props) -> Line:
    """An elbow, or the arc whose middle is `bend` to the right of the straight way."""
    step = end - start
    if props.kind == "elbow":
        half = step.real / 2 if abs(step.real) > abs(step.imag) else step.imag * 0.5j
        return np.array([start, start + half, end - half, end])
    if abs(props.bend) < 1 or abs(step) < 1e-6:
        return np.array([start, end])
    sweep = -4 * math.atan(2 * props.bend / abs(step))
    if abs(turn := cmath.rect(1, sweep) - 1) < 1e-9:
        return np.array([start, end])
    spoke = step / turn
    arc = curves.arc(Affine(spoke, spoke * 1j, start - spoke), 0, sweep)
    return curves.flatten([[start, start, start, *arc]])[0]
