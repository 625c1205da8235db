"""The triplet loss on scenes."""

from collections.abc import Iterable

from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.nn import squared_distances, triplet
from sketchzoo.tasks import Arrays, Pairing, Weight
from sketchzoo_scenes.model import SceneSketcher


class SceneTriplets(Pairing):
    """Every other photo of the batch is a negative."""

    def __init__(self, model: SceneSketcher, margin: Weight = 0.4) -> None:
        super().__init__(model)
        self.margin = margin

    def sketch_inputs(self, data: Dataset) -> Iterable[Arrays]:
        if "sketch" not in data.extras:
            return super().sketch_inputs(data)
        views = self.model.photo_views(data.extras["sketch"])
        return (self.model.photo_tensors(seen) for _, seen in views)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        apart = squared_distances(self.vectors(batch.rows), self.vectors(batch.own, photo=True))
        return triplet(apart.diagonal()[:, None], apart, self.margin, self.rivals(batch))
