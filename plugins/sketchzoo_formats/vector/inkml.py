"""InkML: the traces of a document are one sketch, labelled by its `truth` or `label` annotation."""

import re
from collections.abc import Iterator
from functools import cache
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector import curves, documents
from sketchzoo_formats.vector.ink import Stroke, as_sketch
from sketchzoo_formats.vector.values import PIXELS, parse_colour, parse_length

MILLISECONDS = {"s": 1000.0, "us": 1e-3}
LENGTHS = PIXELS | {"m": 100 * PIXELS["cm"], "himetric": PIXELS["mm"] / 100}

_value = re.compile(rf"([!'\"]?)\s*+(-?#[0-9A-Fa-f]+|{documents.NUMBER}|[TF*?])")


class Context(NamedTuple):
    """The elements that say how to read a trace."""

    format: Element | None = None
    source: Element | None = None
    brush: Element | None = None


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    root = documents.parse_xml(file, "InkML")
    # Office and EMMA documents wrap the ink in elements of their own.
    if (ink := next(root.iter("ink"), None)) is None:
        raise InputError(f"the document is <{root.tag[:40]}>; expected <ink>")
    documents.check_points(sum((trace.text or "").count(",") for trace in ink.iter("trace")))
    with np.errstate(all="ignore"):
        strokes = list(Document(ink).strokes(ink, Context()))
    notes = {each.get("type"): (each.text or "").strip() for each in ink.findall("annotation")}
    yield as_sketch(strokes, label=notes.get("truth") or notes.get("label") or None)


class Document:
    def __init__(self, ink: Element) -> None:
        self.by_id = {each.get("xml:id") or each.get("id"): each for each in ink.iter()}
        # Views mostly group traces that are drawn anyway. Only those kept aside need following.
        self.aside = {each for block in ink.iter("definitions") for each in block.iter()}
        self.channels = cache(_channels)

    def strokes(
        self, parent: Element | list[Element], context: Context, depth: int = 0
    ) -> Iterator[Stroke]:
        documents.check_elements(0, depth)
        for element in parent:
            if element.tag == "context":
                context = self._within(element, context)
            elif element.tag == "traceFormat":
                context = context._replace(format=element)
            elif element.tag == "traceGroup":
                yield from self.strokes(element, self._within(element, context), depth + 1)
            elif element.tag == "traceView":
                target = self._named(element, "traceDataRef")
                viewed = [target] if target is not None and target in self.aside else []
                self.aside.difference_update(viewed)
                yield from self.strokes([*viewed, *element], context, depth + 1)
            elif element.tag == "trace":
                text = (element.text or "").strip(", \t\r\n")
                if text and element.get("type") != "penUp":
                    yield self._stroke(element, text, self._within(element, context))

    def _named(self, element: Element, attribute: str) -> Element | None:
        name = element.get(attribute)
        return None if name is None else self.by_id.get(name.removeprefix("#"))

    def _within(self, element: Element, context: Context, depth: int = 0) -> Context:
        """The context as an element changes it, by reference or with children of its own."""
        documents.check_elements(0, depth)
        if (base := self._named(element, "contextRef")) is not None:
            context = self._within(base, context, depth + 1)

        def part(tag: str) -> Element | None:
            own = element.find(tag) if element.tag == "context" else None
            return self._named(element, f"{tag}Ref") if own is None else own

        if (source := part("inkSource")) is not None:
            context = context._replace(source=source, format=source.find("traceFormat"))
        parts = {"format": part("traceFormat"), "brush": part("brush")}
        return context._replace(**{name: each for name, each in parts.items() if each is not None})

    def _stroke(self, trace: Element, text: str, context: Context) -> Stroke:
        channels, pixel = self.channels(context.format, context.source)
        if "X" not in channels or "Y" not in channels:
            raise InputError(f"the trace format has channels {[*channels][:8]}; expected X and Y")
        table = _table(text, max(channel.column for channel in channels.values()) + 1)
        values = {name: table[:, column] * scale for name, (column, scale) in channels.items()}
        line = curves.as_line(np.column_stack([values["X"], values["Y"]]))
        if np.isnan(line).any():
            raise InputError("a point of a trace lacks x or y; expected both, then a comma")
        time, pressure = (
            None if name not in values or np.isnan(values[name]).all() else values[name]
            for name in "TF"
        )
        if time is not None:
            time = time + parse_length(trace.get("timeOffset"))
        brush = {} if context.brush is None else {e.get("name"): e for e in context.brush}
        colour = parse_colour(brush["color"].get("value", "")) if "color" in brush else None
        width = np.nan
        if "width" in brush:
            unit = LENGTHS.get(brush["width"].get("units", ""), np.nan)
            width = parse_length(brush["width"].get("value")) * unit * pixel
        return Stroke(line, colour, width, None if pressure is None else pressure.clip(0, 1), time)


