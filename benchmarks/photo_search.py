"""The models that search photos by class, each beside its rival, on Sketchy.

    python benchmarks/photo_search.py FOLDER

The folder holds `sketchy` and `quickdraw`. The rivals are trained here.
"""

import sys
from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo.registry import SKETCHY_UNSEEN
from sketchzoo.tasks.ranks import Ranks
from sketchzoo.tasks.searching import hamming_from

root = Path(sys.argv[1])
test, unseen, generalised = (
    sketchzoo.datasets.load("sketchy", root / "sketchy", split)
    for split in ("test", "test-unseen", "test-generalised")
)


def report(title, model, data):
    results = sketchzoo.evaluate(model, data, progress=False)
    print(f"{title:42}", *(f"{r.metric} {r.value:.1%} " for r in results), flush=True)


def quadruplets_and_triplets():
    report("quadruplet-sbir", "quadruplet-sbir", test)
    rival = sketchzoo.train("quadruplet-sbir", root, options={"triplets": True}, progress=False)
    report("the same with triplets", rival, test)


def hashed_floats():
    """The signs of random projections (Charikar, 2002), as a mean over ten of them."""
    report("dsh", "dsh", test)
    gallery, model = test.gallery(), sketchzoo.load("quadruplet-sbir")
    queries, photos = model.embed_examples(test), model.embed_gallery(gallery)
    kin = np.array(test.classes)[test.targets, None] == gallery.labels
    for bits in (128, 64, 32):
        planes = np.random.default_rng(0).normal(size=(10, model.dimensions, bits))
        apart = [hamming_from(photos @ each, bits)(queries @ each) for each in planes]
        value = np.mean([Ranks.of(each, kin).average_precision() for each in apart])
        print(f"quadruplet-sbir, hashed to {bits} bits: mAP {value:.1%}")


def zero_shot():
    """Duet has seen some of the unseen classes in QuickDraw, so it is left out too."""
    model = sketchzoo.train("duet-sbir", root, init="none", without=SKETCHY_UNSEEN, progress=False)
    report("duet-sbir's recipe, unseen classes", model, unseen)
    report("the same, generalised", model, generalised)


def reranking():
    index = sketchzoo.Index.build(test, progress=False)
    truth = np.array(test.classes)[test.targets, None]
    for rerank in (False, True):
        found = index.search(test.stream(), top_k=5, rerank=rerank).matches
        right = np.array([[Path(match).parent.name for match in row] for row in found]) == truth
        print(f"duet-sbir with rerank={rerank}: P@5 {right.mean():.1%}")


if __name__ == "__main__":
    quadruplets_and_triplets()
    hashed_floats()
    zero_shot()
    reranking()
