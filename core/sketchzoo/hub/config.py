"""`config.json`: all there is to know about a model except its weights."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sketchzoo.errors import ModelError
from sketchzoo.hub.recipe import Recipe, Strict
from sketchzoo.registry.embedded import CARD as CARD
from sketchzoo.registry.embedded import CONFIG as CONFIG
from sketchzoo.registry.embedded import WEIGHTS as WEIGHTS

FORMAT_VERSION = 1
MAX_CONFIG_BYTES = 16 << 20

Width = Annotated[int, Meta(ge=1, le=65_536)]
Depth = Annotated[int, Meta(ge=1, le=1_024)]
Widths = Annotated[tuple[Width, ...], Meta(min_length=1, max_length=8)]
Dropout = Annotated[float, Meta(ge=0, lt=1)]


class Settings(Strict, frozen=True):
    """The sizes and switches of a network. Each architecture has its own subclass."""


class Run(Strict, frozen=True):
    """One training run that the weights have been through."""

    model: str
    command: str
    dataset: str
    credit: str
    terms: str
    license: str | None
    examples: int
    seen: int
    minutes: float
    hardware: str


class Result(Strict, frozen=True):
    dataset: str
    split: str
    metric: str
    value: float
    examples: int


class Sample(Strict, frozen=True):
    """A drawing, and the start of the model's answer to it in float32."""

    drawing: list[list[tuple[float, float]]]
    answer: list[float]


class Config(Strict, frozen=True, kw_only=True):
    format_version: int
    name: str
    architecture: str
    plugin: str
    """The package that provides the architecture."""
    settings: dict[str, Any]
    preprocessing: dict[str, Any]
    recipe: Recipe
    notes: tuple[str, ...] = ()
    published: dict[str, float] = msgspec.field(default_factory=dict)
    history: tuple[Run, ...] = ()
    results: tuple[Result, ...] = ()
    measured_on: str | None = None
    """The checksum of the weights that `results` describe."""
    sample: Sample | None = None
    labels: tuple[str, ...]

    def replace(self, **fields: Any) -> Config:
        return msgspec.structs.replace(self, **fields)

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=2) + b"\n"


class Versioned(msgspec.Struct):
    format_version: int


def typed[T](data: Any, kind: type[T], what: str) -> T:
    """Check plain data against a type, and return it as that type."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise ModelError(f"bad {what}: {error}") from None


def read_config(folder: Path) -> Config:
    path = folder / CONFIG
    if not path.is_file():
        raise ModelError(f"{folder} has no {CONFIG}; expected a folder from save_pretrained")
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise ModelError(f"{path} is over the limit of {MAX_CONFIG_BYTES >> 20} MiB")
    try:
        text = path.read_text("utf-8-sig")
        version = msgspec.json.decode(text, type=Versioned).format_version
        if version != FORMAT_VERSION:
            raise ModelError(
                f"{path} has format version {version}; this release reads version "
                f"{FORMAT_VERSION}, so upgrade sketchzoo"
            )
        return msgspec.json.decode(text, type=Config)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ModelError(f"{path} is not a sketchzoo model's config: {error}") from None
