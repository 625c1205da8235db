"""The geometry of single SVG elements: shapes, viewports and transforms."""

from xml.etree.ElementTree import Element

import numpy as np

from sketchzoo import InputError
from sketchzoo_formats.vector import curves
from sketchzoo_formats.vector.css import Style
from sketchzoo_formats.vector.curves import Affine, Curve
from sketchzoo_formats.vector.documents import check_listed_points, numbers
from sketchzoo_formats.vector.path_data import parse_path
from sketchzoo_formats.vector.values import parse_length, parse_transform

SHAPES = frozenset({"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"})
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


def shape(element: Element, page: complex) -> list[Curve]:
    """The outline of one of the `SHAPES`, in its own coordinates."""
    if element.tag == "path":
        return parse_path(element.get("d", ""))
    if element.tag == "line":
        ends = _pair(element, "x1", "y1", page), _pair(element, "x2", "y2", page)
        return [[end for end in ends for _ in range(3)]]
    if element.tag in ("polyline", "polygon"):
        check_listed_points(text := element.get("points", ""))
        if len(values := numbers(text)) % 2:
            raise InputError(f"a {element.tag} has {len(values)} numbers; expected x, y pairs")
        line = curves.as_line(values + values[:2] if element.tag == "polygon" else values)
        return [curves.straight(line)] if values else []
    if element.tag == "circle":
        rx = ry = parse_length(element.get("r"), abs(page) / 2**0.5)
    else:
        rx = parse_length(element.get("rx", element.get("ry")), page.real)
        ry = parse_length(element.get("ry"), page.imag, default=rx)
    if element.tag != "rect":
        return [curves.ellipse(_pair(element, "cx", "cy", page), rx, ry)] if min(rx, ry) > 0 else []
    size = _pair(element, "width", "height", page)
    if min(size.real, size.imag) <= 0:
        return []
    return [curves.rectangle(_pair(element, "x", "y", page), size.real, size.imag, rx, ry)]


def _pair(element: Element, x: str, y: str, page: complex, default: complex = 0) -> complex:
    return complex(
        parse_length(element.get(x), page.real, default.real),
        parse_length(element.get(y), page.imag, default.imag),
    )


def view_box(element: Element) -> tuple[complex, complex] | None:
    """Its corner and its size."""
    text = element.get("viewBox") or element.get("viewbox") or ""
    values = [parse_length(part) for part in text.replace(",", " ").split()]
    if len(values) != 4 or min(values[2:]) <= 0:
        return None
    curves.check_finite(values)
    return complex(*values[:2]), complex(*values[2:])


def viewport(element: Element, page: complex, use: Element | None) -> tuple[Affine, complex]:
    """Where a `use`, a `symbol` or an inner `svg` puts its content, and the page of that."""
    corner = _pair(element, "x", "y", page)
    if element.tag == "use":
        return Affine(origin=corner), page
    size = _pair(element, "width", "height", page, default=page)
    if use is not None:
        size = _pair(use, "width", "height", page, default=size)
    curves.check_finite(size)
    if (view := view_box(element)) is None:
        return Affine(origin=corner), size
    low, inner = view
    x, y = size.real / inner.real, size.imag / inner.imag
    fit = element.get("preserveAspectRatio", "")
    if "none" not in fit:
        x = y = max(x, y) if "slice" in fit else min(x, y)
        corner += (size.real - inner.real * x) * (
            0 if "xMin" in fit else 1 if "xMax" in fit else 0.5
        )
        corner += (size.imag - inner.imag * y) * (
            0 if "YMin" in fit else 1j if "YMax" in fit else 0.5j
        )
    return Affine(x, y * 1j, corner) @ Affine(origin=-low), inner


def own_transform(style: Style, page: complex, outline: list[Curve]) -> Affine:
    """An element's transform, about its `transform-origin`."""
    transform = parse_transform(style["transform"])
    if not (words := style.get("transform-origin", "").lower().split()[:2]):
        return transform
    x, y = [*words, "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    corner = 0j
    if outline and style.get("transform-box") == "fill-box":
        corner, high = curves.box(np.concatenate(curves.flatten(outline)))
        page = high - corner
    origin = corner + complex(
        parse_length(_SIDES.get(x, x), page.real), parse_length(_SIDES.get(y, y), page.imag)
    )
    return Affine(origin=origin) @ transform @ Affine(origin=-origin)