class Channel(NamedTuple):
    column: int
    scale: float = 1


def _channels(format: Element | None, source: Element | None) -> tuple[dict[str, Channel], float]:
    """Where x, y, time and force are among a point's values, and how many units make a pixel."""
    if format is None:
        return {"X": Channel(0), "Y": Channel(1)}, np.nan
    density = {
        each.get("channel"): parse_length(each.get("value"))
        / LENGTHS.get(each.get("units", "").removeprefix("1/"), np.nan)
        for each in (() if source is None else source.iter("channelProperty"))
        if each.get("name") == "resolution"
    }
    x, y = density.get("X", np.nan), density.get("Y", np.nan)
    channels = {}
    for column, channel in enumerate(list(format.iter("channel"))[:64]):
        name = channel.get("name", "").upper()
        scale = -1.0 if channel.get("orientation") == "-ve" else 1.0
        if name == "Y" and x > 0 and y > 0:
            scale *= x / y
        elif name == "T":
            scale = MILLISECONDS.get(channel.get("units", ""), 1)
        elif name == "F":
            scale = 1 / (parse_length(channel.get("max")) or 1)
        channels[name] = Channel(column, scale)
    return channels, x if x > 0 else np.nan


def _table(text: str, columns: int) -> NDArray[np.float64]:
    """[points, columns], with NaN for the values that are not given."""
    points = text.split(",")
    try:
        rows = np.loadtxt(points, ndmin=2, comments=None)
    except ValueError:
        return _encoded_table(points, columns)
    curves.check_finite(rows)
    if len(points) == 1 and rows.shape[1] >= max(2 * columns, 6):
        raise InputError("a trace has no commas; expected one after each point")
    missing = max(columns - rows.shape[1], 0)
    return np.pad(rows, [(0, 0), (0, missing)], constant_values=np.nan) if missing else rows


def _encoded_table(points: list[str], columns: int) -> NDArray[np.float64]:
    """Values as they are (`!`), as steps (`'`) or as changes of step (`"`).

    A prefix holds for its channel until the next one, and `*` repeats the number before.
    """
    table = np.full((len(points), columns), np.nan)
    modes, given = ["!"] * columns, [0.0] * columns
    values, steps = [0.0] * columns, [0.0] * columns
    for row, point in enumerate(points):
        point = " ".join(point.split())
        if stray := _value.sub("", point).strip():
            raise documents.not_a_number(point if len(point) < 20 else stray)
        for column, (prefix, word) in enumerate(_value.findall(point)[:columns]):
            mode = modes[column] = prefix or modes[column]
            if word in "TF?":
                continue
            if "#" in word:
                given[column] = float.fromhex(word.replace("#", "")[:64])
            elif word != "*":
                given[column] = float(word)
            if mode == "!":
                steps[column], values[column] = given[column] - values[column], given[column]
            else:
                steps[column] = given[column] + (steps[column] if mode == '"' else 0)
                values[column] += steps[column]
            table[row, column] = values[column]
    return table
