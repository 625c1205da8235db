"""The object arrays in .npy and .npz files, read without running anything that they name."""

import io
import pickle
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError
from sketchzoo.sketch.limits import MAX_DOCUMENT_BYTES

_ARRAY_NAMES = {
    ("numpy", "dtype"),
    ("numpy", "ndarray"),
    ("numpy.core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("_codecs", "encode"),
}
# Nothing in an array needs a dictionary, a set or a bytearray, each of which can be made costly.
_REFUSED = {
    *pickle.BYTEARRAY8,
    *pickle.DICT,
    *pickle.EMPTY_DICT,
    *pickle.EMPTY_SET,
    *pickle.FROZENSET,
}


class _Call:
    """Notes a call in place of making it: numpy's own unpickling trusts the state it is given."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _Unpickler(pickle._Unpickler):
    """The Python unpickler, as the C one allocates a table of whatever size a file asks for."""

    dispatch: ClassVar = {
        code: load for code, load in pickle._Unpickler.dispatch.items() if code not in _REFUSED
    }

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ARRAY_NAMES:
            named = f"{module}.{name}"[:80]
            raise InputError(f"the pickle names {named!r}; only arrays of numbers are read")
        return _Call


def load_arrays(data: bytes) -> list[NDArray[Any]]:
    """The items of a pickled object array, each an array of numbers."""
    try:
        items = _Unpickler(io.BytesIO(data), encoding="latin1").load().state[-1]
        arrays, size = [], 0
        for item in items:
            arrays.append(_array(*item.state[1:]))
            # A pickle can repeat one large array any number of times in a few bytes.
            if (size := size + arrays[-1].nbytes) > MAX_DOCUMENT_BYTES:
                raise InputError(f"the arrays are over the limit of {MAX_DOCUMENT_BYTES >> 20} MB")
        return arrays
    except InputError:
        raise
    except Exception:  # A damaged pickle can raise anything.
        problem = "the pickle is damaged or holds something else; expected a list of numpy arrays"
        raise InputError(problem) from None


def _array(shape: tuple[int, ...], dtype: _Call, fortran: bool, data: Any) -> NDArray[Any]:
    code = dtype.state[1] + dtype.arguments[0]
    if len(code) != 3 or code[1] not in "iuf":
        raise ValueError(code)
    # Python 2 stored bytes as text, and Python 3's protocol 2 as a call that encodes text.
    data = data.arguments[0] if isinstance(data, _Call) else data
    data = data.encode("latin1") if isinstance(data, str) else data
    return np.frombuffer(data, code).reshape(shape, order="F" if fortran else "C")


def dump_arrays(arrays: list[NDArray[Any]]) -> bytes:
    """A pickled object array that both numpy 1 and numpy 2 load."""
    data = pickle.dumps(np.fromiter(arrays, object, len(arrays)), protocol=3)
    return data.replace(b"numpy._core.multiarray", b"numpy.core.multiarray", 1)
