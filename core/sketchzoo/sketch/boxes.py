"""The objects in a picture, from the CSV file that goes with it."""

import csv
import io
import logging
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL.Image import Image

from sketchzoo.errors import InputError
from sketchzoo.sketch.photos import name_of
from sketchzoo.sketch.ragged import Floats

log = logging.getLogger(__name__)

COLUMNS = ("classname", "bboxleft", "bboxtop", "bboxright", "bboxbottom")
MOST_OBJECTS, MOST_BYTES = 256, 1 << 20


class Objects(NamedTuple):
    names: tuple[str, ...]
    boxes: Floats
    """[objects, 4]: left, top, right and bottom, as shares of the picture's sides."""


WHOLE = Objects(("",), np.array([[0, 0, 1, 1]], np.float32))


def objects_of(source: Any, picture: Image) -> Objects:
    """From `<name>.csv` beside the picture, or from where the paper's dataset has it.

    A picture without one is a single object of no class.
    """
    if (name := name_of(source)) is None:
        return WHOLE
    path = Path(name).expanduser()
    numbered = path.absolute().parent.parent / "GraphFeatures" / f"{path.stem.lstrip('0')}.csv"
    if not (found := [each for each in (path.with_suffix(".csv"), numbered) if each.is_file()]):
        log.warning("%s has no boxes in %s.csv, so it counts as one object", name, path.stem)
        return WHOLE
    names, boxes = read_boxes(found[0])
    return (
        Objects(names, (boxes / np.array(picture.size * 2, np.float32)).clip(0, 1))
        if names
        else WHOLE
    )


def read_boxes(path: Path) -> Objects:
    """The boxes in pixels."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"this is too large; expected at most {MOST_OBJECTS} boxes", str(path))
    try:
        text = path.read_text("utf-8-sig")
        between = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        table = csv.reader(io.StringIO(text), delimiter=between, skipinitialspace=True)
        header, *rows = [row for row in table if any(map(str.strip, row))] or [[]]
        header = [name.strip().lower() for name in header]
        if missing := [name for name in COLUMNS if header.count(name) != 1]:
            raise ValueError(f"the header lacks {missing[0]}, or repeats it")
        cells = [dict(zip(header, map(str.strip, row), strict=True)) for row in rows]
        boxes = np.array([[row[name] for name in COLUMNS[1:]] for row in cells], np.float32)
    except UnicodeDecodeError:
        raise InputError("the text is not UTF-8; save it as CSV UTF-8", str(path)) from None
    except (OSError, ValueError, csv.Error) as error:
        cause = "a row and the header differ in length" if "zip()" in str(error) else error
        expected = f"the columns {', '.join(COLUMNS)} in the first row"
        raise InputError(f"cannot be read ({cause}); expected {expected}", str(path)) from None
    boxes = boxes.reshape(-1, 4)
    if len(boxes) > MOST_OBJECTS:
        raise InputError(f"got {len(boxes)} boxes; expected at most {MOST_OBJECTS}", str(path))
    if not np.isfinite(boxes).all():
        raise InputError("an edge is not finite; expected pixels", str(path))
    if (boxes[:, 2:] < boxes[:, :2]).any():
        raise InputError("a box ends before it starts; expected its edges in pixels", str(path))
    return Objects(tuple(row[COLUMNS[0]] for row in cells), boxes)
