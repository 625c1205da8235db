"""A picture of which classes a recogniser takes for which."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sketchzoo.datasets import Dataset
from sketchzoo.files import replacing
from sketchzoo.sketch.fonts import font
from sketchzoo.tasks import Recognizer

CELL, TEXT, GAP = 34, 14, 8
MOST_CLASSES, LONGEST_NAME = 40, 28
RIGHT, WRONG = np.array([30, 100, 190]), np.array([215, 60, 40])


def save_confusion(model: Recognizer, examples: Dataset, path: Path) -> None:
    """Rows are true classes and columns are answers. Of many classes, the most confused show."""
    truth = model.label_indices(examples)
    truth, answers = truth[truth >= 0], model.answer(examples[truth >= 0].sketches).argmax(axis=1)
    mistakes = np.concatenate([truth[truth != answers], answers[truth != answers]])
    confused = np.argsort(-np.bincount(mistakes, minlength=len(model.labels)), kind="stable")
    shown = np.sort(confused[:MOST_CLASSES])
    counts = (truth == shown[:, None]).astype(int) @ (answers[:, None] == shown)
    totals = np.bincount(truth, minlength=len(model.labels))[shown]
    picture = _grid([model.labels[index] for index in shown], counts, totals)
    with replacing(path) as draft:
        picture.save(draft, "PNG")


def _grid(labels: list[str], counts: np.ndarray, totals: np.ndarray) -> Image.Image:
    letters = font(TEXT)
    names = [" ".join(label.split())[:LONGEST_NAME] for label in labels]
    margin = int(max(map(letters.getlength, [*names, "answered"]))) + 2 * GAP
    side = margin + CELL * len(names)

    picture = Image.new("RGB", (side + GAP, side + GAP), "white")
    # The columns' names run upwards, so they are written on a strip that is then turned.
    strip = Image.new("RGB", (margin, side - margin), "white")
    pencil, upright = ImageDraw.Draw(picture), ImageDraw.Draw(strip)
    for number, name in enumerate(names):
        middle = CELL * (number + 0.5)
        pencil.text((margin - GAP, margin + middle), name, "black", letters, anchor="rm")
        upright.text((GAP, middle), name, "black", letters, anchor="lm")
    picture.paste(strip.rotate(90, expand=True), (margin, 0))
    pencil.text((margin - GAP, GAP), "answered", "gray", letters, anchor="rt")
    pencil.text((GAP, margin - GAP), "drawn", "gray", letters, anchor="ls")

    for (row, column), count in np.ndenumerate(counts):
        share = (count / max(totals[row], 1)) ** 0.5
        colour = 245 + ((RIGHT if row == column else WRONG) - 245) * share
        x, y = margin + CELL * column, margin + CELL * row
        pencil.rectangle((x, y, x + CELL - 2, y + CELL - 2), tuple(colour.astype(int)))
        if count:
            ink = "white" if share > 0.6 else "black"
            pencil.text((x + CELL / 2, y + CELL / 2), str(count), ink, letters, anchor="mm")
    return picture
