"""What an embedder promises besides."""

import numpy as np

from sketchzoo.testing import geometry
from sketchzoo.testing.drawings import pictured
from sketchzoo.testing.subject import NotApplicable, Subject, TaskChecks, require, spread

LEARNT = 0.8
PHOTOS = 3


def check_vectors_are_as_stated(subject: Subject) -> None:
    model, sketches = subject.model, subject.sketches
    vectors, shape = model.embed(sketches), (len(sketches), model.dimensions)
    require(vectors.shape == shape, f"the vectors have the shape {vectors.shape}, not {shape}")
    unit = np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    require(unit or model.distance != "cosine", "the vectors are not of unit length")


def check_photos_are_embedded(subject: Subject) -> None:
    """Into the sketches' space, and alike alone and in a batch."""
    model, photos = subject.model, [*subject.examples.extras.get("photo", ())][:PHOTOS]
    if "photo" not in model.kinds or not photos:
        raise NotApplicable("it embeds no photos")
    together = model.embed(photos, "photo")
    require(together.shape == (len(photos), model.dimensions), "a photo's vector has another size")
    gap = np.abs(together[-1] - model.embed(photos[-1], "photo")).max()
    require(gap < 1e-2 * spread(together), "a photo's vector depends on the rest of its batch")


CHECKS = TaskChecks(
    checks=(
        *geometry.INVARIANCES,
        geometry.check_extreme_drawings_are_answered,
        check_vectors_are_as_stated,
        check_photos_are_embedded,
    ),
    examples=pictured,
    goal=lambda before, after: after >= LEARNT,
)
