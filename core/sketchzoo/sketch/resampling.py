"""Even spacing of points along strokes."""

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.strokes import StrokeSeq

MAX_RESAMPLED_POINTS = 200_000_000


def resample(sketches: StrokeSeq, spacing: float) -> StrokeSeq:
    """Time and pressure are interpolated; a new point takes the part of the nearest old one."""
    if not spacing > 0:
        raise InputError(f"got spacing={spacing}; expected a positive distance")
    lengths = sketches.stroke_lengths()
    steps = np.ceil(lengths / spacing)
    if steps.sum() > MAX_RESAMPLED_POINTS:
        raise InputError(
            f"spacing={spacing} would make over {MAX_RESAMPLED_POINTS:,} points; "
            "normalize first, or resample fewer sketches at a time"
        )
    offsets = ragged.offsets_of(steps.astype(np.int64) + 1)
    stroke = ragged.owners(offsets)
    first, last = sketches.stroke_offsets[:-1][stroke], sketches.stroke_offsets[1:][stroke] - 1

    travelled = sketches.segment_lengths().cumsum()
    wanted = travelled[first] + ragged.positions(offsets) * (lengths / steps.clip(1))[stroke]
    before = (np.searchsorted(travelled, wanted, side="right") - 1).clip(first, last)
    before[offsets[1:] - 1] = sketches.stroke_offsets[1:] - 1
    before[offsets[:-1]] = sketches.stroke_offsets[:-1]
    after = np.minimum(before + 1, last)
    gap = travelled[after] - travelled[before]
    share = np.divide(wanted - travelled[before], gap, out=np.zeros_like(gap), where=gap > 0)

    blended = {
        name: (values[before].T * (1 - share) + values[after].T * share).T
        for name in ("points", "time", "pressure")
        if (values := getattr(sketches, name)) is not None
    }
    nearest = np.where(share > 0.5, after, before)
    return sketches.gather(offsets, sketches.sketch_offsets, point=nearest).replace(**blended)
