"""Joint Bayesian fusion (Chen et al., 2012): a feature is its class's centre plus noise."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import one_hot

from sketchzoo.datasets import Dataset
from sketchzoo.tasks import CrossEntropy
from sketchzoo_sketchanet.ensemble import Ensemble

MOST_EXAMPLES = 20_000
RIDGE = 1e-2


def joint_bayesian(features: Tensor, targets: Tensor, classes: int) -> tuple[Tensor, Tensor]:
    """The weight and bias that give log p(feature | a class's examples), up to a constant.

    Centres and noise are Gaussian, so a class's centre is its mean, drawn towards the mean of all
    the more, the fewer examples a class has.
    """
    origin = features.double().mean(dim=0)
    x, members = features - origin, one_hot(targets, classes).double()
    means = members.T @ x / members.sum(dim=0).clamp(min=1)[:, None]
    between, within = means[targets].T.cov(), (x - means[targets]).T.cov()
    within += RIDGE * (within + between).diagonal().mean() * torch.eye(len(within))
    gain = torch.linalg.solve(between + within * classes / len(x), between)
    centres, doubt = means @ gain, between - between @ gain
    weight = torch.linalg.solve(within + doubt, centres.T).T
    return weight, -(weight * (centres / 2 + origin)).sum(dim=1)


class JointBayesian(CrossEntropy):
    """Each member learns alone. The fusion only follows them, until it is solved for at the end."""

    model: Ensemble

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        features = self.model.features(**inputs)
        each = [*self.model.votes(features), self.model.fusion(features.detach())]
        return [(1 / len(each), logits) for logits in each]

    def end(self, data: Dataset) -> None:
        model = self.model
        chosen = data[np.random.default_rng(0).permutation(len(data))[:MOST_EXAMPLES]]
        features = torch.cat([rows for _, rows in model.outputs(chosen.sketches, model.features)])
        targets = torch.as_tensor(model.label_indices(chosen))
        weight, bias = joint_bayesian(features, targets, len(model.labels))
        model.fusion.load_state_dict({"weight": weight, "bias": bias})
