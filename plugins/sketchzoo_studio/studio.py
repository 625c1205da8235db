"""What one running studio holds."""

import logging
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from sketchzoo import SketchzooError, StrokeSeq
from sketchzoo.errors import UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo.tasks import SAMPLE_HOUSE
from sketchzoo_studio.examples import Examples
from sketchzoo_studio.searching import Collection, printable
from sketchzoo_studio.shelf import Shelf, unused
from sketchzoo_studio.teaching import Teacher

log = logging.getLogger(__name__)


class Studio:
    def __init__(
        self, models: Iterable[PathLike], indexes: Iterable[PathLike], home: PathLike | None
    ) -> None:
        usual = platformdirs.user_data_path("sketchzoo") / "studio"
        self.home = Path(home or usual).expanduser().absolute()
        self.shelf = Shelf()
        for model in models:
            self.shelf.add(model)
        for config in sorted(self.home.glob("models/[!.]*/config.json")):
            try:
                self.shelf.add(config.parent)
            except SketchzooError as error:
                log.warning("skipped %s: %s", config.parent, error)
        self.collections: dict[str, Collection] = {}
        for path in indexes:
            name = unused(printable(Path(path).stem), self.collections)
            self.collections[name] = Collection(path)
        self.examples = Examples(self.home / "examples.ndjson")
        self.teacher = Teacher(self.shelf, self.home / "models")

    def collection(self, name: str) -> Collection:
        if name not in self.collections:
            raise UnknownNameError("index", name, self.collections)
        return self.collections[name]

    def warm_up(self) -> None:
        """Load the default recogniser while the page opens, so that the first guess is quick."""
        if name := self.shelf.default("recognition"):
            self.shelf.run(name, lambda model: model.predict(StrokeSeq.from_lists([SAMPLE_HOUSE])))
