"""A search that is sharp on the classes that it knows, and still works on all others."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from sketchzoo import StrokeSeq
from sketchzoo.tasks import Arrays, Config, FrozenMatcher, FrozenSettings, Model, Weight
from sketchzoo_duet.held import Holder, Recognition
from sketchzoo_duet.model import Duet

DUET_SHARE = 0.7


class SbirSettings(FrozenSettings, frozen=True):
    recognition: Recognition | None = None
    classes: Weight = 0.8
    """The length of the classes' part for a sure answer, where the open part's is 1."""


class DuetSbir(FrozenMatcher, Holder):
    """Each of `open` and `name` has a layer for sketches, and then one for photos."""

    settings: SbirSettings
    usual: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        held, width = self.settings.recognition, self.token_width
        self.recognizer = held.built(config) if held else None
        drawn = self.recognizer.dimensions if self.recognizer else 0
        self.register_buffer("usual", torch.zeros(drawn))
        self.open = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(2))
        self.name = nn.ModuleList(nn.Linear(n, len(self.labels)) for n in (width + drawn, width))

    def start_from(self, other: Model) -> None:
        duet = getattr(other, "recognizer", other)
        super().start_from(duet if self.recognizer and isinstance(duet, Duet) else other)

    @property
    def dimensions(self) -> int:
        return self.token_width + len(self.labels)

    def tensors(self, view: StrokeSeq) -> Arrays:
        if self.recognizer is None:
            return super().tensors(view)
        return {**super().tensors(view), "drawn": self.duet_features(view)}

    def evidence(self, tokens: Tensor, drawn: Tensor | None = None, photo: bool = False) -> Tensor:
        """The gist as a unit vector, followed for a sketch by Duet's features."""
        gist = normalize(self.gist(tokens, photo).float())
        if drawn is None:
            return gist
        return torch.cat([gist, DUET_SHARE * normalize(drawn - self.usual)], dim=1)

    def forward(self, tokens: Tensor, drawn: Tensor | None = None, photo: bool = False) -> Tensor:
        with torch.autocast(tokens.device.type, enabled=False):
            return self.joined(self.evidence(tokens, drawn, photo), photo)

    def joined(self, evidence: Tensor, photo: bool) -> Tensor:
        """Chances that are spread thin make a short vector, which leaves it to the open part."""
        opened = normalize(self.open[photo](evidence[:, : self.token_width]))
        chances = self.name[photo](evidence).softmax(dim=1)
        return torch.cat([opened, self.settings.classes * chances], dim=1)
