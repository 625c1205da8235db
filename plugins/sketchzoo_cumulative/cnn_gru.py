"""AlexNet-FC-GRU (Sarvadevabhatla et al., 2016), and the net that answers from its last step."""

from typing import Literal

import torch
from torch import Tensor, nn

from sketchzoo.tasks import Config, CrossEntropy
from sketchzoo_cumulative.growing import Growing, GrowingSettings

ALPHA = 10


class CnnGruSettings(GrowingSettings, frozen=True):
    readout: Literal["weighted", "last"] = "weighted"


class CnnGru(Growing):
    settings: CnnGruSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.gru = nn.GRU(s.summary, s.width, batch_first=True)
        self.head = nn.Linear(s.width, len(self.labels))

    def step_weights(self) -> Tensor:
        """[steps], summing to 1."""
        shares = torch.tensor(self.settings.shares, device=self.device)
        return (ALPHA * shares).softmax(dim=0)

    def states(self, pictures: Tensor) -> Tensor:
        return self.gru(self.watch(pictures))[0]

    def forward(self, pictures: Tensor) -> Tensor:
        """[sketches, steps, size, size] with ink as 1, to logits."""
        states = self.states(pictures)
        last = self.settings.readout == "last"
        return self.head(states[:, -1] if last else self.step_weights() @ states)


class EveryStep(CrossEntropy):
    """Cross-entropy at each step, with a weight that grows exponentially."""

    model: CnnGru

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        logits = self.model.head(self.model.states(**inputs))
        return [*zip(self.model.step_weights().tolist(), logits.unbind(1), strict=True)]
