"""Each cell near the middle of an object learns its box, and how well it has found it."""

import torch
from PIL import ImageOps
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch.photos import read_photo
from sketchzoo_locate.model import SketchLocate

CORE = 0.6
"""The middle of a box is this share of its sides, or at least a cell."""


class BoxLoss(Objective):
    model: SketchLocate

    def prepare(self, data: Dataset) -> None:
        if "boxes" not in data.extras:
            raise InputError(f"the split {data.split} has no boxes; see docs/locating.md")
        self.maps = {
            photo: [self.model.photo_map(each) for each in (image, ImageOps.mirror(image))]
            for photo in dict.fromkeys(data.extras["photo"])
            for image in [read_photo(photo)]
        }

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model, maps, targets = self.model, [], []
        for photo, boxes in zip(examples.extras["photo"], examples.extras["boxes"], strict=True):
            mirrored, true = int(torch.randint(2, ())), torch.as_tensor(boxes, device=model.device)
            if mirrored:
                true = true[:, [2, 1, 0, 3]] * true.new_tensor([-1, 1] * 2) + true.new_tensor(
                    [1, 0] * 2
                )
            maps.append(self.maps[photo][mirrored])
            targets.append(self._targets(true))
        queries = model(**model.inputs(model.view(examples.sketches)))
        logits, boxes = model.detect(queries, torch.cat(maps))
        wanted = torch.stack(targets)
        owned = wanted[..., 4] > 0
        weights = wanted[..., 4][owned]
        iou, generalised = _overlap(boxes[owned], wanted[..., :4][owned])
        quality = torch.zeros_like(logits).masked_scatter(owned, iou.detach())
        # The quality focal loss of Li et al. (2020).
        focal = binary_cross_entropy_with_logits(logits, quality, reduction="none")
        focal = (focal * (logits.sigmoid() - quality).square()).sum() / owned.sum().clamp(min=1)
        return focal + 2 * (weights * (1 - generalised)).sum() / weights.sum().clamp(min=1e-6)

    def _targets(self, true: Tensor) -> Tensor:
        """[cells, 5]: the smallest box whose middle holds each cell, and that cell's weight."""
        centres = self.model.centres()
        if not len(true):
            return centres.new_zeros(len(centres), 5)
        middles, sides = (true[:, :2] + true[:, 2:]) / 2, true[:, 2:] - true[:, :2]
        reach = (CORE * sides / 2).clamp(min=0.51 / self.model.settings.grid)
        inside = ((centres[:, None] - middles).abs() <= reach).all(dim=2)
        chosen = sides.prod(dim=1).where(inside, torch.inf).argmin(dim=1)
        weights = inside.any(dim=1) / inside.sum(dim=0).clamp(min=1).sqrt()[chosen]
        return torch.column_stack([true[chosen], weights])


def _overlap(a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
    """The IoU of each pair, and its generalised form (Rezatofighi et al., 2019)."""
    shared = (a[:, 2:].minimum(b[:, 2:]) - a[:, :2].maximum(b[:, :2])).clamp(min=0).prod(dim=1)
    union = (a[:, 2:] - a[:, :2]).prod(dim=1) + (b[:, 2:] - b[:, :2]).prod(dim=1) - shared
    hull = (a[:, 2:].maximum(b[:, 2:]) - a[:, :2].minimum(b[:, :2])).prod(dim=1)
    return shared / union, shared / union - (hull - union) / hull
