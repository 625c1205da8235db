"""Saving and showing, for the sketch types and for results that have a picture."""

import io
import json
import os
from collections.abc import Iterable
from typing import Any

from sketchzoo.files import PathLike, writing

SHOWN_IN_NOTEBOOKS = 32


class Showable:
    """A subclass has a length and can be sliced."""

    def save(self, path: PathLike, **options: Any) -> None:
        """Write it in the format that the file's suffix names."""
        from sketchzoo.sketch.writing import write

        write(self.drawables(), path, self.picture_options(), **options)

    def drawable(self) -> Any:
        """It as strokes or pixels, which is what file formats hold."""
        return self

    def drawables(self) -> Iterable[Any]:
        """The same in several batches, for pictures of different sizes."""
        return [self.drawable()]

    def picture_options(self) -> dict[str, Any]:
        """Defaults for the writers that have these options."""
        return {}

    def _repr_png_(self: Any) -> bytes | None:
        from sketchzoo.sketch.writing import writer_for

        if not len(self):
            return None
        picture, shown = io.BytesIO(), self[:SHOWN_IN_NOTEBOOKS]
        writer_for(".png")(shown.drawables(), picture, **shown.picture_options())
        return picture.getvalue()


class Tabular(Showable):
    """A result that a `.json` or `.ndjson` file holds as its rows, and any other as its picture."""

    def rows(self) -> Iterable[dict[str, Any]]:
        raise NotImplementedError

    def save(self, path: PathLike, **options: Any) -> None:
        name = os.fspath(path).lower()
        if not name.endswith((".json", ".jsonl", ".ndjson")):
            super().save(path, **options)
            return
        values = [[*self.rows()]] if name.endswith(".json") else self.rows()
        with writing(path) as file:
            file.writelines(f"{json.dumps(value)}\n".encode() for value in values)
