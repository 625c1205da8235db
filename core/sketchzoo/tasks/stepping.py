"""The network side of a generator: the likelihood of the pen's steps, and its loss."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.errors import ModelError
from sketchzoo.hub.config import Settings
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Weight
from sketchzoo.nn import Memory, Objective, PenHead
from sketchzoo.sketch import StepInput, StrokeSeq
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.steps import MOVE, by_length

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

Group = tuple[Indices, Mapping[str, NDArray[Any]]]


class GeneratorSettings(Settings, frozen=True):
    components: Annotated[int, Meta(ge=1, le=256)] = 20
    temperature: Annotated[float, Meta(ge=0, le=4)] = 0.15
    """The default for sampling."""
    judge: str | None = None
    """The registered recogniser by which `eval` tells whether a sample can be recognised."""


class Stepper(Model):
    """A `context`, with a row for each sketch, is whatever `decode` is told about the whole."""

    settings: GeneratorSettings
    preprocessing: StepInput
    conditional: ClassVar[bool] = True
    """Whether it is told the class."""

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        """A context for a new sketch of each class, an index into `labels`."""
        raise NotImplementedError

    def posterior(self, view: StrokeSeq, category: Tensor) -> tuple[Tensor, Tensor]:
        """A context for each of these sketches, and the nats that it takes to say it.

        Outside of training it is the likeliest one.
        """
        raise ModelError(f"{self.config.name} has no encoder; it can sample and complete")

    def decode(self, rows: Tensor, context: Tensor, memory: Memory | None = None) -> Tensor:
        """A `PenHead`'s outputs after each of the rows. It fills, and goes on from, `memory`."""
        raise NotImplementedError

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return dict(zip(("rows", "actions"), self.preprocessing.steps(view), strict=True))

    def forward(self, rows: Tensor, actions: Tensor, context: Tensor) -> Tensor:
        """[sketches, points]: the negative log-likelihood of the step after each point."""
        return PenHead.surprise(self.decode(rows, context), actions, rows[..., MOVE].roll(-1, 1))

    def context_of(self, view: StrokeSeq, category: Indices) -> tuple[Tensor, Tensor]:
        """`posterior`, or for a model without an encoder, `prior` at no cost."""
        told = torch.as_tensor(category, device=self.device)
        if type(self).posterior is not Stepper.posterior:
            return self.posterior(view, told)
        return self.prior(told, torch.Generator(self.device)), told.new_zeros(len(told)).float()

    def surprise(self, view: StrokeSeq, context: Tensor) -> Tensor:
        """[sketches]: the nats of all the steps of each."""
        placed = [self.on_device({"at": at, **arrays}) for at, arrays in self.groups(view)]
        places = [each.pop("at") for each in placed]
        nats = [self(**x, context=context[at]) for at, x in zip(places, placed, strict=True)]
        return torch.cat([each.sum(dim=1) for each in nats])[torch.cat(places).argsort()]

    def groups(self, view: StrokeSeq) -> list[Group]:
        """The places and the `tensors` of each group of sketches of similar length."""
        return [(at, self.tensors(view[at])) for at in by_length(view)]


class Likelihood(Objective):
    """The nats a point. A code's count `kl` times, beyond the `free` ones of a sketch."""

    model: Stepper

    def __init__(self, model: Stepper, kl: Weight = 1.0, free: Weight = 0.0) -> None:
        super().__init__(model)
        self.kl, self.free = kl, free

    def forward(self, examples: Dataset, player: str) -> Tensor:
        view = self.model.view(examples.sketches)
        context, cost = self.model.context_of(view, self.model.label_indices(examples))
        coded = self.kl * min(2 * self.progress, 1) * cost.mean().clamp(min=self.free)
        return (self.model.surprise(view, context).mean() + coded) * len(view) / len(view.points)
