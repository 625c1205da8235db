"""The two networks. Each moves the handles of the straight line between a piece's ends."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from sketchzoo.nn import Block, BlockWidth, SequenceEncoder
from sketchzoo.tasks import Config, Depth, Width
from sketchzoo_curves.model import CurveFitter, Fit

SLICES, FINE = 8, 64


class CloudSettings(Fit, frozen=True):
    width: BlockWidth = 64
    depth: Depth = 3


class Cloud2Curve(CurveFitter):
    """A Transformer with no positions, so the order of the points between the ends is lost."""

    settings: CloudSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.embed = nn.Linear(3, width)
        self.blocks = nn.Sequential(*(Block(width) for _ in range(self.settings.depth)))
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 4))

    def forward(self, ink: Tensor) -> Tensor:
        half_chord = ink[:, -1:, :1].expand(-1, ink.shape[1], 1)
        with exactly(ink):
            points = self.embed(torch.cat([ink, half_chord], dim=2))
        whole = self.blocks(points).mean(dim=1)
        with exactly(ink):
            return bent(ink, self.head(whole))

    def loss(self, ink: Tensor) -> Tensor:
        """The sliced Wasserstein distance between the ink and as many even points of the curve."""
        control = self(ink)
        with exactly(ink):
            angles = torch.arange(SLICES, device=ink.device) + torch.rand(1, device=ink.device)
            angles = angles * torch.pi / SLICES
            slices = torch.stack([angles.cos(), angles.sin()], dim=1)
            both = torch.stack([evenly(control, ink.shape[1]), ink])
            drawn, wanted = (slices @ both.mT).sort(dim=-1).values
            return (drawn - wanted).square().mean(dim=(1, 2))


class StrokeSettings(Fit, frozen=True):
    hidden: Width = 128


class BezierEncoder(CurveFitter):
    """A bidirectional LSTM that also says at which t the curve passes each point."""

    settings: StrokeSettings
    measured_on_pictures = False

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        hidden = self.settings.hidden
        self.encoder = SequenceEncoder(4, hidden, hidden)
        self.pace = nn.Linear(2 * hidden, 1)
        self.head = nn.Sequential(nn.GELU(), nn.Linear(hidden, 4))

    def forward(self, ink: Tensor) -> Tensor:
        return self.encode(ink)[0]

    def encode(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """The control points, and a t for each point that rises from 0 to 1."""
        with exactly(ink):
            moves = ink.diff(dim=1, prepend=ink[:, :1]) * ink.shape[1] / 2
            code, states = self.encoder(torch.cat([ink, moves], dim=2))
            steps = self.pace(states[:, 1:])[..., 0].softmax(dim=1)
            return bent(ink, self.head(code)), pad(steps.cumsum(dim=1), (1, 0))

    def loss(self, ink: Tensor) -> Tensor:
        control, t = self.encode(ink)
        with exactly(ink):
            return (at(control, t) - ink).square().mean(dim=(1, 2))


def exactly(like: Tensor) -> torch.autocast:
    """A block in float32. bfloat16 would round a coordinate by most of a pixel."""
    return torch.autocast(like.device.type, enabled=False)


def bent(ink: Tensor, moves: Tensor) -> Tensor:
    thirds = torch.linspace(0, 1, 4, device=ink.device)[:, None]
    return ink[:, :1].lerp(ink[:, -1:], thirds) + pad(moves.view(-1, 2, 2), (0, 0, 1, 1))


def at(control: Tensor, t: Tensor) -> Tensor:
    """[pieces, points, 2]: the curves at these values of t."""
    s = 1 - t
    return torch.stack([s**3, 3 * s * s * t, 3 * s * t * t, t**3], dim=-1) @ control


def evenly(control: Tensor, count: int) -> Tensor:
    """Points at even distances along each curve, as the ink's are. Even t would crowd them."""
    points = at(control, torch.linspace(0, 1, FINE + 1, device=control.device))
    steps = (points.diff(dim=1).square().sum(dim=2) + 1e-10).sqrt()
    reached = steps.cumsum(dim=1)
    wanted = reached[:, -1:] * torch.linspace(0, 1, count, device=control.device)
    index = torch.searchsorted(reached.detach(), wanted.detach()).clamp(max=FINE - 1)
    short = (reached.gather(1, index) - wanted) / steps.gather(1, index)
    return at(control, (index + 1 - short) / FINE)
