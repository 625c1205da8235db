"""QuickDraw: Google's files with one a class, a copy that is cut into splits, or the bucket."""

import dataclasses
import gzip
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import Dataset, Gallery, Origin
from sketchzoo_datasets.choosing import Choice, require_split
from sketchzoo_datasets.collecting import Source, batches, collect, stem, suffix
from sketchzoo_datasets.folder import Layout, entries, own_split, split_paths

ORIGIN = Origin(
    "quickdraw",
    credit="The Quick, Draw! dataset, by Google and the game's players",
    terms="CC BY 4.0",
    license="cc-by-4.0",
)
BUCKET = "https://storage.googleapis.com/quickdraw_dataset/full/binary/"
FORMATS = (".bin", ".ndjson", ".npz", ".npy")
"""Where a class has several files, the first of these is read."""
SUBFOLDERS = ("full/binary", "full/simplified", "full/raw", "sketchrnn", "full/numpy_bitmap")
PREFIX = re.compile(r"(full(_|-|%2F)(binary|simplified|raw|numpy_bitmap)|sketchrnn)(_|-|%2F)")

PERIOD = 10
PLACES = {"train": range(8), "val": range(8, 9), "test": range(9, 10), "all": range(PERIOD)}
"""Which drawings of every ten in a file belong to each split, however long the file is."""
NPZ_MEMBERS = {"train": "train/", "val": "valid/", "test": "test/", "all": ""}


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
    url: str = BUCKET,
) -> Dataset:
    """The sketches of a test split search those of val."""
    choice = Choice.of(classes, per_class)
    data = _split(root, split, choice, url)
    if not split.startswith("test") or (root is not None and (root.is_file() or own_split(root))):
        return data
    return dataclasses.replace(data, gallery=lambda: Gallery.of(_split(root, "val", choice, url)))


def _split(root: Path | None, split: str, choice: Choice, url: str) -> Dataset:
    if root is not None and (root.is_file() or own_split(root) or split_paths(root)):
        return Layout(ORIGIN, choice, _sources).load(root, split)
    require_split(split, PLACES, root)
    if root is not None:
        sources = _sources(_home(root))
        chosen = choice.among(str(source.name) for source in sources)
        sources = [source for source in sources if source.name in chosen]
    elif choice.classes:
        from sketchzoo_datasets.bucket import download

        chosen = sorted(choice.classes)
        paths = download(url, chosen, _needed(split, choice.per_class))
        sources = [*map(Source, paths, chosen, strict=True)]
    else:
        raise InputError("quickdraw needs root, the folder that holds it, or classes to download")
    data = collect(
        ORIGIN,
        split,
        sources,
        limit=choice.per_class,
        reader=lambda path: _part(path, split),
        tag=split,
    )
    if split == "test" and any(suffix(source.path) != ".npz" for source in sources):
        data = dataclasses.replace(data, split="test (every tenth drawing)")
    return choice.apply(data, chosen)


def detect(root: Path) -> bool:
    """Other people's drawings come in the same formats, so this looks for signs of Google's."""
    if root.is_file():
        return _is_googles(root)
    if paths := split_paths(root):
        return any(own_split(path) and detect(path) for path in paths.values())
    listed = entries(_home(root))
    if not listed or any(path.is_dir() or suffix(path) not in FORMATS for path in listed):
        return False
    # Copies that are cut into splits often leave the country blank.
    cut = own_split(root) is not None
    return all((cut and suffix(path) == ".bin") or _is_googles(path) for path in listed)


def _is_googles(path: Path) -> bool:
    kind = suffix(path)
    if kind in FORMATS and PREFIX.match(path.name):
        return True
    try:
        if kind == ".npz":
            with zipfile.ZipFile(path) as archive, archive.open("test.npy") as member:
                return b"(2500" in member.read(128)
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            head = file.read(256)
    except OSError, EOFError, KeyError, zipfile.BadZipFile:
        return False
    signs = {".bin": rb"(?s)\A.{8}[A-Z]{2}", ".ndjson": rb'"countrycode"', ".npy": rb"\d{6}L?, 784"}
    return kind in signs and re.search(signs[kind], head) is not None


def _home(root: Path) -> Path:
    """The folder with the files, in a copy of the whole bucket."""
    return next((root / name for name in SUBFOLDERS if (root / name).is_dir()), root)


def _sources(path: Path) -> list[Source]:
    if path.is_file():
        return [Source(path, None)]
    files = [file for file in entries(path) if suffix(file) in FORMATS]
    found: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: (FORMATS.index(suffix(file)), len(file.name))):
        found.setdefault(PREFIX.sub("", stem(file), 1).removesuffix(".full"), file)
    if not found:
        expected = f"one {', '.join(FORMATS)} file a class"
        raise InputError(f"holds no QuickDraw files; expected {expected}", str(path))
    return [Source(found[name], name) for name in sorted(found)]


def _needed(split: str, count: int | None) -> int | None:
    """How many drawings of a file hold the first `count` of a split."""
    if count is None:
        return None
    periods, place = divmod(count - 1, len(PLACES[split]))
    return periods * PERIOD + PLACES[split][place] + 1


def _part(path: Path, split: str) -> Iterator[StrokeSeq | Raster]:
    """The drawings of a file that belong to a split."""
    start = 0
    for batch in batches(path):
        if suffix(path) == ".npz":
            # sketch-rnn's files bring their own splits, and the reader puts these in the keys.
            keep = np.strings.startswith(np.asarray(batch.key, str), NPZ_MEMBERS[split])
        else:
            keep = np.isin(np.arange(start, start + len(batch)) % PERIOD, PLACES[split])
        yield batch[keep]
        start += len(batch)
