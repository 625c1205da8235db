"""QMUL Shoe and Chair V1: one sketch of each photo, and people's rankings of similar photos."""

import dataclasses
import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo_datasets.choosing import Choice, ragged_column, require_root, require_split
from sketchzoo_datasets.collecting import Source, collect

ORIGIN = Origin(
    "qmul",
    credit="Sketch Me That Shoe, by Yu, Liu, Song, Xiang, Hospedales and Loy (2016)",
    terms="no terms were found",
)
VAL_PAIRS = 50
SPLITS = {
    "train": ("train", slice(None, -VAL_PAIRS)),
    "val": ("train", slice(-VAL_PAIRS, None)),
    "train+val": ("train", slice(None)),
    "test": ("test", slice(None)),
}


class Annotation(msgspec.Struct):
    images: list[str]
    sketches: list[str]
    triplets: list[list[tuple[int, int]]]


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
) -> Dataset:
    """`extras` has each sketch's `photo`, and its `triplets`: [pairs, 2] photos, nearer first."""
    root, choice = require_root(root, ORIGIN.name), Choice.of(classes, per_class)
    require_split(split, SPLITS, root)
    folders = _categories(root)
    if not folders:
        expected = "<shoes|chairs>/<train|test>/<images|sketches>/"
        raise InputError(f"this is not QMUL; expected {expected}", str(root))
    part, span = SPLITS[split]
    sources, photos, triplets = [], [], []
    for name in choice.among(folders):
        home = folders[name] / part
        found = [file for file in home.glob("sketches/*.png") if file.stem.isdecimal()]
        files = sorted(found, key=lambda file: int(file.stem))[span]
        paired = [str(home / "images" / f"{file.stem}.jpg") for file in files]
        ranked = _triplets(folders[name], part, paired)
        sources += [Source(file, name) for file in files]
        photos += paired
        triplets += [ranked.get(file.name, np.empty((0, 2), object)) for file in files]
    extras = {"photo": np.array(photos, object), "triplets": ragged_column(triplets)}
    data = dataclasses.replace(collect(ORIGIN, split, sources), extras=extras)
    gallery = Gallery("photo", extras["photo"], np.array([s.name for s in sources], object), True)
    return choice.apply(dataclasses.replace(data, gallery=lambda: gallery), folders)


def detect(root: Path) -> bool:
    return bool({"shoes", "chairs"} & _categories(root).keys())


def _categories(root: Path) -> dict[str, Path]:
    return {
        folder.resolve().name: folder
        for folder in [root, *root.glob("*/")]
        if (folder / "train/sketches").is_dir() and (folder / "train/images").is_dir()
    }


def _triplets(category: Path, part: str, photos: list[str]) -> dict[str, NDArray[Any]]:
    """By sketch. A pair with a photo of another split is left out, so that none leaks."""
    path = next(category.glob("annotation/[!.]*_annotation.json*"), None)
    if path is None:
        return {}
    try:
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        listed = msgspec.json.decode(text, type=dict[str, Annotation])[part]
        paths = np.array([str(category / part / "images" / name) for name in listed.images], object)
        inside = np.isin(paths, photos)
        pairs = [np.array(each, np.int64).reshape(-1, 2) for each in listed.triplets]
        kept = [paths[each[inside[each].all(axis=1)]] for each in pairs]
        return dict(zip(listed.sketches, kept, strict=True))
    except (OSError, EOFError, LookupError, ValueError) as error:
        raise InputError(
            f"the annotation is damaged ({error}); fetch it again", str(path)
        ) from None
