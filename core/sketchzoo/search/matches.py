"""What a search answers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Self

import numpy as np

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.search.items import Items
from sketchzoo.sketch import Batch, Chunk, Raster, chunks
from sketchzoo.sketch.photos import as_raster
from sketchzoo.sketch.ragged import Floats, Indices, Reals
from sketchzoo.sketch.showing import Showable
from sketchzoo.tasks import Embedder

PRINTED_ROWS = 20
HOLD_PHOTOS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".pdf")
CELL, MOST_COLUMNS = 160, 11
BLANK = Raster(np.zeros((1, 1, 8, 8), np.float32))


@dataclass(frozen=True, eq=False, repr=False)
class Matches(Showable):
    """A row for each query, with its best match first. It is drawn as a sheet of the same rows."""

    matches: list[list[str]]
    """The files, or the names of the other sources."""
    records: Indices
    """[queries, matches]: the place of each within its source, from 0."""
    scores: Floats
    """[queries, matches]: the cosine, the share of equal bits, or minus the mean L1 distance."""
    sources: list[str | None]
    indices: list[int]
    """Where each query came from, as in a prediction."""
    queries: list[tuple[Chunk, int]]
    kind: str
    held: Mapping[str, Any]
    model: Embedder

    @classmethod
    def of(
        cls,
        queries: list[Chunk],
        scores: Floats,
        items: Items,
        found: Indices,
        kind: str,
        model: Embedder,
    ) -> Self:
        places = items.places[found]
        each = [(chunk, at) for chunk in queries for at in range(len(chunk.sketches))]
        return cls(
            [[items.sources[number] for number in row] for row in places[..., 0].tolist()],
            places[..., 1],
            scores,
            [chunk.source for chunk, _ in each],
            [chunk.start + at for chunk, at in each],
            each,
            kind,
            items.held,
            model,
        )

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        if not parts:
            raise InputError("got no sketches; expected at least one")
        if len(parts) == 1:
            return parts[0]
        return cls(
            [row for part in parts for row in part.matches],
            np.concatenate([part.records for part in parts]),
            np.concatenate([part.scores for part in parts]),
            [source for part in parts for source in part.sources],
            [index for part in parts for index in part.indices],
            [query for part in parts for query in part.queries],
            parts[0].kind,
            parts[0].held,
            parts[0].model,
        )

    def __len__(self) -> int:
        return len(self.matches)

    def __getitem__(self, rows: int | slice) -> Self:
        at = rows if isinstance(rows, slice) else slice(n := range(len(self))[rows], n + 1)
        columns = self.matches, self.records, self.scores, self.sources, self.indices, self.queries
        return type(self)(*(column[at] for column in columns), self.kind, self.held, self.model)  # type: ignore[arg-type, call-arg]

    @property
    def times(self) -> Reals | None:
        """[queries, matches]: in videos, the second at which each match starts."""
        interval = self.kind != "sketch" and self.model.interval
        return (self.records * interval).round(3) if interval else None

    def rows(self) -> Iterator[dict[str, Any]]:
        """One plain dictionary per query."""
        found = {"source": self.sources, "index": self.indices, "matches": self.matches}
        arrays: dict[str, Any] = {
            "records": self.records,
            "scores": self.scores,
            "times": self.times,
        }
        columns = found | {name: each.tolist() for name, each in arrays.items() if each is not None}
        for values in zip(*columns.values(), strict=True):
            yield dict(zip(columns, values, strict=True))

    def lines(self) -> Iterator[str]:
        for row in self.rows():
            yield f"{row['source'] or ''}[{row['index']}]"
            for match, record, score in zip(
                row["matches"], row["records"], row["scores"], strict=True
            ):
                yield f"  {score:6.3f}  {self._titled(match, record)}"

    def __repr__(self) -> str:
        more = [f"... and {len(self) - PRINTED_ROWS} more"] * (len(self) > PRINTED_ROWS)
        return "\n".join([*self[:PRINTED_ROWS].lines(), *more])

    def _titled(self, match: str, record: int, short: bool = False) -> str:
        name = PurePath(match).name if short else match
        if self.kind != "sketch" and self.model.interval:
            minutes, seconds = divmod(round(record * self.model.interval, 1), 60)
            return f"{minutes:.0f}:{seconds:04.1f} {name}"
        return (
            f"{name}[{record}]" if record or self.kind == "sketch" or match in self.held else name
        )

    # The sheet

    def save(self, path: PathLike, **options: Any) -> None:
        """Write the sheet in the format that the file's suffix names."""
        require_sheet(path, self.kind)
        super().save(path, **options)

    def picture_options(self) -> dict[str, Any]:
        return {"size": CELL, "columns": min(1 + self.scores.shape[1], MOST_COLUMNS)}

    def drawables(self) -> Iterator[Batch]:
        shown: dict[str, dict[int, Batch]] = {}
        for (chunk, at), row in zip(self.queries, self.rows(), strict=True):
            yield chunk.sketches[at].replace(label=[PurePath(chunk.source or "query").name])
            for match, record, score in zip(
                row["matches"], row["records"], row["scores"], strict=True
            ):
                if match not in shown:
                    shown[match] = self._fetched(match)
                title = f"{score:.2f} {self._titled(match, record, short=True)}"
                yield shown[match].get(record, BLANK).replace(label=[title])
            spare = -(1 + len(row["matches"])) % self.picture_options()["columns"]
            yield from [BLANK] * spare

    def _fetched(self, source: str) -> dict[int, Batch]:
        """The source's matches by their records. What can no longer be read is left out."""
        wanted = np.unique(self.records[np.array(self.matches, object) == source]).tolist()
        held, found = self.held.get(source), {}
        with suppress(InputError):
            if self.kind != "sketch":
                found = {at: self._thumbnail(source, at) for at in wanted}
            elif held is not None:
                found = {at: _first(held[at]) for at in wanted}
            else:
                for chunk in chunks(source):
                    end = chunk.start + len(chunk.sketches)
                    inside = [at for at in wanted if chunk.start <= at < end]
                    found |= {at: chunk.sketches[at - chunk.start] for at in inside}
                    if end > wanted[-1]:
                        break
        return found

    def _thumbnail(self, source: str, record: int) -> Batch:
        item, held = source, self.held.get(source)
        if held is not None:
            item, record = (held[0], record) if self.model.interval else (held[record], 0)
        return as_raster(self.model.thumbnail(item, record, 2 * CELL), 2 * CELL)


def require_sheet(path: PathLike, kind: str) -> None:
    if kind != "sketch" and PurePath(path).suffix.lower() not in HOLD_PHOTOS:
        raise InputError(f"a sheet of {kind}s needs one of {' '.join(HOLD_PHOTOS)}", str(path))


def _first(held: Any) -> Batch:
    return next(chunks(held.sketches if isinstance(held, Dataset) else held)).sketches
