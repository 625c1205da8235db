"""What Duet minimises."""

from typing import Any

from torch import Tensor

from sketchzoo.tasks.recognition import CrossEntropy
from sketchzoo_duet.model import Duet


class DuetLoss(CrossEntropy):
    """Cross-entropy, of the whole network and of the picture branch alone."""

    def __init__(self, model: Duet, picture: float = 0.3, **options: Any) -> None:
        super().__init__(model, **options)
        self.picture = picture

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        joint, seen = self.model.encode(**inputs)
        return [(1.0, self.model.head(joint)), (self.picture, self.model.picture_head(seen))]
