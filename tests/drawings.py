"""Made-up drawings for tests."""

import numpy as np
from hypothesis import strategies as st

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset, Origin

_points = st.tuples(st.integers(-300, 300), st.integers(-300, 300))
_sketches = st.lists(st.lists(_points, min_size=1, max_size=8), min_size=1, max_size=4)
batches = st.lists(_sketches, min_size=1, max_size=4).map(StrokeSeq.from_lists)


def scribbles(count, seed=0):
    rng = np.random.default_rng(seed)
    return StrokeSeq.from_lists(
        [rng.uniform(0, 255, (rng.integers(1, 12), 2)) for _ in range(rng.integers(1, 6))]
        for _ in range(count)
    )


def polygons(per_class=16, seed=0):
    """Wobbly triangles, squares and octagons."""
    rng = np.random.default_rng(seed)
    targets = np.arange(3).repeat(per_class)
    angles = [np.linspace(0, 2 * np.pi, (3, 4, 8)[target] + 1) for target in targets]
    sketches = StrokeSeq.from_lists(
        [np.stack([np.cos(a), np.sin(a)], 1) + rng.normal(0, 0.04, (len(a), 2))] for a in angles
    )
    return Dataset(
        Origin("polygons"), "train", sketches, ("triangle", "square", "octagon"), targets
    )
