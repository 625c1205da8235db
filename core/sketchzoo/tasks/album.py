"""Pairs of a sketch and its photo in one frame, for the models that make either from the other."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import grid_sample

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.nn import aligning, bent
from sketchzoo.sketch import StrokeSeq, traced
from sketchzoo.sketch.likeness import Bytes, MatchInput, edges, nearness, outlined
from sketchzoo.sketch.photos import read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.sketch.rendering import place

KNOTS, BEND, SHRINK = 3, 0.035, 0.06


@dataclass(frozen=True)
class Album:
    preprocessing: MatchInput
    sketches: StrokeSeq
    """In the photos' pixels."""
    photos: Bytes
    """[pairs, size, size, 3]"""

    @classmethod
    def of(cls, data: Dataset, preprocessing: MatchInput) -> Self:
        p = preprocessing
        if "photo" not in data.extras or any(each is None for each in data.extras["photo"]):
            raise InputError(
                f"{data.origin.name} lacks a photo of each sketch; see docs/datasets.md"
            )
        photos = np.stack([p.square(read_photo(each, 4 * p.size)) for each in data.extras["photo"]])
        return cls(p, place(traced(data.stream()), p.size, p.pen), photos)

    def inks(self) -> Tensor:
        """[pairs, 3, size, size]: the photos as a `Raster` has them, with white as 0."""
        return 1 - torch.from_numpy(self.photos).permute(0, 3, 1, 2) / 255

    def edges(self) -> Floats:
        return edges(self.photos)

    def lines(self, sketches: StrokeSeq) -> Floats:
        """[pairs, size, size]"""
        return sketches.render(self.preprocessing.size, self.preprocessing.pen, fit=False).pixels[
            :, 0
        ]

    def aligned(self) -> StrokeSeq:
        """The sketches, bent onto their photos' edges. People draw what is there, but not where."""
        size, dense = self.preprocessing.size, self.sketches.resample(2)
        shifts = aligning(form_of(self.edges()), form_of(self.lines(dense)))
        places = torch.from_numpy(dense.points * (2 / size) - 1).split(
            np.diff(dense.point_offsets).tolist()
        )
        moves = [
            grid_sample(own[None], at[None, None], padding_mode="border", align_corners=True)[
                0, :, 0
            ].T
            for own, at in zip(shifts, places, strict=True)
        ]
        return dense.replace(points=dense.points + torch.cat(moves).numpy() * size / 2)


def form_of(ink: Floats) -> Tensor:
    """What two line drawings are aligned by: the nearness of a line, and what the lines enclose."""
    return torch.from_numpy(np.stack([nearness(ink), outlined(ink)[:, 1]], axis=1))


def jointly_shaken(*pictures: Tensor) -> tuple[Tensor, ...]:
    """Batches of pictures of one size, each pair mirrored, shrunk and bent alike."""
    joined, count = torch.cat(pictures, dim=1), len(pictures[0])
    joined = joined.flip(3).where(torch.rand(count, 1, 1, 1, device=joined.device) < 0.5, joined)
    ramp = torch.linspace(-1, 1, KNOTS)
    outwards = torch.stack(torch.meshgrid(ramp, ramp, indexing="xy"))
    shifts = (
        BEND * torch.randn(count, 2, KNOTS, KNOTS) + SHRINK * torch.rand(count, 2, 1, 1) * outwards
    )
    return bent(joined, shifts.to(joined), "border").split([x.shape[1] for x in pictures], dim=1)
