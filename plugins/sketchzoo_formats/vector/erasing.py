"""Paint of the paper's colour: ink where it shows, and otherwise a halo or an eraser."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sketchzoo_formats.vector.curves import area, extent, length
from sketchzoo_formats.vector.ink import Stroke
from sketchzoo_formats.vector.marks import Mark
from sketchzoo_formats.vector.masks import Grid
from sketchzoo_formats.vector.values import WHITE, Colour

SIDE = 768
LINE, PATCH = 1, 2


def split_erasers(marks: list[Mark], paper: Colour | None) -> tuple[list[Mark], dict[int, Mark]]:
    """The ink of each mark, and the paint that only hides what came before, by its mark's index."""
    blank = paper or WHITE
    inks = [_only(mark, blank, same=False) for mark in marks]
    dark = [mark for mark in inks if mark.stroke or mark.fill]
    pale = [mark for mark, ink in zip(marks, inks, strict=True) if not (ink.stroke or ink.fill)]
    pens = [mark.width for mark in dark if mark.stroke]
    pen = 1.25 * float(np.median(pens)) if pens else np.inf
    # With no paper, mostly white lines are a drawing for a dark page, and the rest are accents.
    drawn = [mark for mark in pale if (mark.width <= pen if mark.stroke else _is_thin(mark))]
    if not dark or (paper is None and _length(drawn) > 2 * _length(dark)):
        return marks, {}

    grid = Grid(np.concatenate([mark.points for mark in marks]), SIDE)
    ground = grid.blank()
    for mark in dark if paper is None else ():
        grid.stroke(ground, mark.lines, mark.width if mark.stroke else 0, LINE)
    erasers = {}
    for index, (mark, ink) in enumerate(zip(marks, inks, strict=True)):
        if not (ink.stroke or ink.fill):
            under = grid.under(ground, mark.lines)
            apart = paper is None and mark.stroke and mark.width <= pen and not under.any()
            if apart or (under == PATCH).mean() > 0.7:
                inks[index] = mark
                continue
        if ink.fill and not _is_thin(ink):
            grid.fill(ground, ink.rings, PATCH)
        # The fill of an open line is more often an oversight than a wish to hide anything.
        cover = _only(mark, blank, same=True)
        if ink.stroke and any(line[0] != line[-1] for line in mark.lines):
            continue
        if any(colour and colour.alpha > 0.9 for colour in (cover.stroke, cover.fill)):
            erasers[index] = cover
    return inks, erasers


def _only(mark: Mark, colour: Colour, same: bool) -> Mark:
    """The mark with only the paint that resembles a colour, or only the paint that does not."""
    stroke, fill = (c if colour.resembles(c) == same else None for c in (mark.stroke, mark.fill))
    return replace(mark, stroke=stroke, fill=fill)


def _length(marks: Sequence[Mark]) -> float:
    return sum(length(line) for mark in marks for line in mark.lines)


def _is_thin(mark: Mark) -> bool:
    return 2 * abs(sum(map(area, mark.rings))) < 0.06 * extent(mark.points) * _length([mark])


def erase(drawn: list[list[Stroke]], erasers: dict[int, Mark]) -> list[list[Stroke]]:
    """Cut out of each mark's strokes whatever a later eraser covers."""
    lines = [stroke.line for strokes in drawn for stroke in strokes]
    if not erasers or not lines:
        return drawn
    grid = Grid(np.concatenate(lines), SIDE)
    latest = np.full(grid.shape, -1, np.int32)
    for index, mark in erasers.items():
        if mark.fill:
            grid.fill(latest, mark.rings, index)
        if mark.stroke:
            grid.stroke(latest, mark.lines, mark.width, index)
    left: list[list[Stroke]] = [[] for _ in drawn]
    for index, strokes in enumerate(drawn):
        for stroke in strokes:
            points, own = grid.follow(stroke.line)
            shown = grid.sample(latest, points) <= index
            if shown.mean() > 0.98:
                left[index].append(stroke)
                continue
            runs = np.flatnonzero(np.diff(shown, prepend=False, append=False)).reshape(-1, 2)
            for start, stop in runs[runs[:, 1] - runs[:, 0] > 3]:
                own[[start, stop - 1]] = True
                left[index].append(stroke._replace(line=points[start:stop][own[start:stop]]))
    return left
