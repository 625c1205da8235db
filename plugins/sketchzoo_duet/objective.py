"""What Duet minimises."""

from torch import Tensor

from sketchzoo import ModelError
from sketchzoo.tasks import CrossEntropy, Fraction
from sketchzoo_duet.model import Duet


class DuetLoss(CrossEntropy):
    """Cross-entropy of the whole network and of each branch alone, with a weight for each.

    Trained only together, the branches lean on each other and the pen learns less than it can.
    With `both` and `picture` at 0 the picture branch is not run, which doubles the pace.
    """

    def __init__(
        self,
        model: Duet,
        both: Fraction = 1.0,
        pen: Fraction = 0.0,
        picture: Fraction = 0.3,
        smoothing: Fraction = 0.0,
        teacher: str | None = None,
        trust: Fraction = 0.9,
    ) -> None:
        super().__init__(model, smoothing, teacher, trust)
        if not (both or pen or picture):
            raise ModelError("the loss duet has only weights of 0; raise both, pen or picture")
        self.both, self.pen, self.picture = both, pen, picture

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        model = self.model
        blind = inputs["trace"].new_zeros(len(inputs["trace"]), model.settings.summary)
        seen = model.look(inputs["picture"]) if self.both or self.picture else blind
        followed = model.follow(inputs["trace"])
        heads = [
            (weight, model.decide(summary, followed))
            for weight, summary in ((self.both, seen), (self.pen, blind))
            if weight
        ]
        return [*heads, (self.picture, model.picture_head(seen))] if self.picture else heads
