"""SceneSketcher's pairs of a scene sketch and a photo, with a box around each object."""

import dataclasses
from pathlib import Path

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo_datasets.choosing import require_root, require_split
from sketchzoo_datasets.collecting import Source, collect

ORIGIN = Origin(
    "scenes",
    credit="SketchyCOCO, by Gao, Liu, Xu, Wang, Liu and Zou (2020), as chosen for SceneSketcher",
    terms="CC BY 4.0 for the sketches, and Flickr's terms for the photos",
)
FOLDS = 5
CLASS = "scene"


def load(root: Path | None, split: str, *, fold: int = 0) -> Dataset:
    """Every fifth pair, from the `fold`-th, is for testing, and searches all the photos.

    `extras` has the paths of each `sketch` and its `photo`. There is no val.
    """
    root = require_root(root, ORIGIN.name)
    require_split(split, ("train", "val", "test"), root)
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


def detect(root: Path) -> bool:
    return all((root / side / "GraphFeatures").is_dir() for side in ("sketch", "image"))
