"""Segmentation: which part of the object does each point belong to?"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from sketchzoo.errors import InputError, ModelError, UnknownNameError
from sketchzoo.hub.config import Config, Settings
from sketchzoo.hub.model import Observations
from sketchzoo.hub.recipe import Fraction
from sketchzoo.nn import Objective
from sketchzoo.nn.parts import ABSENT
from sketchzoo.sketch import StrokeSeq
from sketchzoo.sketch.ragged import Indices
from sketchzoo.tasks.marking import Marked, Pointwise, ink_weights, require_parts
from sketchzoo.tasks.parts import Segmentation

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

log = logging.getLogger(__name__)

MOSTLY = 0.75
MAX_PARTS = 256
READ_AT_A_TIME = 4096

Category = str | Sequence[str] | None


class PartSettings(Settings, frozen=True):
    parts: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """The names of each category's parts. Training takes them from its data."""


class Segmenter(Pointwise):
    """Its `labels` are categories of objects. `forward` also takes each sketch's `category`, as an
    index into them, and gives logits for that category's parts."""

    settings: PartSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.parts = {label: self.settings.parts.get(label) or (label,) for label in self.labels}
        self.part_counts = [len(names) for names in self.parts.values()]
        if not self.parts:
            raise ModelError(f"{config.name} has no labels; expected the categories that it knows")

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        settings = {**config.settings, "parts": _part_names(data)}
        return super().suited(config, data, start).replace(settings=settings)

    def segment(self, source: Any, category: Category = None) -> Segmentation:
        """The part of each point, for each sketch in anything that `sketchzoo.read` takes.

        `category` says what the sketches show, as one name or one for each. Without it, a sketch's
        own label does.
        """
        return Segmentation.concat(list(self.segment_stream(source, category)))

    def segment_stream(self, source: Any, category: Category = None) -> Iterator[Segmentation]:
        """`segment` piece by piece, in steady memory."""
        return self._each(self.given(source), category)

    def _each(self, portions: Iterable[Marked], category: Category) -> Iterator[Segmentation]:
        stated, done = self._stated(category), 0
        one_each = not isinstance(category, str | None)
        for given in portions:
            own = stated[done : done + len(given)] if one_each else stated * len(given)
            done += len(given)
            if one_each and len(own) < len(given):
                break
            yield self._segmented(given, own or self._categories(given))
        if one_each and done != len(stated):
            raise InputError(f"got {len(stated)} categories; expected one, or one for each sketch")

    def recognize(self, given: Marked) -> list[str]:
        """What sketches show whose label is none of `labels`. It need not be one either."""
        if len(self.labels) > 1:
            label = None if given.strokes.label is None else given.strokes.label[0]
            problem = f"knows no parts for {label!r}" if label else "must be told what this shows"
            raise InputError(
                f"{self.config.name} {problem}; give a category, one of: {', '.join(self.labels)}",
                given.sources[0],
                given.indices[0],
            )
        return [*self.labels] * len(given)

    def _stated(self, category: Category) -> list[str]:
        if not isinstance(category, str | Sequence | np.ndarray | None):
            raise InputError(f"got category={category!r}; expected a name, or one for each sketch")
        listed = [category] if isinstance(category, str) else () if category is None else category
        names = [str(name) for name in listed]
        if ((found := self.find_labels(names)) < 0).any():
            raise UnknownNameError("category", names[found.argmin()], self.labels)
        return [self.labels[index] for index in found]

    def _categories(self, given: Marked) -> list[str]:
        labels = [None] * len(given) if given.strokes.label is None else given.strokes.label
        found = self.find_labels([label or "" for label in labels])
        names = np.array(self.labels, object)[found]
        if (found < 0).any():
            names[found < 0] = self.recognize(given[found < 0])
        return names.tolist()

    def _segmented(self, given: Marked, categories: list[str]) -> Segmentation:
        strokes, found = given.strokes, self.find_labels(categories)
        part = np.full(len(strokes.points), -1)
        if (known := found >= 0).any():
            own = strokes if known.all() else strokes[known]
            part[known[strokes.sketch_of_point]] = self._best(own, found[known])
        if strange := sorted({*categories} - {*self.labels}):
            shown = ", ".join(strange[:5]) + ", ..." * (len(strange) > 5)
            log.warning("%s sees %s, and knows no parts for that", self.config.name, shown)
        names = [self.parts.get(category, ()) for category in categories]
        marked = strokes.replace(part=part)
        return Segmentation.of(given, strokes=marked, categories=categories, names=names)

    def _best(self, strokes: StrokeSeq, category: Indices) -> Indices:
        view = self.preprocessing(strokes)
        best = self.at_points(view, lambda **inputs: self(**inputs).argmax(2), category=category)
        return best.astype(np.int64)[self.preprocessing.locate(strokes, view)]

    def answer(self, source: Any) -> NDArray[np.float32]:
        view = self.view(source)
        logits = self.at_points(view, category=np.zeros(len(view), np.int64))
        return self.quarters(view, logits[:, : self.part_counts[0]])

    def labelled(self, examples: Dataset) -> tuple[StrokeSeq, Indices]:
        """The examples whose category the model knows and that have parts, and their categories."""
        sketches = require_parts(examples.sketches, examples.origin.name)
        assert sketches.part is not None
        category = self.label_indices(examples)
        usable = np.maximum.reduceat(sketches.part, sketches.point_offsets[:-1]) >= 0
        usable &= category >= 0
        return sketches[usable], category[usable]

    def observe(self, examples: Dataset) -> Observations:
        """P, the share of the ink that is right, and C, of strokes with over 75% of it right."""
        sketches, category = self.labelled(examples)
        if not len(sketches):
            return {"P": np.empty(0), "C": np.empty(0)}
        assert sketches.part is not None
        weights = ink_weights(sketches) * (sketches.part >= 0)
        correct = weights * (self._best(sketches, category) == sketches.part)
        right, ink = (np.add.reduceat(x, sketches.stroke_offsets[:-1]) for x in (correct, weights))
        totals = np.add.reduceat(
            [right, ink, right > MOSTLY * ink, ink > 0], sketches.sketch_offsets[:-1], 1
        )
        return {"P": totals[0] / totals[1].clip(1e-9), "C": totals[2] / totals[3].clip(1)}


