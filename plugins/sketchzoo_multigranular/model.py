"""The network that is transferred. The method itself is its recipe."""

from torch import Tensor, nn

from sketchzoo.tasks import Config, PictureRecognizer


class Transfer(PictureRecognizer):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.classifier = nn.Linear(self.settings.summary, len(self.labels))

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, size, size] with ink as 1, to logits."""
        return self.classifier(self.look(picture))
