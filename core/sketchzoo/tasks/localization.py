"""Localization: boxes around what a sketch shows, in a photo."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from PIL import Image, ImageDraw

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.hub.model import Model, Observations
from sketchzoo.sketch import Raster
from sketchzoo.sketch.fonts import font
from sketchzoo.sketch.photos import as_raster, read_photo
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.showing import Tabular

MOST_BOXES, SAME_OBJECT, HIT = 20, 0.45, 0.5
SHOWN_SIDE, BOX_COLOUR = 640, (255, 214, 0)


@dataclass(frozen=True, eq=False, repr=False)
class Located(Tabular):
    """A row for each sketch, with its best box first. It is drawn as the photo with its boxes."""

    boxes: list[Floats]
    """[boxes, 4]: left, top, right and bottom, in the pixels of the upright photo."""
    scores: list[Floats]
    photo: Image.Image

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, rows: slice) -> Self:
        return type(self)(self.boxes[rows], self.scores[rows], self.photo)

    def __repr__(self) -> str:
        return f"Located(boxes={[*map(len, self.boxes)]})"

    def rows(self) -> Iterator[dict[str, Any]]:
        for index, (boxes, scores) in enumerate(zip(self.boxes, self.scores, strict=True)):
            yield {"index": index, "boxes": boxes.tolist(), "scores": scores.tolist()}

    def picture_options(self) -> dict[str, Any]:
        return {"size": SHOWN_SIDE} if len(self) > 1 else {}

    def drawables(self) -> Iterator[Raster]:
        scale = SHOWN_SIDE / max(self.photo.size)
        small = self.photo.resize([max(round(side * scale), 1) for side in self.photo.size])
        for boxes, scores in zip(self.boxes, self.scores, strict=True):
            pencil = ImageDraw.Draw(page := small.copy())
            for box, score in zip((boxes * scale).tolist(), scores, strict=True):
                pencil.rectangle(box, outline=BOX_COLOUR, width=3)
                corner, ink = (box[0] + 6, box[1] + 4), {"stroke_width": 2, "stroke_fill": "black"}
                pencil.text(corner, f"{score:.0%}", BOX_COLOUR, font(18), **ink)  # type: ignore[arg-type]
            yield as_raster(page, SHOWN_SIDE)


class Locator(Model):
    validated_on = 256

    def candidates(self, source: Any, photo: Image.Image) -> Iterator[Floats]:
        """For each sketch [boxes, 5]: the edges as shares of the photo's sides, and a score."""
        raise NotImplementedError

    def locate(self, source: Any, photo: Any, threshold: float = 0.3) -> Located:
        """For each sketch, the boxes in `photo` that score at least `threshold`."""
        if not (isinstance(threshold, int | float | np.number) and 0 <= threshold <= 1):
            raise InputError(f"got threshold={threshold!r}; expected a number from 0 to 1")
        image = read_photo(photo)
        found = [distinct(each[each[:, 4] >= threshold]) for each in self.candidates(source, image)]
        sides = np.array(image.size * 2, np.float32)
        return Located([x[:, :4] * sides for x in found], [x[:, 4] for x in found], image)

    def observe(self, examples: Dataset) -> Observations:
        """The scores of each example's boxes, and which of them find an object."""
        if "boxes" not in examples.extras:
            raise InputError(f"the split {examples.split} has no boxes; see docs/locating.md")
        scores, hits = np.full((2, len(examples), MOST_BOXES), np.nan)
        photos, true = examples.extras["photo"], examples.extras["boxes"]
        for photo in dict.fromkeys(photos):
            rows = np.flatnonzero([each == photo for each in photos])
            offered = self.candidates(examples[rows].sketches, read_photo(photo))
            for row, found in zip(rows, map(distinct, offered), strict=True):
                scores[row, : len(found)] = found[:, 4]
                hits[row, : len(found)] = _hits(found, true[row])
        return {"objects": np.array([*map(len, true)]), "scores": scores, "hits": hits}

    def score(self, observations: Observations) -> dict[str, float]:
        objects, scores, hits = (observations[name] for name in ("objects", "scores", "hits"))
        there = objects > 0
        return {
            "AP at IoU 0.5": _average_precision(scores[there], hits[there], objects),
            "AP at IoU 0.5, with absent classes": _average_precision(scores, hits, objects),
        }


def overlaps(first: Floats, second: Floats) -> Floats:
    """[first, second]: the intersection over union of boxes."""
    a, b = first[:, None, :4], second[None, :, :4]
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared, areas = (
        sides.clip(0).prod(axis=2),
        ((x[..., 2:] - x[..., :2]).prod(axis=2) for x in (a, b)),
    )
    return shared / (sum(areas) - shared).clip(1e-12)


def distinct(boxes: Floats) -> Floats:
    """The best boxes, without those that overlap a better one."""
    boxes, kept = boxes[np.argsort(-boxes[:, 4], kind="stable")], [boxes[:0]]
    while len(boxes) and len(kept) <= MOST_BOXES:
        kept.append(boxes[:1])
        boxes = boxes[1:][overlaps(boxes[:1], boxes[1:])[0] < SAME_OBJECT]
    return np.concatenate(kept)


def _hits(found: Floats, true: Floats) -> Floats:
    """Each object is found once, by the best box that overlaps it most."""
    hits = np.zeros(len(found), np.float32)
    if len(true):
        shares = overlaps(found, true)
        near = np.flatnonzero(shares.max(axis=1) >= HIT)
        hits[near[np.unique(shares[near].argmax(axis=1), return_index=True)[1]]] = 1
    return hits


def _average_precision(scores: Floats, hits: Floats, objects: Indices) -> float:
    """Of all the queries' boxes in one ranking, with PASCAL VOC's envelope of precision."""
    real = ~np.isnan(scores)
    hits = hits[real][np.argsort(-scores[real], kind="stable")]
    precision = hits.cumsum() / np.arange(1, len(hits) + 1)
    return float(np.maximum.accumulate(precision[::-1])[::-1] @ hits / objects.sum().clip(1))
