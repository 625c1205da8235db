"""The rivals of the models that make photos, and how closely texture-gan follows a patch.

python benchmarks/making_photos.py QMUL_FOLDER
"""

import sys

import numpy as np
import torch

import sketchzoo
from sketchzoo.tasks import Album
from sketchzoo.tasks.album import form_of
from sketchzoo_tophoto import judging
from sketchzoo_tophoto.model import colour_of

model = sketchzoo.load("texture-gan", device="cpu")
train, test = (sketchzoo.datasets.load("qmul", sys.argv[1], split) for split in ("train", "test"))
known, asked = (Album.of(data, model.preprocessing) for data in (train, test))
photos, true = known.inks(), asked.inks()
forms = [form_of(album.lines(album.sketches)).flatten(1) for album in (asked, known)]
patches = [photo[40:56, 40:56] for photo in asked.photos]
rivals = {
    "the mean photo of the class": torch.stack(
        [photos[train.targets == each].mean(dim=0) for each in test.targets]
    ),
    "the photo of the nearest training sketch": photos[torch.cdist(*forms).argmin(dim=1)],
    "texture-gan, with the true photo's middle as its patch": torch.from_numpy(
        np.concatenate(
            [x.pixels for x in map(model.translate, asked.sketches, patches, strict=True)]
        )
    ),
}
for name, made in rivals.items():
    scores = judging.scored(judging.observed(model, made.numpy(), true.numpy(), test.targets))
    print(name, {metric: round(value, 3) for metric, value in scores.items()})

colours = np.random.default_rng(0).integers(20, 236, (len(test), 3), np.uint8)
made = [
    model.translate(x, np.full((24, 24, 3), c)).pixels
    for x, c in zip(asked.sketches, colours, strict=True)
]
found = 255 * (1 - colour_of(torch.from_numpy(np.concatenate(made))).numpy())
print(
    f"texture-gan's mean colour is off a plain patch's by {abs(found - colours).mean():.0f} of 255"
)
