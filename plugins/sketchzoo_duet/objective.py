"""What Duet minimises."""

from torch import Tensor

from sketchzoo.tasks import CrossEntropy, Fraction
from sketchzoo_duet.model import Duet


class DuetLoss(CrossEntropy):
    """Cross-entropy, of the whole network and of the picture branch alone."""

    def __init__(
        self,
        model: Duet,
        picture: Fraction = 0.3,
        smoothing: Fraction = 0.0,
        teacher: str | None = None,
        trust: Fraction = 0.9,
    ) -> None:
        super().__init__(model, smoothing, teacher, trust)
        self.picture = picture

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        joint, seen = self.model.encode(**inputs)
        return [(1.0, self.model.head(joint)), (self.picture, self.model.picture_head(seen))]
