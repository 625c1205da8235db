"""An index's file: an uncompressed zip of a description, plain arrays and the model."""

import os
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError, SketchzooError
from sketchzoo.files import replacing
from sketchzoo.hub.config import CARD, CONFIG, WEIGHTS, Versioned
from sketchzoo.hub.loading import load
from sketchzoo.hub.recipe import Strict
from sketchzoo.search.gathering import Stamp
from sketchzoo.sketch.opening import open_path
from sketchzoo.tasks import Embedder

FORMAT_VERSION = 1
DESCRIPTION, MODEL = "sketchzoo-index.json", "model/"


class Description(Strict, frozen=True):
    format_version: int
    kind: str
    bits: int | None
    fitted_to: Annotated[int, msgspec.Meta(ge=0)]
    sources: list[bytes]
    """As the file system spells them, which need not be UTF-8."""
    stamps: list[Stamp | None]


def require_replaceable(path: Path) -> None:
    """Only an index is replaced by an index."""
    if path.exists() and not (path.is_file() and _holds_index(path)):
        raise InputError("this exists and is no index; choose another name", str(path))
    folder = next(each for each in path.resolve().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot be written: {folder} is no folder that you may change", str(path))


def _holds_index(path: Path) -> bool:
    """It goes by the first entry, so that a damaged index counts too."""
    with open_path(path, str(path)) as file:
        head = file.read(128)
    return not head or (head.startswith(b"PK") and DESCRIPTION.encode() in head)


def write(
    path: Path,
    description: Description,
    arrays: Iterable[tuple[str, NDArray[Any]]],
    model: Embedder,
) -> None:
    require_replaceable(path)
    try:
        with replacing(path.resolve()) as draft, zipfile.ZipFile(draft, "w") as archive:
            archive.writestr(DESCRIPTION, msgspec.json.encode(description))
            with TemporaryDirectory() as folder:
                model.save_pretrained(folder)
                for name in (CONFIG, WEIGHTS, CARD):
                    archive.write(Path(folder, name), MODEL + name)
            for name, array in arrays:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None


@contextmanager
def reading(
    path: Path, **options: Any
) -> Iterator[tuple[Description, Mapping[str, NDArray[Any]], Embedder]]:
    """Whatever does not fit together within the block is reported as damage."""
    if not path.is_file() or not _holds_index(path):
        problem = "this is no index" if path.exists() else "no such file"
        raise InputError(f"{problem}; make one with `sketchzoo index`", str(path))
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            assert arrays.zip is not None
            if any(member.compress_type for member in arrays.zip.infolist()):
                raise ValueError("it has been compressed")
            yield _description(arrays.zip, path), arrays, _model(arrays.zip, options)
    except SketchzooError:
        raise
    except (zipfile.BadZipFile, EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(f"the index is damaged ({error}); build it again", str(path)) from None


def _description(archive: zipfile.ZipFile, path: Path) -> Description:
    text = archive.read(DESCRIPTION)
    if (version := msgspec.json.decode(text, type=Versioned).format_version) != FORMAT_VERSION:
        raise InputError(
            f"the index has format version {version}; this release reads version "
            f"{FORMAT_VERSION}, so upgrade sketchzoo",
            str(path),
        )
    return msgspec.json.decode(text, type=Description)


def _model(archive: zipfile.ZipFile, options: Mapping[str, Any]) -> Embedder:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in (CONFIG, WEIGHTS):
            with archive.open(MODEL + name) as member, Path(folder, name).open("wb") as copy:
                shutil.copyfileobj(member, copy)
        return load(Path(folder), task="embedding", **options)
