"""`StrokeSeq`: sketches as the paths that the pen took."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.batch import Batch, Names, column, join_column
from sketchzoo.sketch.ragged import Floats, Indices, Mask

if TYPE_CHECKING:
    from sketchzoo.sketch.graph import SketchGraph
    from sketchzoo.sketch.raster import Raster

# The optional fields: name -> (one value per, dtype, shape of a value, value where it is unknown).
OPTIONAL: dict[str, tuple[str, type, tuple[int, ...], Any]] = {
    "time": ("point", np.float64, (), np.nan),
    "pressure": ("point", np.float32, (), np.nan),
    "part": ("point", np.int32, (), -1),
    "color": ("stroke", np.uint8, (3,), 0),
    "width": ("stroke", np.float32, (), np.nan),
    "label": ("sketch", object, (), None),
    "key": ("sketch", object, (), None),
    "canvas": ("sketch", np.float32, (2,), np.nan),
}


@dataclass(frozen=True, eq=False, repr=False)
class StrokeSeq(Batch):
    """A ragged batch of sketches. Every sketch has a stroke and every stroke has a point."""

    points: Floats
    """[points, 2]: absolute x and y, with y pointing down."""
    stroke_offsets: Indices
    """[strokes + 1]: where each stroke starts in `points`."""
    sketch_offsets: Indices
    """[sketches + 1]: where each sketch starts among the strokes."""
    _: KW_ONLY
    time: NDArray[np.float64] | None = None
    """[points], in milliseconds."""
    pressure: Floats | None = None
    """[points], from 0 to 1."""
    part: NDArray[np.int32] | None = None
    """[points]: the number of the part that each point belongs to, or -1."""
    color: NDArray[np.uint8] | None = None
    """[strokes, 3]: red, green and blue."""
    width: Floats | None = None
    """[strokes], in the units of `points`."""
    label: Names | None = None
    """[sketches]: the name of each sketch's class."""
    key: Names | None = None
    """[sketches]: each sketch's identifier, as text."""
    canvas: Floats | None = None
    """[sketches, 2]: the width and height of the page."""

    def __post_init__(self) -> None:
        fields = vars(self)
        with np.errstate(over="ignore"):
            fields["points"] = np.ascontiguousarray(self.points, np.float32)
        for name in ("stroke_offsets", "sketch_offsets"):
            fields[name] = np.ascontiguousarray(fields[name], np.int64)
        self._check()
        for name, (level, dtype, shape, _) in OPTIONAL.items():
            fields[name] = column(name, fields[name], dtype, (self.count(level), *shape))

    def _check(self) -> None:
        if self.points.ndim != 2 or self.points.shape[1] != 2:
            raise InputError(f"points has shape {self.points.shape}; expected (n, 2)")
        strokes, sketches = self.stroke_offsets, self.sketch_offsets
        for offsets, total in ((strokes, len(self.points)), (sketches, len(strokes) - 1)):
            if offsets.ndim != 1 or not offsets.size or offsets[0] or offsets[-1] != total:
                raise InputError(f"offsets must run from 0 to {total}")
        if (empty := np.diff(sketches) <= 0).any():
            raise InputError("the drawing is empty; expected a stroke", record=int(empty.argmax()))
        if (empty := np.diff(strokes) <= 0).any():
            record = int(self.sketch_of_stroke[empty.argmax()])
            raise InputError("a stroke is empty; expected a point", record=record)
        if not (finite := np.isfinite(self.points)).all():
            record = int(self.sketch_of_point[finite.argmin() // 2])
            raise InputError("a coordinate is not finite; expected plain numbers", record=record)

    @classmethod
    def from_lengths(
        cls, points: ArrayLike, stroke_lengths: ArrayLike, stroke_counts: ArrayLike, **fields: Any
    ) -> Self:
        """From flat points, the number of points in each stroke and of strokes in each sketch."""
        offsets = ragged.offsets_of(stroke_lengths), ragged.offsets_of(stroke_counts)
        return cls(np.asarray(points), *offsets, **fields)

    @classmethod
    def from_lists(cls, sketches: Iterable[Iterable[ArrayLike]], **fields: Any) -> Self:
        """From sketches, each a list of strokes, each a list or array of (x, y)."""
        try:
            nested = [[np.asarray(stroke, float) for stroke in sketch] for sketch in sketches]
            nested = [[stroke for stroke in sketch if stroke.size] for sketch in nested]
            strokes = [stroke for sketch in nested for stroke in sketch]
            points = np.concatenate([np.empty((0, 2)), *strokes])
        except TypeError, ValueError, OverflowError:
            raise InputError("expected sketches of strokes of (x, y) points") from None
        return cls.from_lengths(points, [*map(len, strokes)], [*map(len, nested)], **fields)

    def to_lists(self) -> list[list[list[list[float]]]]:
        """The inverse of `from_lists`."""
        return self.nested(self.points.tolist())

    def nested(self, values: list[Any]) -> list[list[list[Any]]]:
        """A value for each point, as a list for each stroke of each sketch."""
        strokes = [values[a:b] for a, b in pairwise(self.stroke_offsets.tolist())]
        return [strokes[a:b] for a, b in pairwise(self.sketch_offsets.tolist())]

    # Structure

    def __len__(self) -> int:
        return len(self.sketch_offsets) - 1

    def __repr__(self) -> str:
        counts = f"sketches={len(self)}, strokes={self.count('stroke')}, points={len(self.points)}"
        present = [name for name in OPTIONAL if getattr(self, name) is not None]
        return f"StrokeSeq({', '.join([counts, *present])})"

    def count(self, level: str) -> int:
        """The number of `"point"`s, `"stroke"`s or `"sketch"`es in the batch."""
        strokes = len(self.stroke_offsets) - 1
        return {"point": len(self.points), "stroke": strokes, "sketch": len(self)}[level]

    @property
    def point_offsets(self) -> Indices:
        """[sketches + 1]: where each sketch starts in `points`."""
        return self.stroke_offsets[self.sketch_offsets]

    @property
    def sketch_of_point(self) -> Indices:
        return ragged.owners(self.point_offsets)

    @property
    def sketch_of_stroke(self) -> Indices:
        return ragged.owners(self.sketch_offsets)

    @property
    def stroke_of_point(self) -> Indices:
        return ragged.owners(self.stroke_offsets)

    @property
    def stroke_ends(self) -> Mask:
        """[points]: true where the pen lifts after the point."""
        ends = np.zeros(len(self.points), bool)
        ends[self.stroke_offsets[1:] - 1] = True
        return ends

    def gather(self, stroke_offsets: Indices, sketch_offsets: Indices, **rows: Indices) -> Self:
        """Regroup the chosen `point`, `stroke` and `sketch` rows, with all their fields.

        A level that is not named keeps its rows.
        """
        fields = {
            name: values[rows[level]]
            for name, (level, *_) in OPTIONAL.items()
            if level in rows and (values := getattr(self, name)) is not None
        }
        if "point" in rows:
            fields["points"] = self.points.take(rows["point"], axis=0)
        return self.replace(stroke_offsets=stroke_offsets, sketch_offsets=sketch_offsets, **fields)

    def take(self, indices: Indices) -> Self:
        strokes, sketch_offsets = ragged.select(self.sketch_offsets, indices)
        points, stroke_offsets = ragged.select(self.stroke_offsets, strokes)
        return self.gather(
            stroke_offsets, sketch_offsets, point=points, stroke=strokes, sketch=indices
        )

    def keep_points(self, keep: Mask) -> Self:
        """Only the marked points. A stroke that loses all its points goes too."""
        kept = ragged.offsets_of(keep)[self.stroke_offsets]
        alive = np.diff(kept) > 0
        return self.gather(
            np.append(kept[:-1][alive], kept[-1]),
            ragged.offsets_of(alive)[self.sketch_offsets],
            point=np.flatnonzero(keep),
            stroke=np.flatnonzero(alive),
        )

    @classmethod
    def concat(cls, batches: Sequence[Self]) -> Self:
        if len(batches) < 2:
            return batches[0] if batches else cls.from_lists([])
        fields: dict[str, Any] = {}
        for name, (level, _, _, missing) in OPTIONAL.items():
            lengths = [batch.count(level) for batch in batches]
            fields[name] = join_column([getattr(b, name) for b in batches], lengths, missing)
        return cls(
            np.concatenate([batch.points for batch in batches]),
            ragged.join([batch.stroke_offsets for batch in batches]),
            ragged.join([batch.sketch_offsets for batch in batches]),
            **fields,
        )

    # Geometry

    def bounds(self) -> tuple[Floats, Floats]:
        """The top-left and bottom-right corners of each sketch's ink, each [sketches, 2]."""
        starts = self.point_offsets[:-1]
        return np.minimum.reduceat(self.points, starts), np.maximum.reduceat(self.points, starts)

    def segment_lengths(self) -> NDArray[np.float64]:
        """[points]: the ink laid on the way to each point, which is 0 at the start of a stroke."""
        steps = np.diff(self.points.astype(np.float64), axis=0, prepend=0)
        lengths = np.hypot(steps[:, 0], steps[:, 1])
        lengths[self.stroke_offsets[:-1]] = 0
        return lengths

    def stroke_lengths(self) -> NDArray[np.float64]:
        """[strokes]: the ink in each stroke."""
        return np.add.reduceat(self.segment_lengths(), self.stroke_offsets[:-1])

    def normalize(self, size: float = 1.0, *, center: bool = True) -> Self:
        """Scale each sketch so that its longer side is `size`, within the square from 0 to `size`.

        It is centred in that square, or with `center=False` pushed into the top-left corner.
        """
        low, high = (corner.astype(np.float64) for corner in self.bounds())
        extent = (high - low).max(axis=1, keepdims=True)
        scale = size / np.where(extent > 0, extent, 1)
        shift = ((size - (high - low) * scale) / 2 if center else 0) - low * scale
        counts = np.diff(self.point_offsets)
        points = self.points * scale.repeat(counts, axis=0) + shift.repeat(counts, axis=0)
        width = None if self.width is None else self.width * scale[self.sketch_of_stroke, 0]
        return self.replace(points=points, width=width, canvas=None)

    def resample(self, spacing: float) -> StrokeSeq:
        """Spread points evenly along each stroke, at most `spacing` apart, keeping its ends."""
        from sketchzoo.sketch.resampling import resample

        return resample(self, spacing)

    def simplify(self, tolerance: float, max_points: int | None = None) -> StrokeSeq:
        """Drop the points that move the line by at most `tolerance` (Ramer-Douglas-Peucker).

        A sketch that still has over `max_points` is simplified further, until it fits.
        """
        from sketchzoo.sketch.simplifying import simplify

        return simplify(self, tolerance, max_points)

    def unfinished(self, share: ArrayLike) -> StrokeSeq:
        """Each sketch as it stood when this share of its ink had been drawn."""
        from sketchzoo.sketch.prefixes import unfinished

        return unfinished(self, share)

    def preset(self, name: str) -> StrokeSeq | Raster:
        """Apply a published recipe: `"quickdraw"` (simplified strokes) or `"quickdraw-bitmap"`."""
        from sketchzoo.sketch.presets import preset

        return preset(self, name)

    # Conversions

    def render(self, size: int = 256, pen: float | None = None, *, fit: bool = True) -> Raster:
        """Draw each sketch on a square of `size` pixels with a round pen `pen` pixels wide.

        With `fit=False` the coordinates are taken to be pixels already.
        """
        from sketchzoo.sketch.rendering import render

        return render(self, size, pen, fit)

    def trace(self) -> Self:
        """The batch itself, so that strokes and pictures alike can be asked for their strokes."""
        return self

    def graph(self, *edges: str, neighbours: int = 8) -> SketchGraph:
        """The points as nodes, with the named edge sets: by default 1-hop, 2-hop and global."""
        from sketchzoo.sketch.graph import build_graph

        return build_graph(self, edges or ("1-hop", "2-hop", "global"), neighbours)

    def padded(self, length: int | None = None) -> tuple[Floats, Mask]:
        """[sketches, length, 3] of x, y and pen lift, and a mask that is true for real points."""
        from sketchzoo.sketch.sequences import pad

        return pad(self, np.column_stack([self.points, self.stroke_ends]), length)

    def to_stroke3(self) -> list[Floats]:
        """For each sketch, rows of (dx, dy, pen lifts after this point), starting from (0, 0)."""
        from sketchzoo.sketch.sequences import to_stroke3

        return to_stroke3(self)

    def to_stroke5(self, length: int | None = None) -> Floats:
        """[sketches, length, 5] of dx, dy and the one-hot states: pen down, pen lifts, finished."""
        from sketchzoo.sketch.sequences import to_stroke5

        return to_stroke5(self, length)

    @staticmethod
    def from_stroke3(sketches: Iterable[ArrayLike], **fields: Any) -> StrokeSeq:
        """The inverse of `to_stroke3`. One [points, 3] array is one sketch."""
        from sketchzoo.sketch.sequences import from_stroke3

        return from_stroke3(sketches, **fields)

    @staticmethod
    def from_stroke5(sketches: Iterable[ArrayLike], **fields: Any) -> StrokeSeq:
        """The inverse of `to_stroke5`. One [points, 5] array is one sketch."""
        from sketchzoo.sketch.sequences import from_stroke5

        return from_stroke5(sketches, **fields)
