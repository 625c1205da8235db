"""SceneSketcher's pairs of a scene sketch and a photo, with a box around each object."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo.sketch.boxes import objects_of
from sketchzoo.sketch.photos import read_photo
from sketchzoo_datasets import quickdraw
from sketchzoo_datasets.choosing import ragged_column, require_root, require_split
from sketchzoo_datasets.collecting import Source, collect

ORIGIN = Origin(
    "scenes",
    credit="SketchyCOCO, by Gao, Liu, Xu, Wang, Liu and Zou (2020), as chosen for SceneSketcher",
    terms="CC BY 4.0 for the sketches, and Flickr's terms for the photos",
)
FOLDS = 5
CLASS = "scene"
OBJECTS = {"objects": ("train", 40, 2), "objects-test": ("test", 2, 2)}
"""The split of photos and of QuickDraw, and a photo's queries of each class in it and not in it."""
NAMES = {
    "1": "bicycle",
    "2": "car",
    "4": "airplane",
    "5": "traffic light",
    "8": "dog",
    "9": "horse",
    "10": "sheep",
    "11": "cow",
    "12": "elephant",
    "14": "zebra",
    "15": "giraffe",
}
"""The files give only numbers. These names are model-labelled from the photos."""


def load(root: Path | None, split: str, *, fold: int = 0) -> Dataset:
    """Every fifth pair, from the `fold`-th, is for testing, and searches all the photos.

    `extras` has the paths of each `sketch` and its `photo`. There is no val.
    """
    root = require_root(root, ORIGIN.name)
    require_split(split, ("train", "val", "test", *OBJECTS), root)
    if split in OBJECTS:
        return _objects(root, split, load(root, OBJECTS[split][0], fold=fold).extras["photo"])
    if fold not in range(FOLDS):
        raise InputError(f"got fold={fold!r}; expected 0 to {FOLDS - 1}")
    photos = {path.stem: path for path in (root / "image/Image").glob("[!.]*")}
    sketches = sorted(p for p in (root / "sketch/Image").glob("[!.]*") if p.stem in photos)
    if not sketches:
        raise InputError("found no pairs; expected <sketch|image>/Image/<id>", str(root))
    data = collect(ORIGIN, split, [Source(path, CLASS) for path in sketches])
    paired = np.array([str(photos[path.stem]) for path in sketches], object)
    held = np.arange(len(sketches)) % FOLDS == fold
    searched = paired if split == "test" else paired[~held]
    gallery = Gallery("photo", searched, np.full(len(searched), CLASS, object), fine=True)
    extras = {"photo": paired, "sketch": np.array([*map(str, sketches)], object)}
    data = dataclasses.replace(data, extras=extras, gallery=lambda: gallery)
    return data[:0] if split == "val" else data[held == (split == "test")]


def _objects(root: Path, split: str, photos: Iterable[str]) -> Dataset:
    """QuickDraw's sketches, each with a `photo` and the `boxes` of its class there, as shares."""
    if not (beside := root.resolve().parent / "quickdraw").is_dir():
        raise InputError(f"its sketches are missing; expected the folder {beside}", str(root))
    part, *counts = OBJECTS[split]
    data, rng = quickdraw.load(beside, part, classes=NAMES.values()), np.random.default_rng(0)
    rows, asked = [], []
    for photo in photos:
        objects = objects_of(photo, read_photo(photo))
        names = np.array([NAMES.get(name, name) for name in objects.names])
        for target, name in enumerate(data.classes):
            count = counts[name not in names]
            rows += rng.choice(np.flatnonzero(data.targets == target), count).tolist()
            asked += [(photo, objects.boxes[names == name])] * count
    extras = {
        n: ragged_column([*x])
        for n, x in zip(("photo", "boxes"), zip(*asked, strict=True), strict=True)
    }
    credit = f"{ORIGIN.credit}. {quickdraw.ORIGIN.credit}"
    origin = dataclasses.replace(ORIGIN, credit=credit)
    return dataclasses.replace(data[rows], origin=origin, split=split, extras=extras, gallery=None)


def detect(root: Path) -> bool:
    return all((root / side / "GraphFeatures").is_dir() for side in ("sketch", "image"))
