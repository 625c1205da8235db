"""From painted shapes to pen strokes: what is paper, what is ink, and what is one stroke."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sketchzoo_formats.vector.curves import Line, area, box, extent, length
from sketchzoo_formats.vector.ink import Stroke
from sketchzoo_formats.vector.values import WHITE, Colour

Box = tuple[complex, complex]

DEFAULT_PAGE = 300 + 150j
"""What 100% by 100% comes to in a document that states no size."""
DOT = 0.05
"""The largest filled spot that is a dot, as a share of the drawing's size."""
MAX_SHEETS = 8
"""How many backgrounds may lie on top of each other."""
TOUCHING = 1e-4
"""The widest gap between two pieces of one stroke, as a share of the drawing's size."""


@dataclass
class Mark:
    """One shape as it is painted. It has a stroke colour, a fill colour or both."""

    lines: list[Line]
    stroke: Colour | None
    width: float
    fill: Colour | None
    even_odd: bool = False

    @cached_property
    def points(self) -> Line:
        return np.concatenate(self.lines)

    @cached_property
    def box(self) -> Box:
        return box(self.points)

    @property
    def rings(self) -> list[Line]:
        """The lines, closed as filling closes them."""
        return [line if line[0] == line[-1] else np.append(line, line[0]) for line in self.lines]

    def strokes(self) -> list[Stroke]:
        """The lines as they are stroked. One that stays where it starts is a dot."""
        lines = [line[:1] if len(line) == 2 and line[0] == line[1] else line for line in self.lines]
        return [Stroke(line, self.stroke, self.width) for line in lines]


def strokes_of(marks: list[Mark], page: Box | None, paper: Colour | None) -> list[Stroke]:
    """The ink of marks that are painted in this order, on paper of this colour if it has one."""
    marks, paper = _lift_off_paper(_on_page(marks, page), page, paper)
    if not marks:
        return []
    size = extent(np.concatenate([line for mark in marks for line in mark.lines]))
    if len(marks) == 1 and page and marks[0].fill and _is_spot(marks[0]):
        size = max(size, extent(np.array(page)) / 2)
    blank = paper or WHITE
    if any(blank.resembles(mark.stroke) or blank.resembles(mark.fill) for mark in marks):
        from sketchzoo_formats.vector.erasing import erase, split_erasers

        marks, erasers = split_erasers(marks, paper)
        drawn = erase(_draw(marks, size), erasers)
    else:
        drawn = _draw(marks, size)
    return _joined([stroke for group in drawn for stroke in group], TOUCHING * size)


def _on_page(marks: list[Mark], page: Box | None) -> list[Mark]:
    """Without the scraps that lie beside the page, unless the page is empty."""
    if page is None or not marks:
        return marks
    points = np.concatenate([line for mark in marks for line in mark.lines])
    if _contains(page, box(points)):
        return marks
    shown = []
    for mark in marks:
        (low, high), reach = mark.box, mark.width * (1 + 1j) if mark.stroke else 0
        if _before(low - reach, page[1]) and _before(page[0], high + reach):
            shown.append(mark)
    return shown or marks


def _lift_off_paper(
    marks: list[Mark], page: Box | None, paper: Colour | None
) -> tuple[list[Mark], Colour | None]:
    """Take away the filled rectangles that the drawing lies on, and say what colour they leave."""
    for index, mark in enumerate(marks[:MAX_SHEETS]):
        low, high = mark.box if mark.fill else (0j, 0j)
        sheet = (high - low).real * (high - low).imag
        if not mark.fill or len(mark.lines) > 1 or abs(area(mark.points)) <= 0.95 * sheet:
            return marks[index:], paper
        bordered = mark.stroke is not None and not mark.fill.resembles(mark.stroke)
        slack = (page[1] - page[0]) * (0.003 if bordered else 0.02) if page else 0
        fills_page = page and _contains(mark.box, (page[0] + slack, page[1] - slack))
        if not fills_page and (page or mark.box != (0, DEFAULT_PAGE)):
            above = marks[index + 1 :]
            under_all = all(each.stroke and _contains(mark.box, each.box) for each in above)
            if bordered or not above or not under_all:
                return marks[index:], paper
        paper = mark.fill if mark.fill.alpha > 0.5 else paper
    return marks[MAX_SHEETS:], paper


