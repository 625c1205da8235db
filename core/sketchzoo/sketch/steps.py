"""A sketch as the pen's steps, which is what generators read and write."""

import numpy as np

from sketchzoo.sketch.preprocessing import StrokeInput
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.sequences import pad
from sketchzoo.sketch.strokes import StrokeSeq

DRAW, JUMP, STOP, PADDING = 0, 1, 2, -1
"""What the pen does after a point. These are stroke-5's three states."""
SPAN = 8.0
"""A finished sketch's longer side, which makes a usual move about 1."""
COLUMNS = 7
MOVE, PLACE, IN_STROKE, JUMPED = slice(0, 2), slice(2, 4), slice(4, 6), slice(6, 7)
"""The columns of a row: a point less the last one, less the sketch's first and less its stroke's
first, and 1 if a stroke starts there."""
GROUPS, SMALLEST_GROUP = 3, 32


class StepInput(StrokeInput, frozen=True):
    def steps(self, view: StrokeSeq) -> tuple[Floats, Indices]:
        """The rows, [sketches, points, 7], and the action after each point."""
        points, ends = view.points * np.float32(SPAN / self.size), view.stroke_ends
        place = points - points[view.point_offsets[view.sketch_of_point]]
        move = np.diff(points, axis=0, prepend=points[:1])
        move[view.point_offsets[:-1]] = 0
        in_stroke = points - points[view.stroke_offsets[view.stroke_of_point]]
        action = np.where(ends, JUMP, DRAW)
        action[view.point_offsets[1:] - 1] = STOP
        columns = [move, place, in_stroke, np.roll(ends, 1), action]
        table, real = pad(view, np.column_stack(columns), None)
        return table[..., :-1], np.where(real, table[..., -1], PADDING).astype(np.int64)


def from_steps(rows: Floats, actions: Indices) -> StrokeSeq:
    """The sketches that `steps` describes, each with its first point at the origin."""
    real = actions != PADDING
    starts = (rows[..., JUMPED.start] > 0) & real
    offsets = np.append(np.flatnonzero(starts[real]), real.sum())
    return StrokeSeq(rows[real][:, PLACE], offsets, np.append(0, starts.sum(axis=1).cumsum()))


def by_length(sketches: StrokeSeq) -> list[Indices]:
    """The places of a few groups of sketches, each of which needs little padding."""
    order = np.diff(sketches.point_offsets).argsort(kind="stable")
    return np.array_split(order, np.clip(len(order) // SMALLEST_GROUP, 1, GROUPS))
