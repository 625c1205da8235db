"""The most that a reader accepts. Each limit lies far above real drawings."""

from typing import BinaryIO

from sketchzoo.errors import InputError

MAX_DOCUMENT_BYTES = 256 * 2**20
"""Of a file that has to be parsed whole, or of one record of a streamed file, after unzipping."""
MAX_POINTS_PER_SKETCH = 2_000_000
MAX_PIXELS = 120_000_000
"""Of one picture."""
MAX_NESTING = 200
"""Of groups and references in a document, and of lists within lists."""


def read_document(file: BinaryIO) -> bytes:
    """The whole of a file that cannot be streamed."""
    blocks, size = [], 0
    # One read of the limit's size would reserve that much memory for every small file.
    while block := file.read(2**20):
        blocks.append(block)
        if (size := size + len(block)) > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"the file holds over {MAX_DOCUMENT_BYTES // 2**20} MB, the limit for its format; "
                "split it, or store the drawings as ndjson or Parquet"
            )
    return b"".join(blocks)
