"""deepsketchhair beside two rivals that learn nothing.

python benchmarks/hair.py HAIR_FOLDER
"""

import sys

import numpy as np
import torch
from torch.nn.functional import avg_pool2d, normalize

import sketchzoo
from sketchzoo_hair import fields

model = sketchzoo.load("deepsketchhair", device="cpu")
grid, depth = model.grid, model.grid.depth(0)[None, None]
styles = sketchzoo.datasets.load("hair", sys.argv[1], "train").extras["style"]
views = torch.cat([fields.viewed(style.volume(grid)[None], depth) for style in styles])
masks = fields.fullness(views) > fields.FULL


def diffused(hint):
    """The strokes' directions spread over the page. Each pixel's hair lies at the depths at which
    most training styles with hair at that pixel have theirs."""
    strokes, view = hint[:, :2], hint[:, :2]
    for _ in range(400):
        view = strokes.where(fields.fullness(strokes) > 0, avg_pool2d(view, 3, 1, 1))
    view, mask = normalize(view, eps=1e-30), hint[:, 2:] > 0.5
    ways = torch.cat([view, 0 * view[:, :1]], dim=1)[:, :, None]
    return view, ways * (usual.where(mask[:, :, None], hidden) > 0.5)


def nearest(hint):
    """The training style whose view best fits the contour and the strokes."""
    mask = hint[:, 2:] > 0.5
    fit = (masks & mask).sum((1, 2, 3)) / (masks | mask).sum((1, 2, 3))
    fit += (views * hint[:, :2]).sum((1, 2, 3)) / fields.fullness(hint[:, :2]).sum()
    best = int(fit.argmax())
    return views[best, None], styles[best].volume(grid)[None]


usual = hidden = 0
for style, mask in zip(styles, masks[:, :, None], strict=True):
    full = fields.fullness(style.volume(grid)[None]) > fields.FULL
    usual, hidden = usual + (full & mask), hidden + (full & ~mask)
usual, hidden = (x / n.sum(0).clamp(min=1) for x, n in ((usual, masks), (hidden, ~masks)))

for split in ("test", "real"):
    data, rows = sketchzoo.datasets.load("hair", sys.argv[1], split), {}
    for style, sketch in zip(data.extras["style"], data.sketches, strict=True):
        true, given = style.volume(grid)[None], model.inputs(model.view(sketch))
        with model.answering(1):
            made = {"deepsketchhair": (model.orient(**given), model(**given))}
        made |= {rival.__name__: rival(given["hint"]) for rival in (diffused, nearest)}
        for name, (view, volume) in made.items():
            flat, deep = (
                fields.degrees(view, fields.viewed(true, depth)),
                fields.degrees(volume, true),
            )
            rows.setdefault(name, []).append(
                [*map(float, (flat, deep, fields.overlap(volume, true)))]
            )
    for name, found in rows.items():
        print(
            "{:5} {:15} 2D {:.1f}°  3D {:.1f}°  IoU {:.3f}".format(
                split, name, *np.nanmean(found, 0)
            )
        )
