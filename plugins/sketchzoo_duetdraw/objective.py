"""Learning each drawing along with how clear it is."""

from typing import Any

import torch
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch import traced
from sketchzoo_duetdraw.model import DuetDraw


class ClearLikelihood(Objective):
    """A drawing's clarity is Duet's log-odds for its class, standardised within that class."""

    model: DuetDraw
    moments: Tensor

    def __init__(self, model: DuetDraw) -> None:
        super().__init__(model)
        self.register_buffer("moments", torch.zeros(len(model.labels), 3, dtype=torch.float64))

    def batch(self, examples: Dataset) -> Any:
        model, duet = self.model, self.model.recognizer
        sketches, category = traced(examples.sketches), model.label_indices(examples)
        view, arrays = model.view(sketches), {"category": category}
        if duet is not None:
            known = duet.find_labels(model.labels)[category]
            arrays |= {"known": known, **duet.tensors(duet.view(sketches))}
        return model.groups(view), len(view.points), arrays

    def forward(self, batch: Any, player: str) -> Tensor:
        groups, points, arrays = batch
        inputs = self.model.on_device(arrays)
        told = self.model.told(inputs["category"], self.clarity(**inputs))
        return self.model.surprise_of(groups, told).sum() / points

    def clarity(self, category: Tensor, **inputs: Tensor) -> Tensor | float:
        """[sketches, 1], and 0 for a class that Duet does not know."""
        if (duet := self.model.recognizer) is None:
            return 0
        known = inputs.pop("known")[:, None]
        with torch.no_grad():
            logits, own = duet(**inputs).double(), known.clamp(min=0)
        rest = logits.scatter(1, own, -torch.inf).logsumexp(dim=1, keepdim=True)
        odds = (logits.gather(1, own) - rest).where(known >= 0, 0)
        self.moments.index_add_(0, category, torch.cat([odds**0, odds, odds**2], dim=1))
        count, total, squares = self.moments[category].chunk(3, dim=1)
        mean = total / count
        return ((odds - mean) / (squares / count - mean**2 + 0.1).sqrt()).clamp(-3, 3).float()
