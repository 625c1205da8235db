"""What a locator promises besides."""

import dataclasses
import io

import numpy as np
from PIL import Image

from sketchzoo.datasets import Dataset
from sketchzoo.sketch.photos import read_photo
from sketchzoo.testing import geometry
from sketchzoo.testing.drawings import pictured
from sketchzoo.testing.subject import Subject, TaskChecks, require

SCENES = 4


def boxed() -> Dataset:
    """The shapes, each with a photo that has one of its class in a corner."""
    data, scenes = pictured(), []
    for number, photo in enumerate(data.extras["photo"][:SCENES]):
        corner, file = np.array(divmod(number, 2)), io.BytesIO()
        scene = Image.new("RGB", (128, 128), "navy")
        scene.paste(read_photo(photo), (*(64 * corner).tolist(),))
        scene.save(file, "PNG")
        scenes.append((file.getvalue(), np.array([[*corner, *corner + 1]], np.float32) / 2))
    photos, boxes = (np.fromiter(each, object)[data.targets] for each in zip(*scenes, strict=True))
    return dataclasses.replace(data, extras={"photo": photos, "boxes": boxes}, gallery=None)


def check_boxes_lie_in_the_photo(subject: Subject) -> None:
    photo = read_photo(subject.examples.extras["photo"][0]).resize((300, 100))
    found = subject.model.locate(subject.sketches[:2], photo, threshold=0)
    require(len(found) == 2, f"2 sketches gave {len(found)} rows")
    for boxes, scores in zip(found.boxes, found.scores, strict=True):
        inside = (boxes >= 0).all() and (boxes <= (300, 100, 300, 100)).all()
        require(len(boxes) and inside, "there is no box, or one leaves the photo")
        require((np.diff(scores) <= 0).all(), "the best box is not the first")


CHECKS = TaskChecks(
    checks=(*geometry.INVARIANCES, check_boxes_lie_in_the_photo),
    examples=boxed,
    goal=lambda before, after: after >= 0.5,
)
