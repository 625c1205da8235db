"""The indexes that were given at start-up, and thumbnails of what they hold."""

import os
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from starlette.exceptions import HTTPException

from sketchzoo import Index, StrokeSeq
from sketchzoo.files import PathLike
from sketchzoo.search import Matches
from sketchzoo.sketch import Chunk
from sketchzoo.tasks import SAMPLE_HOUSE
from sketchzoo_studio.drawings import encoded, reduced
from sketchzoo_studio.results import picture
from sketchzoo_studio.shelf import Worker

SIDE, PEN, REMEMBERED = 256, 4, 1024


class Collection:
    """An item is asked for by its numbers in the index, so a request can name no other file."""

    def __init__(self, path: PathLike) -> None:
        self.index = Index.open(Path(path))
        self.worker = Worker(lambda: self.index)
        self.thumbnail = lru_cache(REMEMBERED)(self._thumbnail)
        self._numbers = {source: number for number, source in enumerate(self.index.sources)}

    def describe(self) -> dict[str, Any]:
        index = self.index
        return {"kind": index.kind, "items": len(index), "model": index.model.config.name}

    def search(self, source: Any, top_k: int) -> list[dict[str, Any]]:
        row = next(self.index.search(source, top_k).rows())
        return [
            {
                "name": printable(PurePath(path).name),
                "path": printable(path),
                "source": self._numbers[path],
                "record": record,
                "score": score,
            }
            | ({"time": row["times"][at]} if "times" in row else {})
            for at, (path, record, score) in enumerate(
                zip(row["matches"], row["records"], row["scores"], strict=True)
            )
        ]

    def _thumbnail(self, source: int, record: int) -> bytes:
        """The item's cell in a sheet of results, so any kind of item has one."""
        items, kind = self.index.items, self.index.kind
        found = np.flatnonzero((items.places[:, 0] == source) & (items.places[:, 1] == record))
        if not len(found):
            raise HTTPException(404, "the index has no such item")
        query = Chunk(StrokeSeq.from_lists([SAMPLE_HOUSE]))
        sheet = Matches.of(
            [query], np.zeros((1, 1), np.float32), items, found[None, :1], kind, self.index.model
        )
        cell: Any = [*sheet.drawables()][1]
        raster = cell.render(SIDE, PEN) if isinstance(cell, StrokeSeq) else cell
        return encoded(reduced(picture(raster), SIDE), "jpeg")


def printable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return os.fsencode(name).decode(errors="replace")
