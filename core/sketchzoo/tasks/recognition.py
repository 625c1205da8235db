"""Recognition: what does the sketch show?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from sketchzoo.errors import InputError
from sketchzoo.hub.model import ErrorHandler, Model, Observations
from sketchzoo.nn import Objective

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

PRINTED_ROWS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Prediction:
    """The best guesses, best first, with one row per sketch."""

    labels: list[list[str]]
    scores: NDArray[np.float32]
    """[sketches, guesses]: probabilities over all the model's labels."""
    sources: list[str | None]
    """The file that each sketch came from, if it came from one."""
    indices: list[int]
    """The place of each sketch within its file or batch, from 0."""

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One plain dictionary per sketch."""
        columns = self.sources, self.indices, self.labels, self.scores.tolist()
        for source, index, labels, scores in zip(*columns, strict=True):
            yield {"source": source, "index": index, "labels": labels, "scores": scores}

    def table(self, limit: int | None = None) -> str:
        """A line per sketch, in aligned columns."""
        cells = [
            [
                f"{self.sources[row]}[{self.indices[row]}]" if self.sources[row] else str(row),
                *map("{} {:.1%}".format, labels, self.scores[row]),
            ]
            for row, labels in enumerate(self.labels[:limit])
        ]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("   ".join(map(str.ljust, line, widths)).rstrip() for line in cells)

    def __repr__(self) -> str:
        more = f"\n... and {len(self) - PRINTED_ROWS} more" if len(self) > PRINTED_ROWS else ""
        return self.table(PRINTED_ROWS) + more


class Recognizer(Model):
    """A model whose `forward` gives logits, [sketches, labels]."""

    def predict(self, source: Any, top_k: int = 5) -> Prediction:
        """The `top_k` likeliest labels for each sketch in anything that `sketchzoo.read` takes."""
        parts = list(self.predict_stream(source, top_k))
        return Prediction(
            [row for part in parts for row in part.labels],
            np.concatenate([part.scores for part in parts]),
            [source for part in parts for source in part.sources],
            [index for part in parts for index in part.indices],
        )

    def predict_stream(
        self, source: Any, top_k: int = 5, on_error: ErrorHandler | None = None
    ) -> Iterator[Prediction]:
        """`predict` piece by piece, in steady memory."""
        if top_k < 1:
            raise InputError(f"got top_k={top_k}; expected 1 or more")
        names = np.array(self.labels, object)
        for chunk, logits in self.outputs(source, on_error=on_error):
            scores, best = logits.softmax(dim=1).topk(min(top_k, len(names)))
            indices = list(range(chunk.start, chunk.start + len(logits)))
            labels = names[best.numpy()].tolist()
            yield Prediction(labels, scores.numpy(), [chunk.source] * len(logits), indices)

    def label_indices(self, examples: "Dataset") -> NDArray[np.int64]:
        """Each example's class as an index into `labels`, matched by name, or -1 if unknown."""
        if examples.classes == self.labels:
            return examples.targets
        known = {_spelling(label): index for index, label in enumerate(self.labels)}
        return np.array([known.get(_spelling(c), -1) for c in examples.classes])[examples.targets]

    def observe(self, examples: "Dataset") -> Observations:
        """Top-k accuracy, over the examples of the classes that the model has a label for."""
        truth = self.label_indices(examples)
        known = truth >= 0
        rank = np.empty(0)
        if known.any():
            logits = self.answer(examples[known].sketches)
            own = np.take_along_axis(logits, truth[known, None], axis=1)
            rank = (~(logits < own)).sum(axis=1)  # a tie, or a NaN, counts against the model
        return {f"top-{k}": rank <= k for k in (1, 5, 10)}


def _spelling(label: str) -> str:
    return label.casefold().replace("_", " ").replace("-", " ")


class CrossEntropy(Objective):
    def __init__(self, model: Recognizer, smoothing: float = 0.0) -> None:
        super().__init__(model)
        self.smoothing = smoothing

    def forward(self, examples: "Dataset", player: str) -> Tensor:
        logits = self.model(**self.model.inputs(self.model.view(examples.sketches)))
        truth = torch.as_tensor(self.model.label_indices(examples), device=logits.device)
        return cross_entropy(logits.float(), truth, label_smoothing=self.smoothing)
