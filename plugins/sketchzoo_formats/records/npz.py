"""sketch-rnn's .npz: arrays named train, valid and test, each a list of stroke-3 sketches.

A sketch's key is its split and its place there, such as `valid/7`.
"""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch.limits import MAX_DOCUMENT_BYTES, read_document
from sketchzoo_formats.records import npy
from sketchzoo_formats.records.common import class_of, one_class, texts_of, write_strokes
from sketchzoo_formats.records.pickles import dump_arrays

SPLITS = ("train", "valid", "test")
PICKLED_ARRAY_BYTES = 100
"""At most what a pickle adds to each array's numbers."""
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq | Raster]:
    for split, data in _members(read_document(file)):
        start = 0
        for batch in npy.batches(io.BytesIO(data)):
            keys = [f"{split}/{index}" for index in range(start, start + len(batch))]
            yield batch.replace(label=class_of(name, len(batch)), key=keys)
            start += len(batch)


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The splits in their usual order or, in an archive without them, every array."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            arrays = {i.filename[:-4]: i for i in archive.infolist() if i.filename.endswith(".npy")}
            arrays = {split: arrays[split] for split in SPLITS if split in arrays} or arrays
            if not arrays:
                raise InputError("the zip archive holds no numpy arrays; unzip it first")
            if sum(info.file_size for info in arrays.values()) > MAX_DOCUMENT_BYTES:
                raise InputError(f"the arrays are over the limit of {MAX_DOCUMENT_BYTES >> 20} MB")
            for split, info in arrays.items():
                with archive.open(info) as member:
                    yield split, member.read(info.file_size)
    except InputError:
        raise
    except (*_ZIP_ERRORS, RuntimeError, OverflowError):
        raise InputError("the archive is truncated or damaged; download it again") from None


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO) -> None:
    """A sketch goes to the split that its key starts with, and otherwise to train."""
    splits: dict[str, list[NDArray[Any]]] = {split: [] for split in SPLITS}
    size = 0

    def put(sketches: StrokeSeq) -> None:
        nonlocal size
        points = sketches.points
        whole = (points == points.round()).all() and np.abs(points).max() < 2**14
        dtype = np.dtype(np.int16 if whole else np.float32)
        size += 3 * dtype.itemsize * len(points) + PICKLED_ARRAY_BYTES * len(sketches)
        if size > MAX_DOCUMENT_BYTES:
            limit = f".npz is loaded whole, so it is limited to {MAX_DOCUMENT_BYTES >> 20} MB"
            raise InputError(f"{limit}; write .parquet or .ndjson")
        keys = texts_of(sketches.key, len(sketches))
        for key, rows in zip(keys, sketches.to_stroke3(), strict=True):
            splits.get((key or "").partition("/")[0], splits["train"]).append(rows.astype(dtype))

    write_strokes(one_class(batches, ".npz"), put)
    # zipfile goes back to mend its headers, which a gzipped file cannot do.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for split, arrays in splits.items():
            with archive.open(f"{split}.npy", "w") as member:
                header = {"descr": "|O", "fortran_order": False, "shape": (len(arrays),)}
                npy_format.write_array_header_1_0(member, header)
                member.write(dump_arrays(arrays))
    file.write(packed.getbuffer())
