"""What Deep Sketch Hashing minimises."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sketchzoo.datasets import Dataset
from sketchzoo.nn import word_vectors
from sketchzoo.tasks import Pairing, Weight
from sketchzoo_dsh.model import DeepSketchHashing

SHARPNESS = 10.0


class Agreement(Pairing):
    """Both sides agree with their class's code, at each length, and with no other class's.

    `semantic` weighs how well a dictionary gets word vectors from the codes, and `quantisation`
    how near to ±1 all values are.
    """

    model: DeepSketchHashing
    words: Tensor

    def __init__(
        self, model: DeepSketchHashing, semantic: Weight = 0.1, quantisation: Weight = 0.5
    ) -> None:
        super().__init__(model)
        self.semantic, self.quantisation = semantic, quantisation
        self.register_buffer("words", word_vectors(model.labels, model.settings.words))
        self.codes = nn.Parameter(torch.randn(len(model.labels), model.dimensions) / 10)
        self.dictionary = nn.Linear(model.dimensions, self.words.shape[1], bias=False)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch, codes = self.pairs(examples), (10 * self.codes).tanh()
        found = torch.cat([self.outputs(batch.rows), self.outputs(batch.kin, photo=True)])
        logits = [SHARPNESS / n * found[:, :n] @ codes[:, :n].T for n in self.model.lengths]
        agreement = torch.stack([cross_entropy(x, batch.truth.repeat(2)) for x in logits]).mean()
        meaning = (self.dictionary(codes) / 10 - self.words).square().sum(dim=1).mean()
        rounding = (found.abs() - 1).square().mean() + (codes.abs() - 1).square().mean()
        return agreement + self.semantic * meaning + self.quantisation * rounding
