"""The user's own examples: one ndjson file, which `sketchzoo finetune` takes as it is."""

import secrets
from pathlib import Path
from typing import Any

from filelock import FileLock

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import traced
from sketchzoo_studio.drawings import listed

MOST, MOST_POINTS = 2_000, 512


class Examples:
    """Each change reads the file and replaces it whole, so tabs and studios can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> StrokeSeq:
        if not self.path.exists():
            return StrokeSeq.from_lists([], label=[], key=[])
        every = traced(self.path)
        if every.label is None or every.key is None or not all([*every.label, *every.key]):
            raise InputError("expected a `word` and a `key_id` on every line", str(self.path))
        return every

    def describe(self) -> list[dict[str, Any]]:
        return [*map(_described, self.read())]

    def add(self, sketch: StrokeSeq, label: str) -> dict[str, Any]:
        new = StrokeSeq.from_lists(sketch.normalize(255).simplify(0.25, MOST_POINTS).to_lists())
        new = new.replace(points=new.points.round(1), label=[label], key=[secrets.token_hex(8)])
        with self._lock():
            if len(every := self.read()) >= MOST:
                raise InputError(f"there are {MOST:,} examples; for more, use `sketchzoo finetune`")
            (every + new).save(self.path)
        return _described(new)

    def remove(self, key: str) -> None:
        with self._lock():
            every = self.read()
            if len(kept := every[every.key != key]):
                kept.save(self.path)
            else:
                self.path.unlink(missing_ok=True)

    def _lock(self) -> FileLock:
        return FileLock(self.path.with_name(f".{self.path.name}.lock"))


def _described(example: Any) -> dict[str, Any]:
    return {"id": example.key[0], "label": example.label[0], "strokes": listed(example)}
