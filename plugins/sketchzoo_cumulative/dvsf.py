"""The deep visual-sequential fusion model (He et al., 2017)."""

import torch
from torch import Tensor, nn

from sketchzoo.nn import dense
from sketchzoo.tasks import Config
from sketchzoo_cumulative.growing import Growing

BLOCKS = 2


class DVSF(Growing):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.visual = dense(len(s.shares) * s.summary, s.width)
        self.residuals = nn.ModuleList(dense(s.width, s.width) for _ in range(BLOCKS))
        self.sequential = dense(s.summary, s.width)
        self.lstm = nn.LSTM(s.width, s.width, batch_first=True)
        self.fusion = nn.Linear(2 * s.width, len(self.labels))

    def forward(self, pictures: Tensor) -> Tensor:
        """[sketches, steps, size, size] with ink as 1, to logits."""
        features = self.watch(pictures)
        visual = self.visual(features.flatten(1))
        for residual in self.residuals:
            visual = visual + residual(visual)
        steps = self.sequential(features)
        steps = steps + self.lstm(steps)[0]
        return self.fusion(torch.cat([visual, steps[:, -1]], dim=1))
