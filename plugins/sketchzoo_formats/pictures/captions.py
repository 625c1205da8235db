"""The words under each cell of a sheet: its label, and the names of its parts in their colours."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sketchzoo.sketch.palette import distinct

Legend = Sequence[Mapping[int, str]] | None
"""For each sketch, the names of its parts by their numbers."""
LETTER_WIDTH, LEADING = 0.6, 1.3


class Caption(NamedTuple):
    x: float
    y: float
    """The middle of the baseline."""
    text: str
    color: tuple[int, ...] = (0, 0, 0)


def captions(
    label: object, names: Mapping[int, str], side: int, font_size: int
) -> Iterator[Caption]:
    """The words of one cell, measured from its bottom-left corner."""
    letter = LETTER_WIDTH * font_size
    room, y = max(int(side / letter), 4), float(font_size)
    if label is not None:
        yield Caption(side / 2, y, _one_line(label, room))
        y += LEADING * font_size
    lines: list[list[tuple[str, list[int]]]] = []
    used = room
    for name, color in zip(names.values(), distinct(np.array([*names], int)).tolist(), strict=True):
        text = _one_line(name, room)
        if (used := used + len(text) + 1) > room:
            lines.append([])
            used = len(text)
        lines[-1].append((text, color))
    for line in lines:
        left = (side - letter * (sum(len(text) + 1 for text, _ in line) - 1)) / 2
        for text, color in line:
            yield Caption(left + letter * len(text) / 2, y, text, tuple(color))
            left += letter * (len(text) + 1)
        y += LEADING * font_size


def _one_line(label: object, most: int) -> str:
    text = str(label)
    text = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in text)
