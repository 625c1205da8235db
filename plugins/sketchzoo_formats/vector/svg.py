"""SVG: the walk through a document that finds each visible shape, its place and its paint."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector import css, curves, documents
from sketchzoo_formats.vector.curves import Affine, Curve
from sketchzoo_formats.vector.ink import PICTURE, TEXT, as_sketch
from sketchzoo_formats.vector.marks import DEFAULT_PAGE, Mark, strokes_of
from sketchzoo_formats.vector.svg_geometry import SHAPES, own_transform, shape, view_box, viewport
from sketchzoo_formats.vector.values import BLACK, CLEAR, Colour, parse_colour, parse_length, share

GROUPS = frozenset({"svg", "g", "a", "switch", "use"})
NOT_INK = {"text": TEXT, "flowRoot": TEXT, "foreignObject": TEXT, "image": PICTURE}
FAINTEST = 0.01
"""The opacity at or below which paint is not there."""

# Cairo and matplotlib write text as the outlines of glyphs, and matplotlib's axes as plain paths.
_is_glyph = re.compile(r"glyph-?\d+-\d+|(?:DejaVu|STIX|Cm)[-A-Za-z\d]+-[0-9a-f]+").fullmatch
_is_plot_furniture = re.compile(r"(?:matplotlib\.axis|text|legend)_\d+").fullmatch


class Context(NamedTuple):
    """What an element takes from its ancestors."""

    style: css.Style
    frame: Affine
    page: complex
    """The width and height that percentages are of."""
    opacity: float = 1.0
    depth: int = 0


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    root = documents.parse_xml(file, "an SVG drawing")
    if root.tag != "svg":
        raise InputError(f"the document is <{root.tag[:40]}>; expected <svg>")
    corner, size = view_box(root) or (0j, _size(root))
    page = (corner, corner + size) if size else None
    scene = Scene(root)
    with np.errstate(all="ignore"):
        scene.visit(root, Context({}, Affine(), size or DEFAULT_PAGE))
        marks = scene.marks()
        if _is_ours(root):
            strokes = [stroke for mark in marks for stroke in mark.strokes()]
        else:
            strokes = strokes_of(marks, page, scene.paper())
    yield as_sketch(strokes, scene.others, canvas=(size.real, size.imag) if size else None)


def _is_ours(root: Element) -> bool:
    """Whether sketchzoo wrote the document, so that each path is exactly one stroke."""
    return (
        root.get("style") in ("background:white", "background:black")
        and [each.tag for each in root] == ["g"]
        and root[0].keys() == ["fill", "stroke-linecap", "stroke-linejoin"]
        and all(each.keys() == ["d", "stroke", "stroke-width"] for each in root[0])
    )


def _size(root: Element) -> complex:
    width, height = parse_length(root.get("width")), parse_length(root.get("height"))
    curves.check_finite([width, height])
    return complex(width, height) if width > 0 and height > 0 else 0j


class Scene:
    """The shapes of a document, in the order in which they are painted."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.cascade = css.Cascade(root)
        self.by_id = {each.get("id"): each for each in reversed(list(root.iter()))}
        self.is_plot = "figure_1" in self.by_id
        self.others: set[str] = set()
        self.painted: list[tuple[Mark, list[Curve], Affine]] = []
        self.shapes: dict[tuple[Element, complex], list[Curve]] = {}
        self.points = 0
        documents.check_elements(self._expanded(root, {}, 0))

    def _expanded(self, element: Element, counts: dict[Element, int | None], depth: int) -> int:
        """How many elements this one stands for, counted without making the copies."""
        if element not in counts:
            documents.check_elements(0, depth)
            counts[element], total = None, 1
            for child in self._target(element) if element.tag == "use" else element:
                total += self._expanded(child, counts, depth + 1)
            counts[element] = total
        if (count := counts[element]) is None:
            raise InputError(f"the element {element.get('id')!r} uses itself; remove that <use>")
        return count

    def _target(self, element: Element) -> list[Element]:
        """The element of this document that a link names, if there is one."""
        link = next((v for name, v in element.items() if name.rpartition(":")[2] == "href"), "")
        target = self.by_id.get(link.strip()[1:]) if link.strip().startswith("#") else None
        return [] if target is None else [target]

    def marks(self) -> list[Mark]:
        if self.painted:
            pieces = [(piece, frame) for _, outline, frame in self.painted for piece in outline]
            lines = iter(curves.flatten(*zip(*pieces, strict=True)))
            for mark, outline, _ in self.painted:
                mark.lines = list(islice(lines, len(outline)))
        return [mark for mark, _, _ in self.painted]

    def paper(self) -> Colour | None:
        style = self.cascade[self.root]
        colour = parse_colour(style.get("background-color") or style.get("background", "none"))
        return colour if colour and colour.alpha > 0.5 else None

    def visit(self, element: Element, outer: Context, use: Element | None = None) -> None:
        tag = element.tag
        if not (tag in SHAPES or tag in GROUPS or tag in NOT_INK) and (
            tag != "symbol" or use is None
        ):
            return
        documents.check_elements(0, outer.depth)
        own = self.cascade[element]
        opacity = outer.opacity * share(own.get("opacity"))
        if own.get("display", "").lower() == "none" or opacity <= FAINTEST:
            return
        name = element.get("id", "")
        if tag in NOT_INK or (name and (_is_glyph(name) or self._is_furniture(name))):
            self.others.add(NOT_INK.get(tag, TEXT))
            return
        outline = self._shape(element, outer.page) if tag in SHAPES else []
        frame, page = outer.frame, outer.page
        if "transform" in own:
            frame @= own_transform(own, page, outline)
        if tag in ("use", "svg", "symbol") and element is not self.root:
            placement, page = viewport(element, page, use)
            frame @= placement
        context = Context(_inherit(outer.style, own), frame, page, opacity, outer.depth + 1)
        if tag in SHAPES:
            self._paint(outline, context, own.get("vector-effect") == "non-scaling-stroke")
        elif tag == "use":
            for target in self._target(element):
                self.visit(target, context, element)
        else:
            for child in _chosen(element) if tag == "switch" else element:
                self.visit(child, context)

    def _is_furniture(self, name: str) -> bool:
        if not self.is_plot:
            return False
        if name.startswith("patch_"):  # the frame of the axes is patches with square ends
            caps = [self.cascade[path].get("stroke-linecap") for path in self.by_id[name]]
            return caps == ["square"]
        return bool(_is_plot_furniture(name))

    def _shape(self, element: Element, page: complex) -> list[Curve]:
        if (outline := self.shapes.get((element, page))) is None:
            outline = self.shapes[element, page] = shape(element, page)
        self.points += sum(map(len, outline)) // 3
        documents.check_points(self.points)
        return outline

    def _paint(self, outline: list[Curve], context: Context, fixed_width: bool) -> None:
        style = context.style
        if not outline or style.get("visibility", "").lower() in ("hidden", "collapse"):
            return
        diagonal = abs(context.page) / math.sqrt(2)
        width = parse_length(style.get("stroke-width"), diagonal, default=1)
        stroke = self._colour(context, "stroke", "none") if width > 0 else None
        fill = self._colour(context, "fill", "black")
        if fill and all(len(piece) == 6 and piece[3] == piece[5] for piece in outline):
            fill = None  # a straight segment has no inside
        if (stroke or fill) and (scale := context.frame.scale):
            width *= 1 if fixed_width else scale
            mark = Mark([], stroke, width, fill, style.get("fill-rule") == "evenodd")
            self.painted.append((mark, outline, context.frame))

    def _colour(self, context: Context, name: str, default: str) -> Colour | None:
        paint = context.style.get(name, default)
        if paint.lower() == "currentcolor":
            paint = context.style.get("color", "black")
        colour = self._server(paint) if paint.startswith("url(") else parse_colour(paint) or BLACK
        alpha = colour.alpha * context.opacity * share(context.style.get(f"{name}-opacity"))
        return Colour(colour.rgb, alpha) if alpha > FAINTEST else None

    def _server(self, paint: str) -> Colour:
        """One colour for a gradient: its darkest stop. A pattern is not ink."""
        link, _, fallback = paint[4:].partition(")")
        server = self.by_id.get(link.strip("\"' #"))
        if server is None:
            return parse_colour(fallback) or BLACK
        if server.tag == "pattern":
            if any(
                each.tag == "image" for child in server for each in (child, *self._target(child))
            ):
                self.others.add(PICTURE)
            return CLEAR
        stops = islice((stop for each in (server, *self._target(server)) for stop in each), 64)
        colours = [
            parse_colour(self.cascade[stop].get("stop-color", "")) or BLACK for stop in stops
        ]
        return min(colours, key=lambda colour: sum(colour.rgb), default=BLACK)


def _inherit(outer: css.Style, own: css.Style) -> css.Style:
    if not own:
        return outer
    style = outer | {name: value for name, value in own.items() if name.startswith("--")}
    for name, value in own.items():
        if name not in css.INHERITED:
            continue
        if value.startswith("var("):
            variable, _, fallback = value[4:-1].partition(",")
            # A variable of the page that the drawing was cut from most likely held the ink colour.
            value = style.get(variable.strip()) or fallback.strip() or "currentColor"
        if name in ("fill", "stroke", "color"):
            special = value.startswith("url(") or value.lower() == "currentcolor"
            if not (special and name != "color") and parse_colour(value) is None:
                continue
        if value != "inherit":
            style[name] = value
    return style


def _chosen(switch: Element) -> list[Element]:
    """The first child that needs no extension, which is how Illustrator hides its private data."""
    usable = (child for child in switch if child.tag in SHAPES | GROUPS | {"text", "image"})
    return list(islice((child for child in usable if "requiredExtensions" not in child.attrib), 1))
