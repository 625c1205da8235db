"""Formats that hold many sketches as rows of numbers."""

from sketchzoo.registry import Format

# QuickDraw's .bin has no signature, but always a zero byte, which rules out the text formats.
_RECORD_LINE = rb'\s*\{[^\n\0]*"drawing"\s*:'
_LISTS = (
    rb"(\s*\[){2,4}\s*-?\d[^\0]*\Z"
    rb'|(\s*\[){0,3}\s*\{[^{\0]*"(points|strokes|lines|drawing)"\s*:\s*\['
    rb'|(\s*\[){1,3}\s*\{[^{\0]*"(x|lx)"\s*:'
)
_TABLE = rb'(?i)(?=[^\0]*\[\s*\[)([^\0\[{<]*[,;\t|\n])?"? ?drawing[ "]*[,;\t|\r\n]'

FORMATS = (
    Format(
        "quickdraw-ndjson",
        suffixes=(".ndjson", ".jsonl"),
        reader=f"{__name__}.ndjson:read",
        writer=f"{__name__}.ndjson:write",
        signature=_RECORD_LINE,
    ),
    Format(
        "point-lists",
        suffixes=(".json",),
        reader=f"{__name__}.point_lists:read",
        signature=rb"(?!%s)(%s)" % (_RECORD_LINE, _LISTS),
    ),
    Format(
        "quickdraw-bin",
        suffixes=(".bin",),
        reader=f"{__name__}.quickdraw_bin:read",
        writer=f"{__name__}.quickdraw_bin:write",
    ),
    Format(
        "kaggle-csv",
        suffixes=(".csv",),
        reader=f"{__name__}.kaggle_csv:read",
        signature=_TABLE,
    ),
    Format(
        "sketch-rnn-npz",
        suffixes=(".npz",),
        reader=f"{__name__}.npz:read",
        writer=f"{__name__}.npz:write",
        signature=rb"PK\x03\x04",
    ),
    Format(
        "npy",
        suffixes=(".npy",),
        reader=f"{__name__}.npy:read",
        writer=f"{__name__}.npy:write",
        signature=rb"\x93NUMPY",
    ),
    Format(
        "parquet",
        suffixes=(".parquet", ".pq"),
        reader=f"{__name__}.parquet:read",
        writer=f"{__name__}.parquet:write",
        signature=rb"PAR1",
    ),
)
