"""Recognition: what does the sketch show?"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from sketchzoo.errors import ErrorHandler, InputError, ModelError, UnknownNameError
from sketchzoo.hub.loading import load
from sketchzoo.hub.model import Model, Observations
from sketchzoo.hub.recipe import Fraction
from sketchzoo.nn import Objective, Portable
from sketchzoo.sketch import Chunk, chunks, ragged
from sketchzoo.sketch.prefixes import after_strokes
from sketchzoo.tasks.prediction import Prediction

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

log = logging.getLogger(__name__)

CALIBRATION_BINS = 15
MAX_ONLINE_WORK = 200_000_000
"""The most strokes × points in a sketch that is answered after every stroke."""
POINTS_AT_A_TIME = 1_000_000

Labels = Iterable[str] | None


class Recognizer(Model):
    """A model whose `forward` gives logits, [sketches, labels]."""

    def predict(self, source: Any, top_k: int = 5, *, labels: Labels = None) -> Prediction:
        """The `top_k` likeliest labels for each sketch in anything that `sketchzoo.read` takes.

        With `labels`, only those can be chosen, and their scores sum to 1.
        """
        return Prediction.concat(list(self.predict_stream(source, top_k, labels=labels)))

    def predict_stream(
        self,
        source: Any,
        top_k: int = 5,
        on_error: ErrorHandler | None = None,
        *,
        labels: Labels = None,
    ) -> Iterator[Prediction]:
        """`predict` piece by piece, in steady memory."""
        if top_k < 1:
            raise InputError(f"got top_k={top_k}; expected 1 or more")
        allowed = slice(None) if labels is None else self._allowed(labels)
        names = np.array(self.labels, object)[allowed]
        for chunk, logits in self.outputs(source, on_error=on_error):
            scores, best = logits[:, allowed].softmax(dim=1).topk(min(top_k, len(names)))
            indices = list(range(chunk.start, chunk.start + len(logits)))
            guesses = names[best.numpy()].tolist()
            yield Prediction(guesses, scores.numpy(), [chunk.source] * len(logits), indices)

    def predict_online(self, source: Any, top_k: int = 5, *, labels: Labels = None) -> Prediction:
        """`predict` after every stroke of each sketch. A picture is traced first."""
        labels = None if labels is None else [self.labels[each] for each in self._allowed(labels)]
        parts = [part for chunk in chunks(source) for part in self._online(chunk, top_k, labels)]
        if not parts:
            raise InputError("got no sketches; expected at least one")
        return Prediction.concat(parts)

    def _online(self, chunk: Chunk, top_k: int, labels: Labels) -> Iterator[Prediction]:
        with chunk.located():
            sketches = chunk.sketches.trace()
            work = np.diff(sketches.sketch_offsets) * np.diff(sketches.point_offsets)
            if (work > MAX_ONLINE_WORK).any():
                problem = f"strokes × points is over {MAX_ONLINE_WORK:,}; simplify the sketch first"
                raise InputError(problem, record=int(work.argmax()))
        owner, place = sketches.sketch_of_stroke, ragged.positions(sketches.sketch_offsets)
        sizes = sketches.stroke_offsets[1:] - sketches.point_offsets[owner]
        for span in ragged.spans(sizes, POINTS_AT_A_TIME):
            prefixes = after_strokes(sketches, np.arange(span.start, span.stop))
            yield replace(
                self.predict(prefixes, top_k, labels=labels),
                sources=[chunk.source] * len(prefixes),
                indices=(chunk.start + owner[span]).tolist(),
                strokes=(place[span] + 1).tolist(),
            )

    def _allowed(self, labels: Iterable[str]) -> list[int]:
        names = [] if isinstance(labels, str) else [str(label) for label in labels]
        if not names:
            raise InputError(f"got labels={labels!r}; expected a list of the model's labels")
        found = self.find_labels(names)
        if (found < 0).any():
            raise UnknownNameError("label", names[found.argmin()], self.labels)
        return np.unique(found).tolist()

    def with_features(self, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        """`forward`'s logits, and what went into its last linear layer, [sketches, features]."""
        seen: list[Tensor] = []
        layers = [module for module in self.modules() if isinstance(module, nn.Linear)]
        with ExitStack() as hooks:
            for last in layers[-1:]:
                hooks.enter_context(last.register_forward_pre_hook(lambda _, x: seen.append(x[0])))
            logits = self(**inputs)
        if not seen or seen[-1].shape[:-1] != logits.shape[:-1]:
            raise ModelError(f"{self.config.name} ends in no linear layer, so it has no features")
        return logits, seen[-1]

    def portable(self) -> dict[str, Portable]:
        """The graphs that `sketchzoo export` writes, by name."""
        return {"model": Portable(self)}

    def observe(self, examples: Dataset) -> Observations:
        """The true label's rank and the best score, for the classes that the model knows."""
        truth = self.label_indices(examples)
        known = truth >= 0
        if not known.any():
            return {"rank": np.empty(0), "confidence": np.empty(0)}
        logits = self.answer(examples[known].sketches)
        own = np.take_along_axis(logits, truth[known, None], axis=1)
        return {
            "rank": (~(logits < own)).sum(axis=1),  # a tie, or a NaN, counts against the model
            "confidence": torch.tensor(logits).softmax(dim=1).amax(dim=1).nan_to_num(1).numpy(),
        }

    def score(self, observations: Observations) -> dict[str, float]:
        """Top-k accuracy, and the expected calibration error (Naeini et al., 2015)."""
        rank, confidence = observations["rank"], observations["confidence"]
        gaps, _ = np.histogram(
            confidence, CALIBRATION_BINS, (0, 1), weights=(rank == 1) - confidence.astype(float)
        )
        depths = [k for k in (1, 5, 10) if k == 1 or k < len(self.labels)]
        accuracies = {f"top-{k}": float((rank <= k).mean()) for k in depths}
        return accuracies | {"calibration error": float(abs(gaps).sum() / len(rank))}


