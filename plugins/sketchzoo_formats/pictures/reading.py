"""PNG, JPEG and WebP files."""

import io
from collections.abc import Callable, Iterator
from typing import BinaryIO

from PIL.Image import Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from sketchzoo import InputError, Raster
from sketchzoo.sketch.limits import read_document

# Not `Image.open`, whose own pixel limit is a process-wide setting that differs from ours.
DECODERS: dict[bytes, Callable[[BinaryIO], Image]] = {
    b"\x89P": PngImageFile,
    b"\xff\xd8": JpegImageFile,
    b"RI": WebPImageFile,
}


def read(file: BinaryIO, name: str) -> Iterator[Raster]:
    contents = read_document(file)
    if contents[:2] not in DECODERS:
        raise InputError("the file is not a PNG, JPEG or WebP picture; export it as one of them")
    try:
        image = DECODERS[contents[:2]](io.BytesIO(contents))
    except Exception as error:  # Pillow reports a bad header with errors of many types
        raise InputError(f"the picture is damaged ({error}); save it again") from None
    yield Raster.from_image(image)
