"""Your own sketches: a folder or a file a class, or one labelled file, in splits or not."""

import dataclasses
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Origin
from sketchzoo.registry import registry
from sketchzoo.sketch import files
from sketchzoo_datasets.choosing import (
    Choice,
    lines,
    places,
    ragged_column,
    require_root,
    require_split,
)
from sketchzoo_datasets.collecting import PICTURES, Source, collect, stem, suffix

log = logging.getLogger(__name__)

SPLITS = {"train": "train", "training": "train", "test": "test", "testing": "test"}
SPLITS |= dict.fromkeys(["val", "valid", "validation"], "val")
ONE_DRAWING = (*PICTURES, ".svg")
PART_NAMES = "parts"
HELD_OUT_EVERY, FIRST_HELD_OUT = 10, 4


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
) -> Dataset:
    root = require_root(root, "a folder of your own")
    origin = Origin(name_of(root.resolve()))
    data = Layout(origin, Choice.of(classes, per_class)).load(root, split)
    return _with_part_names(data, root if root.is_dir() else root.parent)


def _with_part_names(data: Dataset, folder: Path) -> Dataset:
    """From `<class>.txt`, or from `parts.txt` for any class, for sketches that have parts."""
    if not len(data) or not getattr(data.store, "has_parts", False):
        return data
    lists = {_composed(file.stem): file for file in folder.glob("*.txt")}
    chosen = [lists.get(name, lists.get(PART_NAMES)) for name in data.classes]
    names = ragged_column([tuple(lines(file)) if file else () for file in chosen])
    return dataclasses.replace(data, extras={"parts": names[data.targets]})


def name_of(path: Path) -> str:
    return _composed(path.name if path.is_dir() else stem(path))


def _composed(name: str) -> str:
    """macOS stores accents apart from their letters, and the two spellings look alike."""
    return unicodedata.normalize("NFC", name)


def entries(folder: Path) -> list[Path]:
    """The subfolders, and the files in a format that can be read. Hidden ones do not count."""
    readable = {end for format in registry().formats if format.reader for end in format.suffixes}
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith((".", "__")) and (suffix(path) in readable or path.is_dir())
    ]


def split_paths(root: Path) -> dict[str, Path]:
    """The folders and files in `root` by the split that they are, or nothing if they are classes.

    One entry named `train` proves little, since people draw trains.
    """
    found: dict[str, Path] = {}
    for path in sorted(entries(root), key=Path.is_file) if root.is_dir() else ():
        if suffix(path) not in ONE_DRAWING:
            found.setdefault(SPLITS.get(name_of(path).lower(), name_of(path)), path)
    usual = [path for name, path in found.items() if name in SPLITS]
    if len(usual) != 1 or len(found) == 1:
        return found if usual else {}
    (lone,) = usual
    if not lone.is_dir() or not any(each.is_dir() for each in entries(lone)):
        return {}
    if any(path.is_dir() and entries(path) for path in found.values() if path != lone):
        advice = "give this folder itself, or take the subfolders out of it"
        raise InputError(f"this could be a split or a class; {advice}", str(lone))
    return found


def own_split(root: Path) -> str | None:
    """The split that `root` is by its name, such as `val` or `test-raw`."""
    name = name_of(root.resolve()).lower()
    return SPLITS.get(name) or (name if root.is_file() and re.match(r"test[-_]", name) else None)


def class_sources(path: Path) -> list[Source]:
    """The files of a folder with one entry a class, or one file."""
    if not path.is_dir():
        return [Source(path, None)]
    found = [file for file in files(path) if not _belongs_to_model(file)]
    loose = [file for file in found if file.parent == path]
    filed = [
        Source(file, _composed(file.relative_to(path).parts[0]))
        for file in found
        if file.parent != path
    ]
    single = [each for each in loose if suffix(each) in ONE_DRAWING]
    numbered = {re.sub(r"[\W_\d]+$", "", name_of(each)) for each in single}
    if single and (filed or len(numbered) < len({*map(name_of, single)})):
        raise InputError(
            "the drawing has no class; put it in a folder named after its class", str(single[0])
        )
    return filed + [Source(each, name_of(each), certain=False) for each in loose]


def _belongs_to_model(file: Path) -> bool:
    """`finetune` leaves a picture in its folder, which may lie among the drawings."""
    return file.name == "confusion.png" and file.with_name("model.safetensors").exists()


@dataclass(frozen=True)
class Layout:
    """Finds the split that was asked for, and names the dataset after what it found."""

    origin: Origin
    choice: Choice
    sources: Callable[[Path], list[Source]] = class_sources

    def load(self, root: Path, split: str) -> Dataset:
        if paths := split_paths(root):
            return self._from_splits(root, paths, split)
        own = own_split(root)
        require_split(split, dict.fromkeys([own or "all", "train", "val", "test", "all"]), root)
        data = self._read(root, own or "all")
        if own:
            # Nothing is held out of what the user calls a split.
            empty = split == "val" != own
            data = dataclasses.replace(data[:0], split=split) if empty else data
        elif split == "test":
            log.warning(
                "%s has no test split, so all of it is used; "
                "for a model that was trained on it, ask for the split val",
                root,
            )
        elif split != "all":
            data = _hold_out(data, split)
        return self.choice.apply(data)

    def _from_splits(self, root: Path, paths: dict[str, Path], split: str) -> Dataset:
        borrowed = "train" in paths and "val" not in paths
        require_split(split, sorted([*paths, *["val"] * borrowed]), root)
        if borrowed and split in ("train", "val"):
            return self.choice.apply(_hold_out(self._read(paths["train"], split), split))
        known: Iterable[str] = ()
        if split != "train" and (train := paths.get("train")):
            sources = self.sources(train)
            named = all(source.name and source.certain for source in sources)
            known = [str(s.name) for s in sources] if named else self._read(train, "train").classes
        return self.choice.apply(self._read(paths[split], split), known)

    def _read(self, path: Path, split: str) -> Dataset:
        sources = self.sources(path)
        if self.choice.classes and all(source.name and source.certain for source in sources):
            wanted = [source for source in sources if source.name in self.choice.classes]
            data = collect(self.origin, split, wanted)
            return Choice(None, None).apply(data, [str(source.name) for source in sources])
        return collect(self.origin, split, sources)


def _hold_out(data: Dataset, split: str) -> Dataset:
    """`val` is the 5th, 15th, ... sketch of each class, so a class under five keeps them all."""
    held = np.equal(places(data) % HELD_OUT_EVERY, FIRST_HELD_OUT)
    return dataclasses.replace(data[held == (split == "val")], split=split)
