"""Sketchy with more sketches to train on, from the QuickDraw classes that it shares."""

import dataclasses
from pathlib import Path

import numpy as np

from sketchzoo.datasets import Dataset, Origin
from sketchzoo_datasets import quickdraw, sketchy
from sketchzoo_datasets.choosing import places, require_root
from sketchzoo_datasets.collecting import Joined

ORIGIN = Origin(
    "sketchy+quickdraw",
    credit=f"{sketchy.ORIGIN.credit}. {quickdraw.ORIGIN.credit}",
    terms=f"for Sketchy {sketchy.ORIGIN.terms}; QuickDraw is under {quickdraw.ORIGIN.terms}",
)
SYNONYMS = {
    "monkey": "ape",
    "car": "car_(sedan)",
    "crocodile": "crocodilian",
    "hot air balloon": "hot-air_balloon",
    "hot dog": "hotdog",
    "motorbike": "motorcycle",
    "tennis racquet": "racket",
    "bird": "songbird",
    "teddy-bear": "teddy_bear",
}


def load(root: Path | None, split: str, *, drawings: int = 16) -> Dataset:
    """`train` gains so many `drawings` of each shared class. The other splits are Sketchy's."""
    root = require_root(root, ORIGIN.name)
    own = sketchy.load(root / "sketchy", split)
    if split != "train":
        return own
    more = quickdraw.load(root / "quickdraw", "train")
    names = [SYNONYMS.get(name, name.replace(" ", "_")) for name in more.classes]
    numbers = np.array([own.classes.index(n) if n in own.classes else -1 for n in names])
    more = more[(numbers[more.targets] >= 0) & (places(more) < drawings)]
    targets = np.concatenate([own.targets, numbers[more.targets]])
    store = Joined([own, more], np.array(own.classes, object), targets)
    photos = np.concatenate([own.extras["photo"], np.full(len(more), None)])
    return dataclasses.replace(
        own, origin=ORIGIN, store=store, targets=targets, extras={"photo": photos}, rows=None
    )


def detect(root: Path) -> bool:
    return (root / "quickdraw").is_dir() and sketchy.detect(root / "sketchy")