def _part_names(data: Dataset) -> dict[str, tuple[str, ...]]:
    """The dataset's own names, or else the parts' numbers."""
    counts = np.zeros(len(data.classes), np.int64)
    for start in range(0, len(data), READ_AT_A_TIME):
        examples = data[start : start + READ_AT_A_TIME]
        sketches = require_parts(examples.sketches, data.origin.name)
        assert sketches.part is not None
        np.maximum.at(counts, examples.targets[sketches.sketch_of_point], sketches.part + 1)
    given = dict(zip(data.targets.tolist(), data.extras.get("parts", ()), strict=False))
    names = {}
    for target in np.flatnonzero(counts):
        category, listed = data.classes[target], given.get(target)
        if counts[target] > (most := len(listed) if listed else MAX_PARTS):
            raise InputError(
                f"{category} has a part numbered {counts[target] - 1}; expected numbers from 0 to "
                f"{most - 1}" + (", one for each of its names" if listed else "")
            )
        names[category] = tuple(listed or map(str, range(counts[target])))
    return names


class PartLoss(Objective):
    """Cross-entropy at each point of the view that has a part."""

    def __init__(self, model: Segmenter, smoothing: Fraction = 0.0) -> None:
        super().__init__(model)
        self.smoothing = smoothing

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        view = model.preprocessing(examples.sketches)
        part = torch.as_tensor(view.part, dtype=torch.long, device=model.device)
        losses = []
        for points, inputs in model.batches(view, category=model.label_indices(examples)):
            logits, truth = model(**inputs), part[points].view(inputs["starts"].shape)
            logits = logits.repeat_interleave(truth.shape[1] // logits.shape[1], dim=1)
            loss = cross_entropy(
                logits.flatten(0, 1), truth.flatten(), ignore_index=-1, reduction="none"
            )
            # Smoothing spreads over the category's own parts only.
            own = logits > ABSENT / 2
            even = -(logits.log_softmax(2) * own).sum(2) / own.sum(2)
            losses.append(loss.view_as(even).lerp(even * (truth >= 0), self.smoothing).mean(1))
        return torch.cat(losses).mean()
