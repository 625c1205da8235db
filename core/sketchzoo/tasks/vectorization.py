"""Vectorization: from a picture to lines."""

from collections.abc import Callable
from operator import methodcaller
from typing import TYPE_CHECKING, Any, ClassVar

import numba
import numpy as np
from numpy.typing import NDArray

from sketchzoo.hub.model import Model, Observations, pools
from sketchzoo.sketch import Raster, StrokeSeq, traced
from sketchzoo.sketch.ragged import Floats, Indices, Mask
from sketchzoo.sketch.rendering import default_pen, place
from sketchzoo.sketch.resampling import pen_trace

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

PAGE = 256
"""The metrics are in pixels of a square picture with this side."""
NEAR = 2
SAMPLES = 8


class Vectorizer(Model):
    """A subclass provides `redrawn`. The core carries its result back to the caller's page."""

    validated_on = 128
    measured_on_pictures: ClassVar[bool] = True
    """Whether `eval` gives it a picture of each sketch, or the strokes themselves."""

    def redrawn(self, view: StrokeSeq) -> StrokeSeq:
        """The points to store for at most `batch_size` sketches, with a stroke or more for each.

        Both lie in the unit square, in which the ink is centred. A picture has been traced.
        """
        raise NotImplementedError

    def result(self, stored: StrokeSeq) -> Any:
        """What these points stand for, if not plain strokes. Its `drawable()` gives strokes."""
        return stored

    def vectorize(self, source: Any) -> Any:
        """The lines of each sketch, in its own coordinates: for a picture, its pixels."""
        return self.result(self.stored(source, self.redrawn))

    def stored(self, source: Any, redrawn: Callable[[StrokeSeq], StrokeSeq]) -> StrokeSeq:
        """What `redrawn` makes of `source`, in the caller's coordinates."""
        parts, size = [], self.batch_size
        for pool in pools(self.views(source, methodcaller("trace")), size):
            every = StrokeSeq.concat([chunk.sketches.trace() for chunk in pool])
            for start in range(0, len(every), size):
                given = every[start : start + size]
                with self.answering(len(given)):
                    parts.append(restored(redrawn(given.normalize()), given))
        return StrokeSeq.concat(parts)

    def answer(self, source: Any) -> NDArray[np.float32]:
        view = traced([*self.views(source, methodcaller("trace"))]).normalize()
        return pen_trace(self.vectorize(view).drawable(), SAMPLES)[..., :2].reshape(len(view), -1)

    def observe(self, examples: Dataset) -> Observations:
        truth, given = self.posed(examples)
        return self.compared(self.stored(given, self.redrawn), truth)

    def compared(self, stored: StrokeSeq, truth: StrokeSeq) -> Observations:
        return fidelity(self.result(stored).drawable(), truth) | {
            "size (numbers a sketch)": 2.0 * np.diff(stored.point_offsets)
        }

    def posed(self, examples: Dataset) -> tuple[StrokeSeq, StrokeSeq | Raster]:
        """The true strokes on the page of the metrics, and what the model gets to see of them."""
        truth = place(traced(examples.sketches), PAGE, default_pen(PAGE))
        return truth, truth.render(PAGE, fit=False) if self.measured_on_pictures else truth


def restored(found: StrokeSeq, given: StrokeSeq) -> StrokeSeq:
    """From the unit square to where `given` lies. Strokes with no width get its widest."""
    low, high = (corner.astype(np.float64) for corner in given.bounds())
    extent, owner = (high - low).max(axis=1), found.sketch_of_point
    width = None if found.width is None else found.width * extent[found.sketch_of_stroke]
    if width is None and given.width is not None:
        width = np.fmax.reduceat(given.width, given.sketch_offsets[:-1])[found.sketch_of_stroke]
    return found.replace(
        points=(found.points - 0.5) * extent[owner, None] + ((low + high) / 2)[owner],
        width=width,
        label=given.label,
        key=given.key,
        canvas=given.canvas,
    )


def fidelity(lines: StrokeSeq, truth: StrokeSeq) -> dict[str, NDArray[np.float64]]:
    """For each sketch, how near the lines lie to the true ones, and those to them."""
    means = []
    for these, those in ((lines, truth), (truth, lines)):
        even = these.resample(1)
        gaps, offsets = nearest_segments(even, those)[0], even.point_offsets
        means.append(np.add.reduceat([gaps, gaps <= NEAR], offsets[:-1], 1) / np.diff(offsets))
    (stray, precision), (missed, recall) = means
    return {
        "chamfer distance (px)": (stray + missed) / 2,
        f"F-score within {NEAR} px": 2 * precision * recall / (precision + recall).clip(1e-9),
    }


def nearest_segments(these: StrokeSeq, lines: StrokeSeq) -> tuple[Floats, Indices]:
    """For each point, how far its sketch's lines are, and where their nearest segment starts."""
    offsets = these.point_offsets, lines.point_offsets
    return _nearest(these.points, lines.points, *offsets, lines.stroke_ends)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _nearest(
    points: Floats, lines: Floats, ours: Indices, theirs: Indices, ends: Mask
) -> tuple[Floats, Indices]:
    gaps, found = np.empty(len(points), np.float32), np.zeros(len(points), np.int64)
    for sketch in range(len(ours) - 1):
        for point in range(ours[sketch], ours[sketch + 1]):
            least = np.inf
            for a in range(theirs[sketch], theirs[sketch + 1]):
                b = a if ends[a] else a + 1
                x, y = points[point, 0] - lines[a, 0], points[point, 1] - lines[a, 1]
                dx, dy = lines[b, 0] - lines[a, 0], lines[b, 1] - lines[a, 1]
                along = min(max((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-30), 0.0), 1.0)
                squared = (x - along * dx) ** 2 + (y - along * dy) ** 2
                if squared < least:
                    least, found[point] = squared, a
            gaps[point] = np.sqrt(least)
    return gaps, found
