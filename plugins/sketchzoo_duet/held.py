"""A trained Duet that another model holds unchanged, and stores with itself."""

from typing import Any

import msgspec
import torch
from torch import Tensor

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Config, Model, Settings
from sketchzoo_duet.model import Duet


class Recognition(Settings, frozen=True):
    """What it takes to build the Duet that training started from."""

    settings: dict[str, Any]
    preprocessing: dict[str, Any]
    labels: tuple[str, ...]

    @classmethod
    def fields_from(cls, start: Config | None) -> dict[str, Any] | None:
        """Those of a Duet, or of the one that a model holds."""
        if start is None or start.architecture != "duet":
            return start.settings.get("recognition") if start else None
        return {name: getattr(start, name) for name in cls.__struct_fields__}

    def built(self, holder: Config) -> Duet:
        return Duet(holder.replace(**msgspec.structs.asdict(self))).requires_grad_(False)


class Holder(Model):
    """A model with the setting `recognition`, which holds the Duet that it starts from, if any."""

    recognizer: Duet | None

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        config = super().suited(config, data, start)
        recognition = Recognition.fields_from(start)
        return config.replace(settings={**config.settings, "recognition": recognition})

    def start_from(self, other: Model) -> None:
        if self.recognizer and isinstance(other, Duet):
            self.recognizer.load_state_dict(other.state_dict())
        else:
            super().start_from(other)

    def recognized(self, sketches: StrokeSeq) -> Floats:
        """[sketches, the Duet's labels]: its probabilities, in this model's precision."""
        assert self.recognizer is not None
        self.recognizer.precision = self.precision
        return torch.from_numpy(self.recognizer.answer(sketches)).softmax(dim=1).numpy()

    def duet_features(self, sketches: StrokeSeq) -> Tensor:
        """[sketches, the Duet's dimensions]: its joint features, in this model's precision."""
        duet = self.recognizer
        assert duet is not None
        duet.precision = self.precision
        return torch.cat([rows for _, rows in duet.outputs(sketches, duet.encode)])
