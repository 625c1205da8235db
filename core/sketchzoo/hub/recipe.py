"""How a model is trained, as data that is stored with it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Positive = Annotated[float, Meta(gt=0, lt=1e9)]
Weight = Annotated[float, Meta(ge=0, le=1e6)]
Fraction = Annotated[float, Meta(ge=0, le=1)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """Typed, immutable data. A field that is not known is an error."""


class Augment(Strict, frozen=True):
    name: str
    options: dict[str, Any] = {}


class Stage(Strict, frozen=True):
    """A part of the training with one loss and its own schedule."""

    loss: str = "cross-entropy"
    options: dict[str, Any] = {}
    """Arguments of the loss."""
    share: Positive = 1.0
    """This stage's part of the budget, relative to the other stages."""
    optimizer: Literal["adamw", "muon"] = "adamw"
    learning_rate: Positive = 1e-3
    weight_decay: Fraction = 0.01
    batch_size: Annotated[int, Meta(ge=1)] = 256
    """Examples a step, over all processes together."""
    warmup: Fraction = 0.02
    """The opening part of the stage, in which the learning rate rises from 0."""
    decay: Fraction = 0.7
    """The closing part of the stage, in which the learning rate falls to 0."""
    clip: Positive = 1.0
    augmentations: tuple[Augment, ...] = ()
    frozen: tuple[str, ...] = ()
    """Patterns, such as `"encoder.*"`, for parameters that this stage leaves alone."""


class Recipe(Strict, frozen=True):
    minutes: Positive | None = None
    epochs: Positive | None = None
    """With both budgets, training ends at whichever runs out first."""
    seed: Annotated[int, Meta(ge=0)] = 0
    balance: bool = True
    """Repeat the examples of small classes, up to the size of the median class."""
    without: tuple[str, ...] = ()
    """Classes that are kept out of training, so that they can be measured as unseen ones."""
    prefer: tuple[str, ...] = ()
    """Of a dataset that has all of these classes, it learns only these."""
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)] = (Stage(),)
