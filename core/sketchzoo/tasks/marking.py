"""What the tasks share that say something about each point of a sketch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from operator import methodcaller
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.errors import InputError
from sketchzoo.hub.model import POOLED_BATCHES, Model, pools
from sketchzoo.sketch import SpreadInput, StrokeSeq, ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.showing import Showable

QUARTERS = 4
_trace = methodcaller("trace")


@dataclass(frozen=True, eq=False, repr=False)
class Marked(Showable):
    """The caller's sketches, and where they came from. A result adds what was found in them."""

    strokes: StrokeSeq
    """The caller's own points. For a picture, they are its traced lines."""
    sources: list[str | None]
    """The file that each sketch came from, if it came from one."""
    indices: list[int]
    """The place of each sketch within its file or batch, from 0."""

    @classmethod
    def of(cls, given: Marked, **found: Any) -> Self:
        return cls(**vars(given) | found)

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        lists = {
            field.name: [row for part in parts for row in getattr(part, field.name)]
            for field in fields(cls)[1:]
        }
        return cls(StrokeSeq.concat([part.strokes for part in parts]), **lists)

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Self:
        chosen = np.atleast_1d(np.arange(len(self))[index])
        lists = {f.name: [getattr(self, f.name)[at] for at in chosen] for f in fields(self)[1:]}
        return type(self)(self.strokes[chosen], **lists)

    def drawable(self) -> Any:
        return self.strokes

    def place(self, row: int) -> str:
        source = self.sources[row]
        return f"{source}[{self.indices[row]}]" if source else str(self.indices[row])


class Pointwise(Model):
    """A model whose `forward` takes `points`, [sketches, points, 2] from -1 to 1 with y down, and
    `starts`, [sketches, points], which is true where a stroke begins.

    Unless its task says otherwise, it gives [sketches, places, values]. A place is a point, or a
    whole piece of the stored `SpreadInput`.
    """

    preprocessing: SpreadInput
    batch_size = 64

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {
            "points": view.points.reshape(len(view), -1, 2) * 2 - 1,
            "starts": np.roll(view.stroke_ends, 1).reshape(len(view), -1),
        }

    def given(self, source: Any, lines: Callable[[Any], StrokeSeq] = _trace) -> Iterator[Marked]:
        """`source` as strokes, in portions that are worth a pass through the network."""
        size = self.batch_size * POOLED_BATCHES
        for pool in pools(self.views(source, lines), size):
            yield Marked(
                StrokeSeq.concat([chunk.sketches.trace() for chunk in pool]),
                [chunk.source for chunk in pool for _ in range(len(chunk.sketches))],
                [chunk.start + at for chunk in pool for at in range(len(chunk.sketches))],
            )

    def batches(
        self, view: StrokeSeq, **per_sketch: NDArray[Any]
    ) -> Iterator[tuple[Indices, dict[str, Tensor]]]:
        """The sketches with one number of points together: their points, and `forward`'s inputs."""
        sizes = np.diff(view.point_offsets)
        usual = self.preprocessing.pieces * self.preprocessing.run
        for size in np.unique(sizes):
            alike = np.flatnonzero(sizes == size)
            step = len(alike) if self.training else max(self.batch_size // (size // usual) ** 2, 1)
            for chosen in np.array_split(alike, -(-len(alike) // step)):
                inputs = self.inputs(view if len(chosen) == len(view) else view[chosen])
                for name, values in per_sketch.items():
                    inputs[name] = torch.as_tensor(values[chosen], device=self.device)
                yield ragged.select(view.point_offsets, chosen)[0], inputs

    def at_points(self, view: StrokeSeq, network: Any = None, **per_sketch: NDArray[Any]) -> Any:
        """What `forward`, or another `network`, says at each of the view's points."""
        places, outputs = [], []
        with self.answering(len(view)):
            for points, inputs in self.batches(view, **per_sketch):
                output = (network or self)(**inputs).flatten(0, 1).float().cpu().numpy()
                places.append(points)
                outputs.append(output.repeat(len(points) // len(output), axis=0))
        return np.concatenate(outputs)[np.concatenate(places).argsort(kind="stable")]

    def quarters(self, view: StrokeSeq, values: NDArray[Any]) -> NDArray[np.float32]:
        """Values for each point as a row for each sketch: their mean over each quarter of it."""
        sizes = np.diff(view.point_offsets)
        edges = np.append(0, (sizes.repeat(QUARTERS) / QUARTERS).cumsum()[:-1]).astype(np.int64)
        totals = np.add.reduceat(values, edges).reshape(len(view), -1)
        return (totals * QUARTERS / sizes[:, None]).astype(np.float32)


def ink_weights(sketches: StrokeSeq) -> NDArray[np.float64]:
    """[points]: the ink laid on the way to each, on a page of 256. A stroke's first point has 1."""
    weights = sketches.normalize(255).segment_lengths()
    weights[sketches.stroke_offsets[:-1]] = 1
    return weights


def require_parts(sketches: Any, dataset: str) -> StrokeSeq:
    if not isinstance(sketches, StrokeSeq) or sketches.part is None or sketches.part.max() < 0:
        raise InputError(
            f"{dataset} has no part labels; expected strokes such as [xs, ys, parts], with a "
            "part's number for each point"
        )
    return sketches