def _before(a: complex, b: complex) -> bool:
    return a.real <= b.real and a.imag <= b.imag


def _contains(outer: Box, inner: Box) -> bool:
    return _before(outer[0], inner[0]) and _before(inner[1], outer[1])


def _draw(marks: Sequence[Mark], size: float) -> list[list[Stroke]]:
    """The strokes of each mark."""
    drawn: list[list[Stroke]] = [[] for _ in marks]
    filled: dict[int, Mark] = {}
    for index, mark in enumerate(marks):
        if index - 1 in filled and _edges(mark, filled[index - 1]):
            filled[index - 1] = replace(filled[index - 1], stroke=mark.stroke, width=mark.width)
        elif mark.stroke and not _is_solid(mark):
            drawn[index] = mark.strokes()
        elif _is_spot(mark) and (across := extent(mark.points)) <= DOT * size:
            across += mark.width if mark.stroke else 0
            drawn[index] = [Stroke(np.array([sum(mark.box) / 2]), mark.fill, across)]
        elif mark.fill:
            filled[index] = mark
    if filled:
        from sketchzoo_formats.vector.fills import strokes_of_fills

        lines = [stroke for group in drawn for stroke in group]
        # A shape that is painted again on top of itself counts once.
        last = {(mark.fill, mark.box, len(mark.points)): index for index, mark in filled.items()}
        order = sorted(last.values())
        found = strokes_of_fills([filled[index] for index in order], lines, size)
        for index, strokes in zip(order, found, strict=True):
            drawn[index] = strokes
    return drawn


def _is_solid(mark: Mark) -> bool:
    """Whether a stroked mark is one closed patch of colour, rather than a line with a fill."""
    if not mark.fill or not mark.fill.resembles(mark.stroke):
        return False
    longest = max(mark.lines, key=length)
    return len(longest) > 3 and abs(longest[0] - longest[-1]) <= 0.01 * extent(longest)


def _is_spot(mark: Mark) -> bool:
    """Whether the mark is about as compact as a square."""
    return len(mark.lines) == 1 and 0 < length(mark.rings[0]) ** 2 < 17 * abs(area(mark.points))


def _edges(mark: Mark, filled: Mark) -> bool:
    """Whether a mark is the other one's own edge, which some programs write separately."""
    if mark.fill or filled.stroke or not mark.stroke or not mark.stroke.resembles(filled.fill):
        return False
    return np.abs(np.subtract(mark.box, filled.box)).max() <= 0.005 * extent(filled.points)


def _joined(strokes: list[Stroke], gap: float) -> list[Stroke]:
    """Make one stroke of a run of pieces that each start where the last one ended.

    Two that meet are taken for two strokes, unless the pen's width changes between them.
    """
    runs: list[list[Stroke]] = []
    for stroke in strokes:
        last = runs[-1][-1] if runs else None
        if last and last.colour and stroke.colour and last.colour.rgb == stroke.colour.rgb:
            if stroke.line[0] == last.line[0] and np.array_equal(stroke.line, last.line):
                continue
            if abs(stroke.line[0] - last.line[-1]) <= gap:
                runs[-1].append(stroke)
                continue
        runs.append([stroke])
    whole = []
    for run in runs:
        if len(run) > 2 or abs(run[0].width - run[-1].width) > 0:
            line = np.concatenate([run[0].line, *(piece.line[1:] for piece in run[1:])])
            run = [Stroke(line, run[0].colour, sum(piece.width for piece in run) / len(run))]
        whole += run
    return whole
