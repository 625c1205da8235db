"""What the losses share: the views of every shape, drawn once, and batches of both sides."""

from typing import Annotated, NamedTuple

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, bent
from sketchzoo.sketch.likeness import as_bytes
from sketchzoo.tasks import Arrays
from sketchzoo_shapes.meshes import Mesh, read_mesh
from sketchzoo_shapes.model import ShapeMatcher

Poses = Annotated[int, Meta(ge=1, le=64)]
LYING = 4
"""Every so many poses, the shape lies on its back, as one does whose file has z up."""
KNOTS, BEND = 3, 0.05
Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], np.float32)


class Sides(NamedTuple):
    sketches: Tensor
    """[sketches, outputs]"""
    drawn: Tensor
    views: Tensor
    """[shapes, views, size, size]"""
    shown: Tensor
    """With `drawn`, the labels of each side."""


class ShapeLoss(Objective):
    model: ShapeMatcher

    def __init__(self, model: ShapeMatcher, poses: Poses = 4) -> None:
        super().__init__(model)
        self.poses = poses

    def prepare(self, data: Dataset) -> None:
        if not data.gallery or (gallery := data.gallery()).kind != "shape":
            name = self.model.config.name
            raise InputError(f"{data.origin.name} has no shapes, which {name} learns from")
        rng = np.random.default_rng(0)
        views = [self._posed(read_mesh(item), rng) for item in np.asarray(gallery.items)]
        self.table = torch.as_tensor(np.stack(views), device=self.model.device)
        self.shown = torch.as_tensor(self.model.find_labels([*gallery.labels])).to(
            self.table.device
        )
        self.chances = self.shown.bincount()[self.shown] ** -0.7

    def _posed(self, mesh: Mesh, rng: np.random.Generator) -> np.ndarray:
        """[poses, views, size, size]. The first pose is the one that indexing takes."""
        posed = [self.model.views_of(mesh)]
        for pose in range(2, self.poses + 1):
            vertices = mesh.vertices * rng.uniform(0.8, 1.2, 3).astype(np.float32)
            moved = Mesh(vertices if pose % LYING else vertices @ Z_UP, mesh.faces)
            turned = 90 * rng.integers(4) + rng.uniform(-15, 15)
            posed.append(self.model.views_of(moved, turned, rng.uniform(0, 25)))
        return as_bytes(np.stack(posed))

    def batch(self, examples: Dataset) -> tuple[Arrays, np.ndarray]:
        model = self.model
        return model.tensors(model.view(examples.sketches)), model.label_indices(examples)

    def sides(self, batch: tuple[Arrays, np.ndarray], shapes: int, views: int) -> Sides:
        """So many shapes at random, each in so many of its views, mirrored and bent."""
        (arrays, drawn), device = batch, self.table.device
        chosen = torch.multinomial(self.chances, shapes, replacement=True)
        poses = torch.randint(self.poses, (shapes, 1), device=device)
        step = self.table.shape[2] // views
        which = torch.randint_like(poses, step) + step * torch.arange(views, device=device)
        pictures = self.table[chosen[:, None], poses, which] / 255
        mirrored = torch.rand(shapes, 1, 1, 1, device=device) < 0.5
        pictures = pictures.flip(3).where(mirrored, pictures)
        shifts = BEND * torch.randn(shapes * views, 2, KNOTS, KNOTS, device=device)
        pictures = bent(pictures.flatten(0, 1)[:, None], shifts).view_as(pictures)
        sketches = self.model(**self.model.on_device(arrays)).float()
        return Sides(sketches, torch.as_tensor(drawn, device=device), pictures, self.shown[chosen])
