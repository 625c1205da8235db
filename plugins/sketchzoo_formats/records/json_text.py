"""JSON text for whole columns at once, with each number in its shortest exact form."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Indices


def numbers(values: NDArray[Any]) -> pa.Array:
    """[1.5, 2.0, nan] -> ["1.5", "2", "null"]"""
    # Integers are printed several times as fast as floats.
    if (np.abs(values) < 2**53).all() and (values == np.floor(values)).all():
        return pa.array(values.astype(np.int64)).cast(pa.string())
    return pa.array(values, mask=~np.isfinite(values)).cast(pa.string()).fill_null("null")


def bracketed(items: pa.Array, offsets: Indices) -> pa.Array:
    """["1", "2", "3"], [0, 2, 3] -> ["[1,2]", "[3]"]"""
    groups = pa.LargeListArray.from_arrays(offsets, items)
    return pc.binary_join_element_wise("[", pc.binary_join(groups, ","), "]", "")


def joined(columns: list[pa.Array]) -> pa.Array:
    """["1", "2"], ["3", "4"] -> ["[1,3]", "[2,4]"]"""
    return pc.binary_join_element_wise("[", pc.binary_join_element_wise(*columns, ","), "]", "")
