"""What the losses on sketches and photos share: tables of both, made once, and batches of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor
from torch.nn.functional import normalize

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError, ModelError
from sketchzoo.hub.recipe import Augment
from sketchzoo.nn import Objective
from sketchzoo.sketch import StrokeSeq, ragged, traced
from sketchzoo.tasks.matching import Arrays, Matcher

Inputs = dict[str, Tensor]
Views = Annotated[int, Meta(ge=1, le=256)]


@dataclass(frozen=True)
class Pairs:
    """A batch of examples. Photos are given by their places in the gallery."""

    rows: Tensor
    truth: Tensor
    own: Tensor
    """The photo that each sketch shows or, if it is not `paired`, one of its class."""
    paired: Tensor
    kin: Tensor
    """A random photo of its class."""


class Pairing(Objective):
    """Each sketch is seen in so many `views`: as it is, and then changed by the `augmentations`."""

    model: Matcher

    def __init__(
        self, model: Matcher, views: Views = 1, augmentations: tuple[Augment, ...] = ()
    ) -> None:
        super().__init__(model)
        self.views, self.augmentations = views, augmentations

    def prepare(self, data: Dataset) -> None:
        model = self.model
        if not data.gallery or (gallery := data.gallery()).kind != "photo":
            raise InputError(
                f"{data.origin.name} has no photos, which {model.config.name} learns from; "
                "see docs/datasets.md"
            )
        self.gallery = gallery = gallery.only(data.classes)
        classes = np.array([*map(data.classes.index, gallery.labels)], np.int64)
        counts = np.bincount(classes, minlength=len(data.classes))
        if not counts[data.targets].all():
            lacking = data.classes[data.targets[counts[data.targets].argmin()]]
            raise InputError(f"{data.origin.name} has sketches of {lacking!r}, but no photo of it")
        self.photo_class, self.pair, self.by_class, self.counts, self.starts = (
            torch.as_tensor(each, device=model.device)
            for each in (
                *(classes, gallery.pairs(data), classes.argsort(kind="stable")),
                *(counts, ragged.offsets_of(counts)),
            )
        )
        with model.remembering(), torch.no_grad():
            self.photos = self.table(
                model.photo_tensors(x) for _, x in model.photo_views(gallery.items)
            )
            self.sketches = self.table(self.sketch_inputs(data))

    def sketch_inputs(self, data: Dataset) -> Iterable[Arrays]:
        """All the examples in the first view, then in the second, and so on."""
        model, strokes = self.model, traced(data.stream())
        for view in range(self.views):
            changed = self.changed(strokes, view)
            for start in range(0, len(changed), model.batch_size):
                yield model.tensors(model.preprocessing(changed[start : start + model.batch_size]))

    def changed(self, strokes: StrokeSeq, view: int) -> StrokeSeq:
        rng = np.random.default_rng(view)
        for step in self.augmentations if view else ():
            strokes = strokes.augment(step.name, rng, **step.options)
        return strokes

    def table(self, batches: Iterable[Arrays]) -> Inputs:
        parts = [*map(self.model.on_device, batches)]
        return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}

    def begin(self, data: Dataset) -> None:
        self.model.centre({k: v[: len(data)] for k, v in self.sketches.items()}, self.photos)

    def pairs(self, examples: Dataset) -> Pairs:
        if examples.rows is None:
            raise ModelError(
                "this loss makes its views once, so a stage cannot augment them; "
                "give it the options views and augmentations"
            )
        rows, truth = (
            torch.as_tensor(each, device=self.model.device)
            for each in (examples.extras["example"], examples.targets)
        )
        draws = torch.randint(1 << 31, (2, len(rows)), device=rows.device)
        kin, spare = self.by_class[self.starts[truth] + draws % self.counts[truth]]
        paired = self.pair[rows] >= 0
        views = torch.randint_like(rows, self.views) * len(self.pair)
        return Pairs(rows + views, truth, self.pair[rows].where(paired, spare), paired, kin)

    def rivals(self, batch: Pairs) -> Tensor:
        """[sketches, sketches]: whether the second's own photo is a wrong answer to the first."""
        same_photo = batch.own[:, None] == batch.own
        return ~same_photo if self.gallery.fine else batch.truth[:, None] != batch.truth

    def inputs(self, rows: Tensor, photo: bool = False) -> Inputs:
        """Rows of the sketches' table, or of the photos'."""
        return {k: v[rows] for k, v in (self.photos if photo else self.sketches).items()}

    def outputs(self, rows: Tensor, photo: bool = False) -> Tensor:
        return self.model(**self.inputs(rows, photo), photo=photo).float()

    def vectors(self, rows: Tensor, photo: bool = False) -> Tensor:
        return normalize(self.outputs(rows, photo))
