"""What the training loop minimises."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from torch import Tensor, nn

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset


class Objective(nn.Module):
    """A loss, with whatever it needs besides the model: a critic, a teacher, class centres.

    Those are ordinary attributes. They are checkpointed with the run, and not stored in the model.
    A recipe's `options` arrive as keyword arguments.
    """

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.progress = 0.0
        """How far the stage has come, from 0 to 1, for terms that are annealed."""

    def prepare(self, data: Dataset) -> None:
        """Called as the stage starts or resumes, for tables that are not checkpointed.

        A batch's `extras["example"]` are its places in `data`.
        """

    def begin(self, data: Dataset) -> None:
        """Called once as the stage starts, and not again on resuming."""

    def end(self, data: Dataset) -> None:
        """Called once as the stage ends, for what is fitted in closed form."""

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        """The parameters that take turns on each batch, each set with an optimiser of its own."""
        return {"model": self.parameters()}

    def batch(self, examples: Dataset) -> Any:
        """What `forward` is given. Arrays that need no weights are best made here, since beside a
        GPU other processes do that ahead of time."""
        return examples

    def forward(self, batch: Any, player: str, /) -> Tensor:
        """The loss that `player` minimises on this batch."""
        raise NotImplementedError
