"""What both agents have: a reading of the pieces, and a way to try their luck."""

from typing import NamedTuple

from torch import Tensor, nn

from sketchzoo.nn import PieceEmbedding
from sketchzoo.tasks import AbstractionSettings, Abstractor, Config, Width


class AgentSettings(AbstractionSettings, frozen=True):
    width: Width = 128


class Tries(NamedTuple):
    worth: Tensor
    """[tries, sketches, pieces]: the ink is spent on the highest."""
    likelihood: Tensor
    """[tries, sketches]: the log of each try's probability."""
    entropy: Tensor


class Agent(Abstractor):
    settings: AgentSettings
    batch_size = 256

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.embed = PieceEmbedding(self.preprocessing.run, width)
        self.gru = nn.GRU(width, width // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(width)

    def read(self, points: Tensor, starts: Tensor) -> Tensor:
        """[sketches, pieces, width]"""
        pieces = self.embed(points, starts)
        return self.norm(pieces + self.gru(pieces)[0])

    def ink(self, points: Tensor, starts: Tensor) -> Tensor:
        """[sketches, pieces]: each piece's share of the ink."""
        steps = (points.roll(-1, 1) - points).norm(dim=2) * ~starts.roll(-1, 1)
        lengths = steps.unflatten(1, (-1, self.preprocessing.run)).sum(2) + 1e-6
        return lengths / lengths.sum(1, keepdim=True)

    def explore(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor
    ) -> Tries:
        """Choices drawn from the policy."""
        raise NotImplementedError
