"""Shortcut cycle consistency: four paths through the shared code."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d, cross_entropy, mse_loss

from sketchzoo import Raster, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, PenHead, bent
from sketchzoo.sketch import traced
from sketchzoo.sketch.rendering import place
from sketchzoo.sketch.steps import MOVE, PADDING
from sketchzoo.tasks import Album
from sketchzoo_tosketch.model import inked
from sketchzoo_tosketch.strokes import REBUILT, Photo2Sketch

KL, FREE, PIXELS = 0.01, 0.2, 5.0
SHORTCUT = 4
"""One sketch in so many also takes the paths that start from the sketch."""
SLANT, SHORTEST = 0.05, 0.08
"""A traced stroke that is shorter than this share of the photo is left out."""


class Cycles(Objective):
    """A dataset without photos has its sketches filled, to stand for them."""

    model: Photo2Sketch

    def prepare(self, data: Dataset) -> None:
        p = self.model.preprocessing
        if "photo" in data.extras:
            album = Album.of(data, p)
            sketches, self.photos = album.aligned(), album.inks()
            lengths = sketches.stroke_lengths()
            longest = np.maximum.reduceat(lengths, sketches.sketch_offsets[:-1])
            kept = lengths >= np.minimum(SHORTEST * p.size, longest[sketches.sketch_of_stroke])
            self.sketches = sketches.keep_points(kept[sketches.stroke_of_point])
        else:
            drawn = p(traced(data.stream()))
            self.sketches = place(drawn, p.size, p.pen)
            self.photos = torch.from_numpy(inked(p.solids(drawn)).pixels)
            self.photos *= 0.4 + 0.9 * torch.rand(len(data), 3, 1, 1)

    def shaken(self, rows: np.ndarray) -> tuple[StrokeSeq, Tensor]:
        """Each pair under one random linear map, which may mirror it."""
        half, sketches = self.model.preprocessing.size / 2, self.sketches[rows]
        maps = 0.97 * torch.eye(2) + SLANT * torch.randn(len(rows), 2, 2)
        maps[::3, 0] *= -1
        corners = torch.tensor([[-1.0, 1, -1, 1], [-1, -1, 1, 1]])
        photos = bent(
            self.photos[rows], (maps.inverse() @ corners - corners).view(-1, 2, 2, 2), "border"
        )
        own = maps.numpy()[sketches.sketch_of_point]
        points = np.einsum("pij,pj->pi", own, sketches.points - half) + half
        return sketches.replace(points=points), photos.clamp(0, 1)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model, few = self.model, slice(None, None, SHORTCUT)
        sketches, photos = self.shaken(examples.extras["example"])
        photo = model.inputs(Raster(photos.numpy()))["photo"]
        rows, actions = (torch.as_tensor(x, device=model.device) for x in model.steps(sketches))

        outputs, maps = model.look(photo)
        outputs = torch.cat([outputs, model.sketch_code(rows[few])[0].float()])
        mean, spread = outputs.chunk(2, dim=1)
        codes = mean + torch.randn_like(mean) * (spread / 2).exp()
        divergence = ((mean.square() + spread.exp() - spread - 1).mean() / 2).clamp(min=FREE)

        small = adaptive_avg_pool2d(photo[:, :3], REBUILT)
        rows, actions, small = (torch.cat([x, x[few]]) for x in (rows, actions, small))
        decoded = model.decode(rows, codes, torch.cat([maps, 0 * maps[few]]))
        nats = PenHead.surprise(decoded, actions, rows[..., MOVE].roll(-1, 1))
        truth = torch.as_tensor(examples.targets, device=model.device)
        return (
            nats.sum() / (actions != PADDING).sum()
            + PIXELS * mse_loss(model.photo_decoder(codes).float(), small)
            + KL * divergence
            + 0.2 * cross_entropy(model.naming(codes[: len(truth)]).float(), truth)
        )
