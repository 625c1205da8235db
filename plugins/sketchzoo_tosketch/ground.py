"""Making a plain background white, however it is lit."""

import cv2
import numpy as np
from PIL import Image

from sketchzoo import InputError
from sketchzoo.sketch.likeness import BACKGROUND

SPECK, NEAR = 0.02, 25
"""A patch with less than this share of the object is dirt, unless it lies within a `NEAR`th of the
photo's side of it."""


def on_white(photo: Image.Image, side: int) -> Image.Image:
    """At most `side` pixels a side. The background is a plane of colours through the border."""
    if max(photo.size) > side:
        photo = photo.resize([max(each * side // max(photo.size), 1) for each in photo.size])
    pixels = np.asarray(photo)
    places = np.dstack([*np.indices(pixels.shape[:2]), np.ones(pixels.shape[:2])])
    border = np.pad(np.zeros(np.subtract(pixels.shape[:2], 2).clip(0), bool), 1, constant_values=1)
    border = border[: len(pixels), : pixels.shape[1]]
    at, colours = places[border], pixels[border].astype(float)
    off = abs(colours - np.median(colours, axis=0)).max(axis=1)
    for _ in range(3):  # The object may touch the border.
        usual = off <= np.quantile(off, 0.7)
        plane = np.linalg.lstsq(at[usual], colours[usual])[0]
        off = abs(colours - at @ plane).max(axis=1)
    ground = places @ plane
    shown = abs(pixels - ground).max(axis=2) > BACKGROUND / 2
    if not shown.any():
        raise InputError("the photo is blank; expected one object on a plain background")
    reach = np.ones((1 + max(photo.size) // NEAR,) * 2, np.uint8)
    patches = cv2.connectedComponents(cv2.dilate(shown.view(np.uint8), reach))[1].astype(int)
    kept = (np.bincount(patches[shown], minlength=patches.max() + 1) > SPECK * shown.sum())[patches]
    # What is nearly the background's colour keeps its difference, so a pale object stays.
    whitened = np.where(shown[..., None], pixels, 255 - abs(pixels - ground))
    return Image.fromarray(np.where(kept[..., None], whitened, 255).round().astype(np.uint8))
