"""Ranking a dataset's clips for each of its queries, as an index does."""

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.search.codes import Codes
from sketchzoo.search.moments import Moments
from sketchzoo.search.spool import Spool
from sketchzoo.sketch import ragged
from sketchzoo.tasks import Embedder, Observations
from sketchzoo.tasks.ranks import Ranks


class ClipSearch:
    """A clip counts by its best moment."""

    def __init__(self, model: Embedder, data: Dataset, streams: tuple[slice, slice]) -> None:
        if not data.gallery or (gallery := data.gallery()).kind != "video":
            raise InputError(f"{data.origin.name} has no videos; see docs/video.md")
        self.model, self.gallery, self.streams = model, gallery, streams
        vectors = [model.embed(clip, "video") for clip in np.asarray(gallery.items)]
        self.offsets, self.codes = (
            ragged.offsets_of([*map(len, vectors)]),
            Codes("cosine", model.dimensions),
        )
        with Spool(model.dimensions) as spool:
            spool.write(np.concatenate(vectors))
            self.codes.add(spool, 0)

    def observe(self, examples: Dataset) -> Observations:
        return {
            "vector": self.model.embed_examples(examples),
            "example": examples.extras["example"],
            "query": examples.extras["query"],
            "own": self.gallery.pairs(examples),
        }

    def score(self, observations: Observations) -> dict[str, float]:
        order = np.lexsort((observations["example"], observations["query"]))
        firsts = np.unique(observations["query"][order], return_index=True)[1]
        queries, own = (
            np.split(observations["vector"][order], firsts[1:]),
            observations["own"][order][firsts],
        )
        places = np.column_stack([ragged.owners(self.offsets), ragged.positions(self.offsets)])
        whole, found = (slice(None),), {}
        for ending, parts, pages in (
            ("", self.model.ranked_apart(), None),
            (", features joined", whole, None),
            (", ranks averaged", self.streams, None),
            (", appearance alone", self.streams[:1], None),
            (", motion alone", self.streams[1:], None),
            (", one page", self.model.ranked_apart(), 1),
        ):
            moments = Moments(self.codes, places, self.model.interval or 0, parts)
            scores = np.stack([moments.scores(query[:pages]) for query in queries])
            distances = -np.maximum.reduceat(scores, self.offsets[:-1], axis=1)
            kin = self.gallery.labels[own, None] == self.gallery.labels
            found[f"mAP{ending}"] = Ranks.of(distances, kin).average_precision()
            itself = own[:, None] == np.arange(len(self.gallery))
            found[f"acc@1{ending}"] = Ranks.of(distances, itself).accuracy(1)
        same = ", ranks averaged" if len(self.model.ranked_apart()) > 1 else ", features joined"
        return {name: float(each.mean()) for name, each in found.items() if not name.endswith(same)}
