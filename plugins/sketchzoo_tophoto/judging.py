"""Measuring made photos by what an independent encoder sees in them."""

import numpy as np
import torch
from torch.nn.functional import interpolate, normalize

from sketchzoo.nn.backbone import Backbone
from sketchzoo.sketch.likeness import as_bytes
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import Model, Observations
from sketchzoo.tasks.judging import frechet_distance
from sketchzoo.tasks.ranks import Ranks

SIDE, GRID, LAST_LAYER = 112, 4, -1


def observed(model: Model, made: Floats, true: Floats, classes: Indices) -> Observations:
    """Both are photos as a `Raster` has them."""
    found = {"agreement": 1 - np.abs(made - true).mean(axis=(1, 2, 3)), "class": classes}
    if (judge := getattr(model.settings, "judge", None)) is None:
        return found
    backbone = Backbone(judge, (LAST_LAYER,), GRID, model.device, torch.float32)
    return found | {
        "made": backbone(_enlarged(made)).cpu().numpy(),
        "true": backbone.remembered(_enlarged(true)).cpu().numpy(),
    }


def scored(observations: Observations) -> dict[str, float]:
    scores = {"agreement of pixels": float(observations["agreement"].mean())}
    if "made" not in observations:
        return scores
    made, true, classes = (observations[name] for name in ("made", "true", "class"))
    a, b = (normalize(torch.from_numpy(x), dim=2).flatten(1).numpy() for x in (made, true))
    distances = np.where(classes[:, None] == classes, -a @ b.T, np.inf)
    ranks = Ranks.of(distances, np.eye(len(a), dtype=bool))
    return {
        "acc@10": float(ranks.accuracy(10).mean()),
        "acc@1": float(ranks.accuracy(1).mean()),
        "Fréchet distance (squared features)": frechet_distance(made[:, 0], true[:, 0]),
        **scores,
    }


def _enlarged(photos: Floats) -> np.ndarray:
    large = interpolate(torch.from_numpy(photos), SIDE, mode="bicubic").clamp(0, 1)
    return np.ascontiguousarray(as_bytes(1 - large.permute(0, 2, 3, 1).numpy()))
