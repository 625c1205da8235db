"""`Model`: a network with its config, and the one path from a user's input to its output."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, get_type_hints

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo.errors import ErrorHandler, InputError, ModelError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import Config, Settings, typed
from sketchzoo.hub.devices import Precision, uses_bfloat16
from sketchzoo.sketch import Chunk, Preprocessing, chunks

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

Observations = Mapping[str, NDArray[Any]]
POOLED_BATCHES = 16


class Measure(NamedTuple):
    """How a model is measured on one split."""

    observe: Callable[[Dataset], Observations]
    score: Callable[[Observations], dict[str, float]]


class Model(nn.Module):
    """The base of every task interface.

    An architecture annotates `settings` and `preprocessing` with its own types, builds its layers
    in `__init__(config)`, and implements `tensors` and `forward`.
    """

    settings: Settings
    preprocessing: Preprocessing
    batch_size: ClassVar[int] = 256
    """How many sketches go through the network at a time when it is not training, on a CPU.

    A GPU takes `POOLED_BATCHES` times as many.
    """
    few: ClassVar[int] = 0
    """On a CPU, up to this many sketches are answered sooner in float32, which casts no weights."""
    validated_on: ClassVar[int] = 2048
    """How many examples training measures it on, each time that it reports."""
    usual_call: ClassVar[str | None] = None
    """What `sketchzoo run` calls, if not the first of its tasks' calls."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        kinds = get_type_hints(type(self))
        self.settings = typed(config.settings, kinds["settings"], "settings")
        self.preprocessing = typed(config.preprocessing, kinds["preprocessing"], "preprocessing")
        # Defaults are written out, so that a later change to them cannot change a stored model.
        self.config = config.replace(
            settings=_plain(self.settings), preprocessing=_plain(self.preprocessing)
        )
        self.precision: Precision = "auto"

    # What an architecture provides

    def tensors(self, view: Any) -> Mapping[str, NDArray[Any] | Tensor]:
        """The arguments of `forward` for a preprocessed batch."""
        raise NotImplementedError

    def start_anew(self) -> None:
        """Begin training from no other model. This is where a public backbone is fetched."""

    def start_from(self, other: Model) -> None:
        """Begin training from another model's weights, most of which must fit."""
        sizes = [sum(each.numel() for each in m.state_dict().values()) for m in (self, other)]
        if (share := self.adopt(other.state_dict()) / min(sizes)) < 0.5:
            raise InputError(
                f"only {share:.0%} of the weights of {other.config.name} fit {self.config.name}; "
                "start from a model of the same size, or with --init none"
            )

    def adopt(self, weights: Mapping[str, Tensor]) -> int:
        """Take each of these weights whose name and shape fit, and count the values taken."""
        shapes = {name: tensor.shape for name, tensor in self.state_dict().items()}
        fitting = {name: each for name, each in weights.items() if shapes.get(name) == each.shape}
        if not fitting:
            raise InputError(f"none of the weights to start from fits {self.config.name}")
        self.load_state_dict(fitting, strict=False)
        return sum(each.numel() for each in fitting.values())

    def compact_weights(self) -> dict[str, Tensor]:
        """What `save_pretrained(int8=True)` stores. It may lack what only training needs."""
        return self.state_dict()

    def times_wider(self, width: int, other: int) -> int:
        """The whole factor by which a narrower model is widened to start this one."""
        if width % other:
            raise ModelError(
                f"{self.config.name} has width {width}, so it cannot start from width {other}, "
                "of which that is no multiple"
            )
        return width // other

    # What a task provides

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        """The config for learning from `data`, from the weights that `start` describes."""
        return config.replace(labels=data.classes)

    def answer(self, source: Any) -> NDArray[np.float32]:
        """The main task's result as plain numbers, a row per sketch, for samples and checks."""
        return torch.cat([output for _, output in self.outputs(source)]).flatten(1).numpy()

    def observe(self, examples: Dataset) -> Observations:
        """What the task's metrics need to know about these examples, a row for each."""
        raise NotImplementedError

    def score(self, observations: Observations) -> dict[str, float]:
        """The task's metrics, the main one first, from the observations of a whole split.

        By default each is a mean. NaN marks an example that a metric does not apply to.
        """
        applying = {name: values[~np.isnan(values)] for name, values in observations.items()}
        return {name: float(values.mean()) for name, values in applying.items() if len(values)}

    def measure_for(self, task: str, data: Dataset) -> Measure:
        """A task that needs the whole split first, as a search does its gallery, replaces this."""
        return Measure(self.observe, self.score)

    # From input to output

    @property
    def labels(self) -> tuple[str, ...]:
        return self.config.labels

    def find_labels(self, names: Sequence[str]) -> NDArray[np.int64]:
        """Where each name is in `labels`, ignoring case, hyphens and underscores, or -1."""
        if names == self.labels:
            return np.arange(len(names))
        exact = {label: index for index, label in enumerate(self.labels)}
        loose = {_spelling(label): index for label, index in exact.items()}
        return np.array([exact.get(name, loose.get(_spelling(name), -1)) for name in names], int)

    def label_indices(self, examples: Dataset) -> NDArray[np.int64]:
        """Each example's class as an index into `labels`, or -1 if the model lacks it."""
        return self.find_labels(examples.classes)[examples.targets]

    @property
    def device(self) -> torch.device:
        return next(chain(self.parameters(), self.buffers())).device

    def view(self, source: Any) -> Any:
        """What the network sees of `source`: one batch, after the stored preprocessing."""
        return _joined(list(self.views(source)))

    def inputs(self, view: Any) -> dict[str, Tensor]:
        """`tensors(view)`, on the model's device."""
        return self.on_device(self.tensors(view))

    def on_device(self, arrays: Mapping[str, NDArray[Any] | Tensor]) -> dict[str, Tensor]:
        return {name: torch.as_tensor(each, device=self.device) for name, each in arrays.items()}

    def autocast(self) -> torch.autocast:
        """A block that runs in the model's `precision`."""
        enabled = uses_bfloat16(self.precision, self.device)
        return torch.autocast(self.device.type, torch.bfloat16, enabled)

    @contextmanager
    def answering(self, sketches: int) -> Iterator[None]:
        """A block in which the network predicts for so many sketches, and learns nothing."""
        modules: list[Any] = [self]
        for module in modules:  # `self.modules()` would take a tenth of one sketch's time
            modules += [child for child in module._modules.values() if child is not None]
        training = [module for module in modules if module.training]
        exact = sketches <= self.few and self.precision == "auto" and self.device.type == "cpu"
        if training:
            self.eval()
        try:
            with (
                torch.no_grad(),
                torch.autocast("cpu", enabled=False) if exact else self.autocast(),
            ):
                yield
        finally:
            for module in training:
                module.training = True

    def outputs(
        self,
        source: Any,
        network: Callable[..., Tensor] | None = None,
        on_error: ErrorHandler | None = None,
    ) -> Iterator[tuple[Chunk, Tensor]]:
        """Stream `source` through `forward`, or another `network`, that gives a row per sketch.

        With `on_error`, `source` is a list, and a bad item is reported while the rest go on.
        """
        views = self.views(source) if on_error is None else self._good_views(source, on_error)
        for pool in pools(views, self.batch_size * POOLED_BATCHES):
            view = _joined(pool)
            size = self.batch_size * (POOLED_BATCHES if self.device.type == "cuda" else 1)
            with self.answering(len(view)):
                rows = [
                    (network or self)(**self.inputs(view[start : start + size])).float().cpu()
                    for start in range(0, len(view), size)
                ]
            counts = [len(chunk.sketches) for chunk in pool]
            yield from zip(pool, torch.cat(rows).split(counts), strict=True)

    def views(
        self, source: Any, preprocessing: Callable[[Any], Any] | None = None
    ) -> Iterator[Chunk]:
        """`view` piece by piece, or the same with another `preprocessing`."""
        size, found = self.batch_size * POOLED_BATCHES, False
        for whole in chunks(source):
            for start in range(0, len(whole.sketches), size):
                part = replace(whole, start=whole.start + start)
                every = whole.sketches
                with part.located():
                    view: Any = (preprocessing or self.preprocessing)(
                        every if len(every) <= size else every[start : start + size]
                    )
                found = True
                yield replace(part, sketches=view)
        if not found:
            raise InputError("got no sketches; expected at least one")

    def _good_views(self, sources: Iterable[Any], on_error: ErrorHandler) -> Iterator[Chunk]:
        for source in sources:
            try:
                yield from self.views(source)
            except InputError as error:
                on_error(error)

    # Storing and sharing

    def save_pretrained(self, folder: PathLike, *, int8: bool = False) -> Path:
        """Write the config, the weights and a card. `int8` trades a little accuracy for size."""
        from sketchzoo.hub.saving import save

        return save(self, Path(folder).expanduser(), int8=int8)

    def push_to_hub(self, repo: str, *, private: bool | None = None, **options: Any) -> str:
        """Upload the model as one commit, and return `"owner/repo@revision"` for `load`."""
        from sketchzoo.hub.pushing import push_model

        return push_model(self, repo, private=private, **options)


def _spelling(label: str) -> str:
    return label.casefold().replace("_", " ").replace("-", " ")


def _plain(value: msgspec.Struct) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value))


def _joined(views: list[Chunk]) -> Any:
    batches: list[Any] = [chunk.sketches for chunk in views]
    return type(batches[0]).concat(batches)


def pools(views: Iterable[Chunk], size: int) -> Iterator[list[Chunk]]:
    """Gather small chunks, so that a thousand files of one sketch still make full batches."""
    pool: list[Chunk] = []
    count = 0
    for chunk in views:
        pool.append(chunk)
        count += len(chunk.sketches)
        if count >= size:
            yield pool
            pool, count = [], 0
    if pool:
        yield pool
