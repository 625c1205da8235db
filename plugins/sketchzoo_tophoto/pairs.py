"""The batches that these models learn from."""

import numpy as np
import torch
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Contest
from sketchzoo.sketch.likeness import outlined
from sketchzoo.tasks import Album, jointly_shaken
from sketchzoo_tophoto.model import PhotoMaker

LOOSE = 0.4
"""One form of each sketch keeps this share of its distance from the photo."""


class PairContest(Contest):
    model: PhotoMaker

    def prepare(self, data: Dataset) -> None:
        album = Album.of(data, self.model.preprocessing)
        aligned, drawn = album.aligned(), album.sketches.resample(2)
        loose = aligned.replace(points=aligned.points + LOOSE * (drawn.points - aligned.points))
        forms = [album.edges(), *[album.lines(aligned)] * 2, album.lines(loose)]
        self.forms = torch.as_tensor(np.stack([*map(outlined, forms)]), device=self.model.device)
        self.photos = album.inks().to(self.model.device)

    def pairs(self, examples: Dataset) -> tuple[Tensor, Tensor, Tensor]:
        """Sketches, their photos, and the photos' edges. Some photos have their colours swapped."""
        rows = torch.as_tensor(examples.extras["example"])
        sketches = self.forms[torch.randint_like(rows, len(self.forms)), rows]
        photos = self.photos[rows]
        photos[::4] = photos[::4, torch.randperm(3)]
        sketches, photos, edges = jointly_shaken(sketches, photos, self.forms[0, rows, :1])
        return sketches, photos, edges
