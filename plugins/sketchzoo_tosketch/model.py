"""What these models share: photos in, and judging what they draw."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.sketch import Chunk, locate
from sketchzoo.sketch.likeness import Bytes, MatchInput, edges, nearness
from sketchzoo.sketch.photos import each_photo, is_photos, name_of, read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Album, Arrays, Observations, Settings, Translator, obtain
from sketchzoo.tasks.judging import judged
from sketchzoo.tasks.ranks import Ranks
from sketchzoo_tosketch.ground import on_white


class SketchSettings(Settings, frozen=True):
    judges: tuple[str, ...] = ("sketch-a-net", "duet-base")
    searcher: str | None = "duet-sbir-fine"
    """The registered models by which `eval` recognises a drawing, and finds its photo."""


class SketchMaker(Translator):
    """Its view is the photo's object on a square. Strokes are drawn and filled, to make a photo."""

    settings: SketchSettings
    preprocessing: MatchInput
    batch_size = 32
    validated_on = 100

    def views(
        self, source: Any, preprocessing: Callable[[Any], Any] | None = None
    ) -> Iterator[Chunk]:
        p, found = self.preprocessing, False
        if not is_photos(source):
            yield from super().views(source, lambda sketches: inked(p.solids(p(sketches))))
            return
        for photo in each_photo(source):
            try:
                square, found = p.square(on_white(read_photo(photo, 4 * p.size), 6 * p.size)), True
            except InputError as error:
                locate(error, name_of(photo), 0)
                raise
            yield Chunk(inked(square[None]), name_of(photo))
        if not found:
            raise InputError("got no photos; expected at least one")

    def tensors(self, view: Raster) -> Arrays:
        """The photo with white as 0, and the nearness of its edges."""
        near = nearness(edges(np.array([*each_photo(view)])))
        return {"photo": np.concatenate([view.pixels, near[:, None]], axis=1)}

    def observe(self, examples: Dataset) -> Observations:
        album, s = Album.of(examples, self.preprocessing), self.settings
        photos = [*examples.extras["photo"]]
        made: Any = self.translate(photos)
        ink = album.lines(made) if isinstance(made, StrokeSeq) else made.pixels[:, 0]
        found: dict[str, Any] = {
            "agreement": agreement(ink, album.edges()),
            "class": examples.targets,
        }
        drawn = StrokeSeq.concat([*map(_traced, made)])
        names = [singular(examples.classes[at]) for at in examples.targets]
        for whose, sketches in (("", drawn), (", people's sketches", album.sketches)):
            for judge in s.judges:
                right = judged(judge, sketches.replace(label=names), ())[0]
                found[f"recognised by {judge}{whose}"] = right
        if s.searcher:
            searcher = obtain(s.searcher, "embedding")
            with searcher.remembering():
                found["photo"] = searcher.embed(photos, "photo")
            found["drawn"] = searcher.embed(drawn)
        return found

    def score(self, observations: Observations) -> dict[str, float]:
        seen = observations
        scores = {name: each for name, each in seen.items() if name.startswith("recognised")}
        if "drawn" in seen:
            kin = seen["class"][:, None] == seen["class"]
            apart = np.where(kin, -seen["drawn"] @ seen["photo"].T, np.inf)
            ranks = Ranks.of(apart, np.eye(len(kin), dtype=bool))
            scores |= {"acc@10": ranks.accuracy(10), "acc@1": ranks.accuracy(1)}
            scores["acc@10 by chance"] = (10 / kin.sum(axis=1)).clip(max=1)
        scores["agreement with the edges"] = seen["agreement"]
        return {name: float(values.mean()) for name, values in scores.items()}


def agreement(ink: Floats, wanted: Floats) -> Floats:
    """[pictures]: the F-score of how near each picture's lines lie to the other's."""
    a, b = (
        (x * nearness(y)).sum((1, 2)) / x.sum((1, 2)).clip(1e-6)
        for x, y in ((ink, wanted), (wanted, ink))
    )
    return 2 * a * b / (a + b).clip(1e-6)


def singular(label: str) -> str:
    """QMUL has shoes, and recognisers know a shoe."""
    return label.removesuffix("s")


def inked(squares: Bytes) -> Raster:
    return Raster(np.asarray(1 - squares.transpose(0, 3, 1, 2) / 255, np.float32))


def _traced(made: StrokeSeq | Raster) -> StrokeSeq:
    """A blank picture counts as a dot."""
    try:
        return made.trace()
    except InputError:
        return StrokeSeq.from_lists([[[(0, 0)]]])
