"""Linear discriminants in closed form. The steps of training only set the classes' biases.

A few thousand examples are too few for more: a map that is learnt freely forgets the classes that
it is not shown.
"""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import class_means, evening, moving
from sketchzoo.tasks import Pairing
from sketchzoo_duetsbir.model import DuetSbir

OPEN_DAMPING, NAME_DAMPING = (4.0, 1.0), (0.3, 1.0)
SHARPNESS = 22.0, 17.0
"""Each of these is for sketches, and then for photos."""
LIKENESS = 0.3


class Discriminants(Pairing):
    model: DuetSbir

    @torch.no_grad()
    def begin(self, data: Dataset) -> None:
        super().begin(data)
        model, classes = self.model, len(self.counts)
        if "drawn" in self.sketches:
            model.usual.copy_(self.sketches["drawn"].mean(dim=0))
        shown = torch.as_tensor(data.targets).to(self.photo_class).repeat(self.views)
        drawn = model.evidence(self.sketches["tokens"], self.sketches.get("drawn"))
        sides = drawn, model.evidence(self.photos["tokens"], photo=True)
        maps, names = [], []
        for side, (rows, truth) in enumerate(zip(sides, (shown, self.photo_class), strict=True)):
            means = class_means(rows, truth, classes)
            spread = rows - means[truth]
            maps.append(evening(spread[:, : model.token_width], OPEN_DAMPING[side]))
            even = evening(spread, NAME_DAMPING[side])
            names.append(normalize(means @ even) @ even / (rows @ even).norm(dim=1).mean())

        # A sketch moves towards its class's photos.
        gists = sides[0][:, : model.token_width]
        sketches, photos = normalize(gists @ maps[0]), normalize(sides[1] @ maps[1])
        centres = normalize(class_means(photos, self.photo_class, classes))
        maps[0] = maps[0] @ moving(sketches, centres[shown])
        maps[0] /= (gists @ maps[0]).norm(dim=1).mean()
        names[0][:, : model.token_width] += LIKENESS * centres @ maps[0].T
        for side in range(2):
            model.open[side].get_parameter("weight").copy_(maps[side].T)
            model.name[side].get_parameter("weight").copy_(SHARPNESS[side] * names[side])
            model.name[side].get_parameter("bias").zero_()

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        return {"model": [layer.get_parameter("bias") for layer in self.model.name]}

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch, model, losses = self.pairs(examples), self.model, []
        for photo, rows in ((False, batch.rows), (True, batch.kin)):
            evidence = model.evidence(**self.inputs(rows, photo), photo=photo)
            losses.append(cross_entropy(model.name[photo](evidence), batch.truth))
        return losses[0] + losses[1]
