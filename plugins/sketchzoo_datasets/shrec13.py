"""SHREC'13's gallery of 3D shapes, searched with QuickDraw's or TU-Berlin's sketches."""

import dataclasses
import hashlib
import lzma
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo.files import cache_folder
from sketchzoo.sketch import ragged
from sketchzoo_datasets import quickdraw, tu_berlin
from sketchzoo_datasets.choosing import require_root, require_split, with_classes

ORIGIN = Origin(
    "shrec13",
    credit="The Princeton Shape Benchmark, by Shilane, Min, Kazhdan and Funkhouser (2004), as "
    f"chosen for SHREC'13 by Li and others. {quickdraw.ORIGIN.credit}",
    terms=f"the shapes are for academic use only; QuickDraw is under {quickdraw.ORIGIN.terms}",
)
ARCHIVE, FOLDER = "models.tar.xz", "models"
SPLITS = {
    "train": ("train", "seen"),
    "train-all": ("train", "all"),
    "val": ("val", "seen"),
    "test": ("test", "all"),
    "test-unseen": ("test", "unseen"),
    "test-tu-berlin": ("all", "all"),
}
"""The sketches' own split, and the shapes. Every third shape of a class is an unseen one."""
SYNONYMS = {
    "bird": "standing_bird",
    "car": "car_sedan",
    "computer": "computer_monitor",
    "cruise ship": "ship",
    "dresser": "cabinet",
    "flower": "flower_with_stem",
    "house plant": "potted_plant",
    "ice cream": "ice-cream-cone",
    "mug": "beer-mug",
    "television": "tv",
    "wine bottle": "wine-bottle",
    "wine glass": "wineglass",
    "wristwatch": "wrist-watch",
}


def load(root: Path | None, split: str) -> Dataset:
    """The sketches lie beside `root`. Shapes of a class without sketches stay in the gallery."""
    root = require_root(root, ORIGIN.name)
    require_split(split, SPLITS, root)
    part, shapes = SPLITS[split]
    gallery = _gallery(root, shapes)
    source = tu_berlin if split == "test-tu-berlin" else quickdraw
    if not (beside := root.resolve().parent / source.ORIGIN.name).is_dir():
        raise InputError(f"its sketches are missing; expected the folder {beside}", str(root))
    data = source.load(beside, part)
    names = tuple(SYNONYMS.get(name, name.replace(" ", "_")) for name in data.classes)
    renamed = dataclasses.replace(
        data, origin=ORIGIN, split=split, classes=names, gallery=lambda: gallery
    )
    return with_classes(renamed, {*names} & {*gallery.labels})


def detect(root: Path) -> bool:
    return (root / ARCHIVE).is_file() or any(root.glob(f"{FOLDER}/*/*.off"))


def _gallery(root: Path, shapes: str) -> Gallery:
    home = _unpacked(root / ARCHIVE) if (root / ARCHIVE).is_file() else root / FOLDER
    if not (files := sorted(home.glob("*/[!.]*.off"))):
        raise InputError(f"found no shapes; expected {FOLDER}/<class>/<id>.off", str(root))
    labels = np.array([file.parent.name for file in files], object)
    place = ragged.positions(ragged.offsets_of(np.unique(labels, return_counts=True)[1]))
    kept = (shapes == "all") | ((place % 3 == 2) == (shapes == "unseen"))
    return Gallery("shape", np.array([*map(str, files)], object)[kept], labels[kept])


def _unpacked(archive: Path) -> Path:
    with archive.open("rb") as file:
        home = cache_folder() / f"shapes-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
    if not home.is_dir():
        try:
            home.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=home.parent) as draft, tarfile.open(archive) as packed:
                packed.extractall(whole := Path(draft, FOLDER), filter="data")
                with suppress(OSError):  # Another process may have been quicker.
                    whole.rename(home)
        except (OSError, EOFError, lzma.LZMAError, tarfile.TarError) as error:
            raise InputError(f"cannot be unpacked into {home} ({error})", str(archive)) from None
    return home
