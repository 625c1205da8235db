"""The whole pipeline of Ham's "Sketch-Based Image Synthesis"."""

from typing import Any

from PIL import Image

from sketchzoo import Index, InputError, StrokeSeq
from sketchzoo.errors import whole_number
from sketchzoo.files import PathLike
from sketchzoo.sketch import chunks
from sketchzoo.sketch.likeness import as_bytes
from sketchzoo.sketch.photos import is_photos, read_photo
from sketchzoo_painting.averaging import average
from sketchzoo_painting.styling import Method, stylize

SMALLEST, LARGEST, MOST_PHOTOS = 32, 1024, 100
BACKBONE = "resnet18.a1_in1k"


def paint(
    source: Any,
    index: Index | PathLike | None = None,
    style: Any = None,
    *,
    method: Method = "gram",
    backbone: Any = None,
    top_k: int = 5,
    size: int = 256,
    progress: bool = True,
) -> Image.Image:
    """With `index`, the average of the sketch's best photos. With `style`, in that picture's style.

    Without an index, `source` may also be a photo.
    """
    if index is None and style is None:
        raise InputError("got nothing to paint with; expected an index of photos, a style or both")
    size = whole_number("size", size, SMALLEST, LARGEST)
    top_k = whole_number("top_k", top_k, 1, MOST_PHOTOS)
    painting = None if style is None else read_photo(style, size)
    if index is not None:
        photos = index if isinstance(index, Index) else Index.open(index)
        content = average(_one_sketch(source), photos, top_k, size)
    elif is_photos(source):
        photo = read_photo(source, size)
        content = photo.resize([max(side * size // max(photo.size), 1) for side in photo.size])
    else:
        content = Image.fromarray(as_bytes(1 - _one_sketch(source).render(size).pixels[0, 0]))
    if painting is None:
        return content
    return stylize(content.convert("RGB"), painting, method, backbone or BACKBONE, progress)


def _one_sketch(source: Any) -> StrokeSeq:
    first = next(pieces := chunks(source), None)
    if first is None or len(first.sketches) != 1 or next(pieces, None):
        raise InputError("got several drawings or none; expected one to paint")
    return first.sketches.trace()
