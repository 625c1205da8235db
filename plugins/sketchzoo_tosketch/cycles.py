"""Shortcut cycle consistency: four paths through the shared code."""

from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d, cross_entropy, mse_loss

from sketchzoo import Raster, StrokeSeq, datasets
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, PenHead, bent
from sketchzoo.sketch import traced
from sketchzoo.sketch.rendering import place
from sketchzoo.sketch.steps import MOVE, PADDING
from sketchzoo.tasks import Album
from sketchzoo_tosketch.borrowing import EACH, borrowed
from sketchzoo_tosketch.model import inked, singular
from sketchzoo_tosketch.strokes import REBUILT, Photo2Sketch

KL, FREE, PIXELS = 0.01, 0.2, 5.0
CLOSE = 3
"""How many times a photo's own sketch counts, beside each borrowed one."""
SHORTCUT = 4
"""One sketch in so many also takes the paths that start from the sketch."""
SLANT, SHORTEST = 0.05, 0.08
"""A traced stroke that is shorter than this share of the photo is left out."""


class Cycles(Objective):
    """A photo's own sketch teaches the close manner, and those that it borrows from the dataset at
    the path `drawings` teach the plain one. Without photos, filled sketches stand for them."""

    model: Photo2Sketch

    def __init__(self, model: Photo2Sketch, drawings: str | None = None) -> None:
        super().__init__(model)
        self.drawings = drawings

    def prepare(self, data: Dataset) -> None:
        p = self.model.preprocessing
        self.choices = np.arange(len(data))[:, None]
        """For each photo, the places of its sketches."""
        if "photo" not in data.extras:
            drawn = p(traced(data.stream()))
            self.sketches, self.own = place(drawn, p.size, p.pen), 0
            self.photos = torch.from_numpy(inked(p.solids(drawn)).pixels)
            self.photos *= 0.4 + 0.9 * torch.rand(len(data), 3, 1, 1)
            return
        album = Album.of(data, p)
        sketches, self.photos, self.own = album.aligned(), album.inks(), len(data)
        lengths = sketches.stroke_lengths()
        longest = np.maximum.reduceat(lengths, sketches.sketch_offsets[:-1])
        kept = lengths >= np.minimum(SHORTEST * p.size, longest[sketches.sketch_of_stroke])
        self.sketches = sketches.keep_points(kept[sketches.stroke_of_point])
        if self.drawings:
            self._borrow(album, data, self.drawings)

    def _borrow(self, album: Album, data: Dataset, root: str) -> None:
        self.choices = self.choices.repeat(CLOSE + EACH, axis=1)
        for number, label in enumerate(data.classes):
            rows = np.flatnonzero(data.targets == number)
            some = datasets.load(datasets.detect(root), root, "train", classes=[singular(label)])
            own = Album(album.preprocessing, album.sketches[rows], album.photos[rows])
            found = borrowed(own, traced(some.stream()), partial(self.model.chance, label=label))
            self.choices[rows, CLOSE:] = len(self.sketches) + np.arange(len(found)).reshape(
                -1, EACH
            )
            self.sketches += found

    def shaken(self, rows: np.ndarray, chosen: np.ndarray) -> tuple[StrokeSeq, Tensor]:
        """Each pair under one random linear map, which may mirror it."""
        half, sketches = self.model.preprocessing.size / 2, self.sketches[chosen]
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
        shown = examples.extras["example"]
        chosen = self.choices[shown, torch.randint(self.choices.shape[1], [len(shown)]).numpy()]
        sketches, photos = self.shaken(shown, chosen)
        photo = model.inputs(Raster(photos.numpy()))["photo"]
        rows, actions = (torch.as_tensor(x, device=model.device) for x in model.steps(sketches))

        outputs, maps = model.look(photo)
        outputs = torch.cat([outputs, model.sketch_code(rows[few])[0].float()])
        mean, spread = outputs.chunk(2, dim=1)
        codes = mean + torch.randn_like(mean) * (spread / 2).exp()
        divergence = ((mean.square() + spread.exp() - spread - 1).mean() / 2).clamp(min=FREE)

        small = adaptive_avg_pool2d(photo[:, :3], REBUILT)
        manner = model.manners[(chosen < self.own).astype(int)]
        rows, actions, small, manner = (
            torch.cat([x, x[few]]) for x in (rows, actions, small, manner)
        )
        decoded = model.decode(rows, codes + manner, torch.cat([maps, 0 * maps[few]]))
        nats = PenHead.surprise(decoded, actions, rows[..., MOVE].roll(-1, 1))
        truth = torch.as_tensor(examples.targets, device=model.device)
        return (
            nats.sum() / (actions != PADDING).sum()
            + PIXELS * mse_loss(model.photo_decoder(codes).float(), small)
            + KL * divergence
            + 0.2 * cross_entropy(model.naming(codes[: len(truth)]).float(), truth)
        )
