"""SPG: QuickDraw sketches with a part for each point, as published or as SketchGNN resampled it."""

import dataclasses
import gzip
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset, Origin
from sketchzoo.sketch.limits import read_document
from sketchzoo_datasets.choosing import Choice, lines, ragged_column, require_root, require_split
from sketchzoo_datasets.collecting import Source, collect
from sketchzoo_datasets.folder import name_of

ORIGIN = Origin(
    "spg",
    credit=(
        "Sketch Perceptual Grouping, by Li, Pang, Song, Song, Xiang, Hospedales and Zhang (2018), "
        "on drawings from Quick, Draw!"
    ),
    terms="no terms were found for the labels, and the drawings are CC BY 4.0",
)
RESAMPLED = dataclasses.replace(
    ORIGIN, credit=f"{ORIGIN.credit}; resampled for SketchGNN by Yang et al. (2021)"
)
SPLITS = {"train": slice(650), "val": slice(650, 700), "test": slice(700, None)}
SUFFIXES = {"train": "train", "val": "valid", "test": "test"}
CLASSES = frozenset(
    [
        "airplane",
        "alarm_clock",
        "ambulance",
        "angel",
        "ant",
        "apple",
        "backpack",
        "basket",
        "bulldozer",
        "butterfly",
        "cactus",
        "calculator",
        "campfire",
        "candle",
        "coffee_cup",
        "crab",
        "drill",
        "duck",
        "face",
        "flower",
        "house",
        "ice_cream",
        "pig",
        "pineapple",
        "suitcase",
    ]
)
"""Files of any other class are the user's own, in SPG's layout, and are not credited to it."""
PUBLISHED, PART_NAMES = "Perceptual Grouping", "Group ID"


class Published(msgspec.Struct):
    train_data: list[list[tuple[float, float, float, float]]]
    """All of a class, despite the name: rows of dx, dy, pen and part."""


class Resampled(msgspec.Struct):
    drawing: list[tuple[list[float], list[float], list[float]]]
    """Strokes of xs, ys and parts."""
    key_id: str | int | None = None


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
) -> Dataset:
    """`sketches.part` indexes `extras["parts"]`, the part names of each example's class."""
    root, choice = require_root(root, ORIGIN.name), Choice.of(classes, per_class)
    require_split(split, SPLITS, root)
    published = {_spelling(file.stem): file for file in root.glob(f"{PUBLISHED}/[!.]*.ndjson")}
    files = published or _resampled_files(root, split)
    if not files and split == "val" and _resampled_files(root, "train"):
        return dataclasses.replace(load(root, "train", classes=classes)[:0], split=split)
    if not files:
        expected = f"{PUBLISHED}/<class>.ndjson or <class>_{SUFFIXES[split]}.ndjson"
        raise InputError(f"this is not SPG; expected {expected}", str(root))

    def reader(path: Path) -> Iterator[StrokeSeq]:
        try:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
                text = read_document(file)  # type: ignore[arg-type]
            yield _published(text, SPLITS[split]) if published else _resampled(text)
        except (OSError, EOFError, ValueError) as error:
            raise InputError(f"this is not an SPG file ({error})", str(path)) from None

    sources = [Source(files[name], name) for name in choice.among(files)]
    origin = ORIGIN if published else RESAMPLED
    if not published and {*files} - CLASSES:
        origin = Origin(name_of(root.resolve()))
    data = collect(origin, split, sources, reader=reader, tag=split)
    lists = {_spelling(f.stem): f for f in chain(root.glob("*.txt"), root.glob(f"{PART_NAMES}/*"))}
    for name in sorted({*data.classes} - {*lists}):
        raise InputError(f"the part names are missing; expected {name}.txt", str(root))
    parts = ragged_column([tuple(lines(lists[name])) for name in data.classes])
    return choice.apply(dataclasses.replace(data, extras={"parts": parts[data.targets]}))


def detect(root: Path) -> bool:
    named = (root / f"{name}.txt" for name in _resampled_files(root, "train"))
    return (root / PUBLISHED).is_dir() or any(path.is_file() for path in named)


def _spelling(name: str) -> str:
    """The authors write both `ice-cream` and `ice_cream`."""
    return name.replace("-", "_")


def _resampled_files(root: Path, split: str) -> dict[str, Path]:
    ending = re.compile(rf"_{SUFFIXES[split]}\.ndjson(\.gz)?$")
    files = root.glob("[!.]*.ndjson*")
    return {_spelling(ending.sub("", f.name)): f for f in files if ending.search(f.name)}


def _published(text: bytes, span: slice) -> StrokeSeq:
    listed = msgspec.json.decode(text, type=Published).train_data[span]
    arrays = [np.array(rows).reshape(-1, 4) for rows in listed]
    part = np.concatenate([np.empty((0, 4)), *arrays])[:, 3]
    return StrokeSeq.from_stroke3([rows[:, :3] for rows in arrays], part=part)


def _resampled(text: bytes) -> StrokeSeq:
    records = msgspec.json.Decoder(Resampled).decode_lines(text)
    strokes = [stroke for record in records for stroke in record.drawing]
    x, y, part = (np.fromiter(chain(*(s[row] for s in strokes)), np.float32) for row in range(3))
    return StrokeSeq.from_lengths(
        np.column_stack([x, y]),
        [len(stroke[0]) for stroke in strokes],
        [len(record.drawing) for record in records],
        part=part,
        key=[None if record.key_id is None else str(record.key_id) for record in records],
    )
