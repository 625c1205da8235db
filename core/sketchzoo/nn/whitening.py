"""Linear maps that are fitted in closed form."""

import torch
from torch import Tensor, nn


class Whitening(nn.Module):
    """Removes the mean, keeps the directions that vary most, and evens out their variances."""

    mean: Tensor
    directions: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("directions", torch.randn(outputs, inputs) / inputs**0.5)

    def fit(self, rows: Tensor, damping: float = 1.0) -> None:
        """`damping`, as a multiple of their mean, is added to the variances."""
        rows, count = rows.to(self.mean), len(self.directions)
        self.mean.copy_(rows.mean(dim=0))
        variances, directions = torch.linalg.eigh((rows - self.mean).T.cov(correction=0))
        variances, directions = variances[-count:], directions[:, -count:]
        scales = (variances + damping * variances.mean() + 1e-12).rsqrt()
        self.directions.copy_((directions * scales).T)

    def forward(self, x: Tensor) -> Tensor:
        return (x - self.mean) @ self.directions.T


def class_means(rows: Tensor, truth: Tensor, classes: int) -> Tensor:
    sums = rows.new_zeros(classes, rows.shape[1]).index_add(0, truth, rows)
    return sums / truth.bincount(minlength=classes).clamp(min=1)[:, None]


def evening(spread: Tensor, damping: float) -> Tensor:
    """The map that shrinks the directions in which these rows vary (Hatch et al., 2006)."""
    variances, directions = torch.linalg.eigh(spread.T @ spread / len(spread))
    scales = (variances / variances.mean().clamp(min=1e-12) + damping).rsqrt()
    return directions * scales @ directions.T


def moving(rows: Tensor, targets: Tensor, ridge: float = 0.1) -> Tensor:
    """The map from unit rows to their targets, by a ridge regression that stays near no move."""
    stay = (rows * targets).sum(dim=1).mean().clamp(min=0.05)
    same = torch.eye(rows.shape[1]).to(rows)
    held = rows.T @ rows + ridge * len(rows) * same
    return stay * same + torch.linalg.solve(held, rows.T @ (targets - stay * rows))
