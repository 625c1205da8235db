"""A box plot of fractions, with a row for each series."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sketchzoo.errors import InputError
from sketchzoo.files import PathLike, replacing
from sketchzoo.sketch.fonts import font

LEFT, RIGHT, TOP, ROW, BOX, TEXT = 130, 760, 64, 44, 11, 15
STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
MOST_TICKS = 10
INK, FILL, GRID = "#1e64be", "#cfe0f5", "#e4e4e4"
FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}


def picture_format(path: PathLike) -> str:
    if (suffix := Path(path).suffix.lower()) not in FORMATS:
        raise InputError(f"expected a name that ends in one of {', '.join(FORMATS)}", str(path))
    return FORMATS[suffix]


def save_boxplot(
    series: Mapping[str, Sequence[float]], reference: float, title: str, path: PathLike
) -> None:
    """A box spans the quartiles, its whiskers all the values. A line marks the `reference`."""
    every = np.concatenate([[reference], *series.values()])
    step = next((each for each in STEPS if np.ptp(every) < each * (MOST_TICKS - 2)), STEPS[-1])
    ticks = np.arange(np.ceil(every.min() / step) - 1, np.floor(every.max() / step) + 2) * step
    bottom = TOP + ROW * len(series)
    picture = Image.new("RGB", (RIGHT + 40, bottom + 36), "white")
    pencil, letters = ImageDraw.Draw(picture), font(TEXT)

    def across(value: float) -> float:
        return float(np.interp(value, ticks[[0, -1]], (LEFT, RIGHT)))

    pencil.text((LEFT, 14), " ".join(title.split()), "black", letters)
    for tick in ticks:
        pencil.line((across(tick), TOP, across(tick), bottom), GRID)
        pencil.text((across(tick), bottom + 8), f"{100 * tick:g}%", "black", letters, anchor="mt")
    pencil.line((across(reference), TOP, across(reference), bottom), "gray")
    pencil.text((across(reference), TOP - 4), "unchanged", "gray", letters, anchor="mb")
    for row, (name, values) in enumerate(series.items()):
        y = TOP + ROW * (row + 0.5)
        least, low, median, high, most = map(across, np.quantile(values, np.linspace(0, 1, 5)))
        pencil.text((LEFT - 12, y), name, "black", letters, anchor="rm")
        pencil.line((least, y, most, y), INK)
        pencil.rectangle((low, y - BOX, high, y + BOX), FILL, INK)
        for x, reach in ((least, BOX / 2), (median, BOX), (most, BOX / 2)):
            pencil.line((x, y - reach, x, y + reach), INK, width=2)
    with replacing(Path(path).expanduser()) as draft:
        picture.save(draft, picture_format(path))
