"""TU-Berlin: 250 classes of 80 sketches, as `png/<class>/<id>.png` and `svg/<class>/<id>.svg`."""

from collections.abc import Iterable
from pathlib import Path

from sketchzoo import InputError
from sketchzoo.datasets import Dataset, Origin
from sketchzoo_datasets.choosing import Choice, require_root, require_split
from sketchzoo_datasets.collecting import Source, collect

ORIGIN = Origin(
    "tu-berlin",
    credit="How Do Humans Sketch Objects?, by Eitz, Hays and Alexa (2012)",
    terms="CC BY 4.0",
    license="cc-by-4.0",
)
FORMATS = ("png", "svg")
PER_CLASS = 80
REMAINDERS = {"train": (0, 1), "val": (2,), "test": (3,), "all": (0, 1, 2, 3)}
"""Of the id divided by 4. The authors cross-validate, and give no split."""


def load(
    root: Path | None,
    split: str,
    *,
    classes: Iterable[str] | None = None,
    per_class: int | None = None,
    format: str | None = None,
) -> Dataset:
    root, choice = require_root(root, ORIGIN.name), Choice.of(classes, per_class)
    require_split(split, REMAINDERS, root)
    if format not in (None, *FORMATS):
        raise InputError(f"got format={format!r}; expected 'png' or 'svg'")
    formats = [format] if format else FORMATS
    files = next(filter(None, (_files(root, each) for each in formats)), None)
    if not files:
        expected = " or ".join(f"{each}/<class>/<id>.{each}" for each in formats)
        raise InputError(f"this is not TU-Berlin; expected {expected}", str(root))
    chosen = choice.among(file.parent.name for file in files)
    sources = [
        Source(file, file.parent.name)
        for file in files
        if file.parent.name in chosen and int(file.stem) % 4 in REMAINDERS[split]
    ]
    return choice.apply(collect(ORIGIN, split, sources, tag=split), chosen)


def detect(root: Path) -> bool:
    """The sketches are numbered through, 80 to a class."""
    for format in FORMATS:
        if (root / format).is_dir() or root.resolve().name == format:
            files = _files(root, format)
            blocks = {(file.parent.name, (int(file.stem) - 1) // PER_CLASS) for file in files}
            if files and len(blocks) == len(dict(blocks)) == len({block for _, block in blocks}):
                return True
    return False


def _files(root: Path, format: str) -> list[Path]:
    home = root / format if (root / format).is_dir() else root
    files = [file for file in home.glob(f"*/*.{format}") if file.stem.isdecimal()]
    return sorted(files, key=lambda file: (file.parent.name, int(file.stem)))
