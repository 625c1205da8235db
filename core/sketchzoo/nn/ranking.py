"""Losses that order things by their distance from a query. Each takes the distances."""

import torch
from torch import Tensor


def contrastive(distance: Tensor, same: Tensor, margin: float) -> Tensor:
    """Draws matches together, and parts the rest up to the margin (Hadsell et al., 2006).

    Matches and the rest count equally, however many there are of each.
    """
    return _mean(distance.square(), same) + _mean((margin - distance).relu().square(), ~same)


def triplet(near: Tensor, far: Tensor, margin: float, valid: Tensor | None = None) -> Tensor:
    """The mean of [margin + near − far]₊, over the `valid` triplets. The three broadcast."""
    hinge = (margin + near - far).relu()
    return hinge.mean() if valid is None else _mean(hinge, valid)


def quadruplet(
    own: Tensor, kin: Tensor, other: Tensor, margin: float, paired: Tensor | None = None
) -> Tensor:
    """A sketch's own photo, then one of its class, then any other (Seddati et al., 2017).

    Sketches that are not `paired` have no photo of their own, and get only the last term.
    """
    first = triplet(own, kin, margin, paired) + triplet(own, other, margin, paired)
    return first + triplet(kin, other, margin)


def listwise(logits: Tensor, same: Tensor) -> Tensor:
    """How little of a softmax over all candidates, [queries, candidates], falls on each match."""
    return -((logits.log_softmax(1).masked_fill(~same, 0)).sum(1) / same.sum(1).clamp(min=1)).mean()


def squared_distances(a: Tensor, b: Tensor) -> Tensor:
    """[a, b], between unit vectors."""
    return 2 - 2 * (a @ b.T).float()


def _mean(values: Tensor, chosen: Tensor) -> Tensor:
    values, chosen = torch.broadcast_tensors(values, chosen)
    return (values * chosen).sum() / chosen.sum().clamp(min=1)