class CrossEntropy(Objective):
    """Against the labels, or against their mixture with the answers of a trained `teacher`."""

    def __init__(
        self,
        model: Recognizer,
        smoothing: Fraction = 0.0,
        teacher: str | None = None,
        trust: Fraction = 0.9,
    ) -> None:
        super().__init__(model)
        self.smoothing, self.trust = smoothing, trust
        self.teacher = (
            None if teacher is None else load(teacher, task="recognition").requires_grad_(False)
        )
        if self.teacher is not None:
            self.taught = self.teacher.find_labels(model.labels)
            if (self.taught < 0).any():
                log.warning("%s lacks some of these classes, so it does not teach", teacher)
                self.teacher = None

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        """Each set of logits that is to be right, with the weight of its loss."""
        return [(1.0, self.model(**inputs))]

    def batch(self, examples: Dataset) -> Any:
        sketches = examples.sketches
        readers = [self.model] if self.teacher is None else [self.model, self.teacher]
        inputs = [reader.tensors(reader.view(sketches)) for reader in readers]
        return self.model.label_indices(examples), *inputs

    def forward(self, batch: Any, player: str) -> Tensor:
        truth = torch.as_tensor(batch[0], device=self.model.device)
        inputs = [self.model.on_device(arrays) for arrays in batch[1:]]
        if self.teacher is not None:
            with self.teacher.answering(len(truth)):
                advice = self.teacher(**inputs[1]).float()[:, self.taught].softmax(dim=1)
            truth = one_hot(truth, advice.shape[1]).to(advice).lerp(advice, self.trust)
        losses = [
            weight * cross_entropy(logits.float(), truth, label_smoothing=self.smoothing)
            for weight, logits in self.heads(inputs[0])
        ]
        return torch.stack(losses).sum()
