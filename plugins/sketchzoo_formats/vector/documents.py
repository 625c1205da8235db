"""XML, JSON and lists of numbers, parsed within the limits."""

import json
import re
from typing import BinaryIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec
import numpy as np

from sketchzoo import InputError
from sketchzoo.sketch.limits import (
    MAX_DOCUMENT_BYTES,
    MAX_NESTING,
    MAX_POINTS_PER_SKETCH,
    read_document,
)

MAX_ELEMENTS = 500_000
"""Of one document, with every use of a shared element counted."""
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

_find_numbers = re.compile(NUMBER).findall
_find_stray = re.compile(r"[^-+0-9.eE,\s]\w{0,15}").search


def parse_json[T](file: BinaryIO, schema: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(_text(file), type=schema)
    except msgspec.ValidationError as error:
        raise InputError(f"the JSON is not laid out as {what}: {error}") from None
    except msgspec.DecodeError as error:
        raise InputError(f"{error}; expected {what}") from None
    except RecursionError:
        raise too_deep() from None


def parse_xml(file: BinaryIO, what: str) -> Element:
    """The tree, with prefixes taken off the tags: a pasted fragment often fails to declare them."""
    text, builder, parser = _text(file), TreeBuilder(), expat.ParserCreate()
    ampersands, depth, count = text.count("&"), 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        check_elements(count, depth)
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def entity(name: str, _is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise InputError(f"the XML entity {name!r} names another file; put its text in place")
        if re.search(r"&\w", value) or len(value) * ampersands > MAX_DOCUMENT_BYTES:
            raise InputError(f"the XML entity {name!r} nests or expands too far; put it in place")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"the XML is damaged or cut short ({error}); expected {what}") from None
    return builder.close()


def _text(file: BinaryIO) -> str:
    # Geometry is ASCII, so a stray byte in a title or a comment need not stop anything.
    data = read_document(file)
    text = data.decode(json.detect_encoding(data), "replace")
    if not text or text.isspace():
        raise InputError("the file is empty; expected a drawing")
    return text.lstrip() if text.lstrip().startswith("<?xml") else text


def numbers(text: str) -> list[float]:
    """The numbers of a list such as `1,2 3-4.5.6`."""
    if stray := _find_stray(text):
        raise not_a_number(stray[0])
    return [*map(float, _find_numbers(text))]


def not_a_number(text: str) -> InputError:
    return InputError(f"got {text[:20]!r} among the coordinates; expected finite numbers")


def too_deep() -> InputError:
    return InputError(f"the document nests over {MAX_NESTING} deep, the limit; ungroup it")


def check_elements(count: int, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise too_deep()
    if count > MAX_ELEMENTS:
        raise InputError(f"the drawing has over {MAX_ELEMENTS:,} elements, the limit; split it")


def check_points(count: float) -> None:
    if count > MAX_POINTS_PER_SKETCH:
        raise InputError(
            f"the drawing has over {MAX_POINTS_PER_SKETCH:,} points, the limit; simplify it"
        )


def check_listed_points(text: str) -> None:
    """Refuse a text of too many x, y pairs without parsing them."""
    if len(text) > 4 * MAX_POINTS_PER_SKETCH:
        codes = np.frombuffer(text.encode(), np.uint8)
        numeric = (codes >= ord(".")) & (codes <= ord("9"))
        check_points(int(np.count_nonzero(numeric[1:] > numeric[:-1])) // 2)
