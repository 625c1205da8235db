"""Making sketches and photos look alike, for the models that compare them."""

from typing import Annotated, Any, Literal

import cv2
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray
from PIL.Image import Image, Resampling

from sketchzoo.sketch.preprocessing import Preprocessing
from sketchzoo.sketch.ragged import Floats
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.rendering import inner_side
from sketchzoo.sketch.strokes import StrokeSeq

Bytes = NDArray[np.uint8]
Grey = Annotated[float, Meta(ge=0, le=1)]
GAP = 1 / 18
"""An outline counts as closed if its gaps are under this share of the picture."""
BACKGROUND = 20
"""A pixel is of the object if a colour differs by more from the picture's edge."""
FLATTEST = 0.25


class MatchInput(Preprocessing, frozen=True):
    """Strokes centred in the unit square, and photos as squares. A picture is traced first."""

    size: Annotated[int, Meta(ge=16, le=1024)] = 168
    pen: Annotated[float, Meta(gt=0, le=32)] = 1.0
    paper: Grey = 0.55
    inside: Grey = 0.9
    """The brightness around a sketch and within its outline. A solid looks more like a photo."""
    frame: Literal["photo", "object", "stretched"] = "photo"
    """The square holds the whole photo, or its object cut from a plain background. Stretched, both
    that object and the sketch fill it."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        strokes = sketches.trace().normalize()
        if self.frame != "stretched":
            return strokes
        low, high = strokes.bounds()
        sides = (high - low).clip(FLATTEST)[strokes.sketch_of_point]
        return strokes.replace(points=(strokes.points - 0.5) / sides + 0.5)

    def solids(self, view: StrokeSeq) -> Bytes:
        """[sketches, size, size, 3]: black lines, filled and on paper."""
        ink = view.render(self.size, self.pen).pixels[:, 0]
        inside = np.stack([*map(enclosed, ink)])
        grey = (1 - ink) * np.where(inside, np.float32(self.inside), np.float32(self.paper))
        return as_bytes(grey)[..., None].repeat(3, axis=3)

    def square(self, photo: Image) -> Bytes:
        """[size, size, 3]"""
        if self.frame == "photo":
            return np.asarray(photo.resize((self.size,) * 2, Resampling.BICUBIC, reducing_gap=3))
        pixels = np.asarray(photo)
        edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        ground = np.median(edge, axis=0)
        plain = cv2.inRange(pixels, ground - BACKGROUND, ground + BACKGROUND)
        left, top, width, height = cv2.boundingRect(cv2.bitwise_not(plain))
        cut = photo.crop((left, top, left + width, top + height)) if width else photo
        sides = np.array(cut.size) / max(cut.size)
        sides /= sides.clip(FLATTEST) if self.frame == "stretched" else 1
        width, height = (sides * inner_side(self.size, self.pen)).round().clip(1).astype(int)
        square = np.full((self.size, self.size, 3), ground, np.uint8)
        left, top = (self.size - width) // 2, (self.size - height) // 2
        square[top : top + height, left : left + width] = np.asarray(cut.resize((width, height)))
        return square


def as_bytes(values: NDArray[Any]) -> Bytes:
    """From 0 to 1, in a quarter of the memory."""
    return (255 * values + 0.5).astype(np.uint8)


def edges(squares: Bytes) -> Floats:
    """[photos, size, size]: Canny's edges as ink."""
    found = [cv2.Canny(cv2.GaussianBlur(square, (0, 0), 1), 40, 100) for square in squares]
    return np.stack(found) / np.float32(255)


def outlined(ink: Floats) -> Floats:
    """From [pictures, size, size] to two channels: the lines, and what they enclose."""
    return np.stack([ink, np.stack([*map(enclosed, ink)])], axis=1, dtype=np.float32)


def nearness(ink: Floats) -> Floats:
    """[pictures, size, size]: 1 on a line, and falling with the distance from it."""
    apart = [cv2.distanceTransform((each < 0.3).view(np.uint8), cv2.DIST_L2, 3) for each in ink]
    return np.exp(np.stack(apart) / -(GAP * ink.shape[1]), dtype=np.float32)


def enclosed(ink: Floats) -> NDArray[np.bool_]:
    reach = round(len(ink) * GAP / 2)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    walls = cv2.dilate(np.pad(ink > 0.3, reach + 1).view(np.uint8), disc)
    cv2.floodFill(walls, None, (0, 0), (2,))
    inner = slice(reach + 1, -reach - 1)
    return cv2.erode((walls != 2).view(np.uint8), disc)[inner, inner] > 0
