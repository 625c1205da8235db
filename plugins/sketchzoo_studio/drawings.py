"""Drawings as they come in a request, and as they go out as files."""

import base64
import io
import tempfile
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from PIL import Image, ImageOps
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import chunks
from sketchzoo.sketch.photos import FORMATS, read_photo

MAX_POINTS, MAX_STROKES, MAX_PIXELS = 20_000, 1_000, 32_000_000
PREVIEW = 1024

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Strokes = Annotated[
    list[Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=MAX_POINTS)]],
    Field(max_length=MAX_STROKES),
]


class Drawing(BaseModel):
    """Strokes of [x, y] points, or a file's bytes in base 64. It is never a path."""

    model_config = ConfigDict(extra="forbid")
    strokes: Strokes | None = None
    page: Annotated[float, Field(gt=0, le=1e6)] | None = None
    """The side of the square that the strokes were drawn on, for a model with a backdrop."""
    file: Base64Bytes | None = None
    filename: Annotated[str, Field(max_length=255)] = "file"

    def source(self) -> Any:
        """What a model is given. A picture stays a file, as it may be a photo."""
        return self._opened() if self.is_picture() else self.sketch()

    def sketch(self) -> StrokeSeq | Raster:
        """Of a file, the first."""
        if (self.strokes is None) == (self.file is None):
            raise InputError("expected a drawing, as either `strokes` or `file`")
        if self.strokes is not None:
            canvas = self.page and [(self.page, self.page)]
            return within_limits(StrokeSeq.from_lists([self.strokes], canvas=canvas))
        first = next(chunks(self._opened())).sketches[0]
        return thinned(first) if isinstance(first, StrokeSeq) else first

    def is_picture(self) -> bool:
        if self.file is None or self.strokes is not None:
            return False
        try:
            width, height = Image.open(self._opened(), formats=FORMATS).size
        except Exception:  # Reading it as a sketch will say what is wrong.
            return False
        if width * height > MAX_PIXELS:
            problem = f"the picture has over {MAX_PIXELS:,} pixels; halve its sides"
            raise InputError(problem, self.filename)
        return True

    def _opened(self) -> io.BytesIO:
        file = io.BytesIO(self.file or b"")
        file.name = self.filename
        return file


def within_limits(sketch: StrokeSeq) -> StrokeSeq:
    for level, most in (("point", MAX_POINTS), ("stroke", MAX_STROKES)):
        if (count := sketch.count(level)) > most:
            raise InputError(f"the drawing has {count:,} {level}s; expected at most {most:,}")
    return sketch


def thinned(sketch: StrokeSeq) -> StrokeSeq:
    """With room left to draw on: its longest strokes, in their order, and their main points."""
    longest = np.argsort(-sketch.stroke_lengths(), kind="stable")[: MAX_STROKES * 3 // 4]
    sketch = sketch.keep_points(np.isin(sketch.stroke_of_point, longest))
    return sketch.simplify(0, MAX_POINTS // 2) if len(sketch.points) > MAX_POINTS // 2 else sketch


def opened(drawing: Drawing) -> dict[str, Any]:
    """A file's strokes and, of a picture, a preview. A photo may have no lines to trace."""
    preview = None
    if drawing.is_picture():
        photo = read_photo(drawing.file, PREVIEW)
        if np.ptp(np.asarray(photo)):  # White ink on a clear ground leaves nothing to see.
            preview = data_url(reduced(photo, PREVIEW), "jpeg")
    try:
        strokes = listed(thinned(drawing.sketch().trace()))
    except InputError:
        if preview is None:
            raise
        strokes = []
    return {"strokes": strokes, "preview": preview}


def written(result: Any, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        result.save(path := Path(folder, f"sketch{suffix}"))
        return path.read_bytes()


def listed(sketch: StrokeSeq) -> list[Any]:
    """The strokes of one sketch, without the digits that float32 makes up."""
    return sketch.nested(sketch.points.astype(str).astype(float).tolist())[0]


def reduced(image: Image.Image, side: int) -> Image.Image:
    scale = min(side / max(image.size), 1)
    return ImageOps.fit(
        image, (max(int(image.width * scale), 1), max(int(image.height * scale), 1))
    )


def encoded(image: Image.Image, kind: str) -> bytes:
    image.save(file := io.BytesIO(), kind, quality=88)
    return file.getvalue()


def data_url(image: Image.Image | bytes, kind: str = "png") -> str:
    content = image if isinstance(image, bytes) else encoded(image, kind)
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
