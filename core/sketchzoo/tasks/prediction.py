"""What a recogniser answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

PRINTED_ROWS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Prediction:
    """The best guesses, best first: a row per sketch, or per stroke from `predict_online`."""

    labels: list[list[str]]
    scores: NDArray[np.float32]
    """[rows, guesses]: probabilities over all the labels that could be chosen."""
    sources: list[str | None]
    """The file that each sketch came from, if it came from one."""
    indices: list[int]
    """The place of each sketch within its file or batch, from 0."""
    strokes: list[int] | None = None
    """From `predict_online`: how many of the sketch's strokes each row has seen."""

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        return cls(
            [row for part in parts for row in part.labels],
            np.concatenate([part.scores for part in parts]),
            [source for part in parts for source in part.sources],
            [index for part in parts for index in part.indices],
            [count for part in parts for count in part.strokes or ()] or None,
        )

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One plain dictionary per row."""
        columns = {"source": self.sources, "index": self.indices, "strokes": self.strokes}
        columns |= {"labels": self.labels, "scores": self.scores.tolist()}
        present: dict[str, Any] = {name: each for name, each in columns.items() if each is not None}
        for values in zip(*present.values(), strict=True):
            yield dict(zip(present, values, strict=True))

    def table(self, limit: int | None = None) -> str:
        """A line per row, in aligned columns."""
        cells = [
            [*self._heading(row), *map("{} {:.1%}".format, labels, self.scores[row], strict=True)]
            for row, labels in enumerate(self.labels[:limit])
        ]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join(
            "   ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in cells
        )

    def _heading(self, row: int) -> Iterator[str]:
        source, index = self.sources[row], self.indices[row]
        yield f"{source}[{index}]" if source else str(index if self.strokes else row)
        if self.strokes:
            yield f"stroke {self.strokes[row]}"

    def __repr__(self) -> str:
        more = f"\n... and {len(self) - PRINTED_ROWS} more" if len(self) > PRINTED_ROWS else ""
        return self.table(PRINTED_ROWS) + more
