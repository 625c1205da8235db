"""The models on offer. Each is loaded on first use, and used by one thread only."""

import asyncio
import itertools
import threading
from collections.abc import Callable, Container
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sketchzoo
from sketchzoo.errors import UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo.registry import registry

MOST_LOADED = 8
_LOADING = threading.Lock()
"""Two threads that import the same packages in different orders may see them half made."""


class Worker:
    """A thread with the thing that it works on. A model keeps caches and hooks while it answers."""

    def __init__(self, load: Callable[[], Any]) -> None:
        self._load, self._loaded = load, None
        self._thread = ThreadPoolExecutor(1)

    def run[T](self, job: Callable[[Any], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, self._do, job)

    def _do[T](self, job: Callable[[Any], T]) -> T:
        if self._loaded is None:
            with _LOADING:
                self._loaded = self._load()
        return job(self._loaded)


@dataclass(frozen=True)
class Offer:
    location: PathLike
    """What `sketchzoo.load` takes. It never comes from a request."""
    architecture: str
    default_for: tuple[str, ...] = ()

    @property
    def tasks(self) -> tuple[str, ...]:
        return registry().architectures[self.architecture].tasks


class Shelf:
    """Only the event loop's thread may use it, once the server runs."""

    def __init__(self) -> None:
        specs = [registry().models[info.name] for info in sketchzoo.list_models(pretrained=True)]
        self.offers = {s.name: Offer(f"zoo:{s.name}", s.architecture, s.default_for) for s in specs}
        self._workers: dict[str, Worker] = {}

    def add(self, location: PathLike) -> None:
        """Offer a model under the last part of its name. One that cannot load is an error now."""
        if not (isinstance(location, str) and location in self.offers):
            architecture = sketchzoo.load(location).config.architecture
            name = unused(Path(location).resolve().name, self.offers)
            self.put(name, Offer(location, architecture))

    def put(self, name: str, offer: Offer) -> None:
        self.offers[name] = offer
        self._workers.pop(name, None)

    def __getitem__(self, name: str) -> Offer:
        if name not in self.offers:
            raise UnknownNameError("model", name, self.offers)
        return self.offers[name]

    def default(self, task: str) -> str | None:
        able = [name for name, offer in self.offers.items() if task in offer.tasks]
        return max(able, key=lambda name: task in self[name].default_for, default=None)

    def run[T](self, name: str, job: Callable[[Any], T]) -> asyncio.Future[T]:
        """`job(model)`, in that model's turn. The model that has rested longest is let go."""
        location = self[name].location
        worker = self._workers.pop(name, None) or Worker(lambda: sketchzoo.load(location))
        self._workers[name] = worker
        if len(self._workers) > MOST_LOADED:
            del self._workers[next(iter(self._workers))]
        return worker.run(job)

    def describe(self) -> list[dict[str, Any]]:
        summaries = {each.name: each.summary for each in registry().architectures}
        return [
            {"name": name, "tasks": offer.tasks, "summary": summaries[offer.architecture]}
            for name, offer in self.offers.items()
        ]


def unused(name: str, taken: Container[str]) -> str:
    names = (name if n == 1 else f"{name}-{n}" for n in itertools.count(1))
    return next(each for each in names if each not in taken)
