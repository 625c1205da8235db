"""Sketchy: several sketches of each photo, in 125 classes."""

import dataclasses
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo_datasets.choosing import Choice, lines, require_root, require_split
from sketchzoo_datasets.collecting import Source, collect

ORIGIN = Origin(
    "sketchy",
    credit="The Sketchy Database, by Sangkloy, Burnell, Ham and Hays (2016)",
    terms="no terms were found, and the photos come from ImageNet",
)
SPLITS = ("train", "val", "test", "all")
ZERO_SHOT = ("test-unseen", "test-generalised")
"""The sketches of the unseen classes. In the second, the others' test photos join the gallery."""
USUAL_UNSEEN = 21
HOMES = (".", "256x256", "rendered_256x256/256x256")
TEST_LISTS = ("test-photos.txt", "testset.txt", "info/testset.txt", "info-06-04/info/testset.txt")
VAL_EVERY = 10

Unseen = int | Iterable[str] | None


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
    unseen: Unseen = None,
) -> Dataset:
    """`extras["photo"]` is the path of the photo that each sketch shows."""
    root, choice = require_root(root, ORIGIN.name), Choice.of(classes, per_class)
    require_split(split, (*SPLITS, *ZERO_SHOT), root)
    name = ZERO_SHOT[0] if unseen and split == "test" else split
    if name in ZERO_SHOT:
        split, unseen = "test", unseen or USUAL_UNSEEN
    files, known = _chosen(root, "sketch", split, unseen)
    data = collect(ORIGIN, name, [Source(file, file.parent.name) for file in files])
    folder = _rendering(root, "photo")
    paths = [f"{folder / _photo_of(file)}.jpg" for file in files]
    extras = {"photo": np.array(paths, object)}

    def gallery() -> Gallery:
        found = photos(root, split, unseen=unseen)
        if choice.classes:
            found = [path for path in found if path.parent.name in choice.classes]
        if name == ZERO_SHOT[1]:
            found += [path for path in photos(root, split) if path.parent.name not in known]
        labels = np.array([path.parent.name for path in found], object)
        return Gallery("photo", np.array([*map(str, found)], object), labels)

    return choice.apply(dataclasses.replace(data, extras=extras, gallery=gallery), known)


def photos(root: Any, split: str = "test", *, unseen: Unseen = None) -> list[Path]:
    """The gallery of a split: every photo, sketched or not. Its folder's name is its class."""
    return _chosen(Path(root).expanduser(), "photo", split, unseen)[0]


def detect(root: Path) -> bool:
    return any(any((root / home).glob("sketch/tx_*")) for home in HOMES)


def _chosen(root: Path, kind: str, split: str, unseen: Unseen) -> tuple[list[Path], set[str]]:
    """The sketches or photos of a split, and its classes."""
    require_split(split, SPLITS, root)
    files = sorted(
        _rendering(root, kind).glob("*/[!.]*." + {"sketch": "png", "photo": "jpg"}[kind])
    )
    known = {file.parent.name for file in files}
    if split == "all":
        return files, known
    if unseen is not None:
        names = lines(_find(root, [f"unseen-{unseen}.txt"])) if isinstance(unseen, int) else unseen
        held = set(Choice.of(names, None).among(known))
        known = held if split == "test" else known - held
        files = [file for file in files if file.parent.name in known]
        if split == "test":
            return files, known
    test = {str(PurePosixPath(line).with_suffix("")) for line in lines(_find(root, TEST_LISTS))}

    def split_of(photo: str) -> str:
        held_out = zlib.crc32(photo.encode()) % VAL_EVERY == 0
        return "test" if photo in test else "val" if held_out else "train"

    return [file for file in files if split_of(_photo_of(file)) == split], known


def _photo_of(file: Path) -> str:
    """`cat/n02121620_51-3.png` -> `cat/n02121620_51`"""
    return f"{file.parent.name}/{file.stem.partition('-')[0]}"


def _rendering(root: Path, kind: str) -> Path:
    """The first of the renderings, which is the plain one where that is present."""
    for home in HOMES:
        if folders := sorted((root / home).glob(f"{kind}/tx_*")):
            return folders[0]
    raise InputError(f"this is not Sketchy; expected {kind}/tx_000000000000/<class>/", str(root))


def _find(root: Path, names: Iterable[str]) -> Path:
    """The lists come in an archive of their own, which may have been unpacked beside `root`."""
    paths = [folder / name for folder in (root, root.resolve().parent) for name in names]
    if found := next((path for path in paths if path.is_file()), None):
        return found
    raise InputError(f"a list is missing; expected {' or '.join(names)}", str(root))
