"""The embedded hub: the model folders that ship with sketchzoo, and where they are published."""

import hashlib
import json
from pathlib import Path

from sketchzoo.errors import ModelError
from sketchzoo.files import replacing
from sketchzoo.registry.descriptions import ModelSpec

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = _PACKAGE / "hub_cards"
HUB_CARDS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "hub_cards"
CONFIG, WEIGHTS, CARD = "config.json", "model.safetensors", "README.md"
RECORD, RECORD_VERSION = "published.json", 1
QUICKDRAW_NOTE = (
    "These weights were trained on a subset of QuickDraw, at most 3,000 drawings a class, which is "
    "three times QuickDraw-414K's. The split test-unfiltered, a plain sample of other drawings "
    "than that benchmark's, is the one to put beside published figures. The other splits hold "
    "only drawings that the game recognised, which are easier."
)
"""For the cards of the shipped models that were trained on it."""


def embedded(name: str) -> Path | str | None:
    """Where the weights of a model that ships with sketchzoo are: here, or else on the Hub."""
    return HUB_CARDS / name if (HUB_CARDS / name / WEIGHTS).is_file() else published(name)


def has_weights(spec: ModelSpec) -> bool:
    if isinstance(spec.weights, Path):
        return (spec.weights / WEIGHTS).is_file()
    return spec.weights is not None


def card_folder(spec: ModelSpec) -> Path | None:
    """The folder on this machine with the card and the config of a model's weights."""
    if isinstance(spec.weights, str):
        return HUB_CARDS / spec.name if spec.weights == published(spec.name) else None
    return spec.weights if has_weights(spec) else None


def model_folders() -> list[Path]:
    folders = sorted(path for path in HUB_CARDS.glob("[!.]*") if path.is_dir())
    if not folders:
        raise ModelError(f"{HUB_CARDS} holds no models; expected a folder for each")
    return folders


def published(name: str) -> str | None:
    """`"owner/repo@revision"`, if the model's folder has not changed since it was published."""
    entry = read_record().get(name)
    if entry and (HUB_CARDS / name / CONFIG).is_file() and entry["config"] == _digest(name):
        return f"{entry['repository']}@{entry['revision']}"
    return None


def read_record() -> dict[str, dict[str, str]]:
    path = HUB_CARDS / RECORD
    if not path.is_file():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["format_version"] != RECORD_VERSION:
            raise ModelError(
                f"{path} has format version {record['format_version']!r}; this release reads "
                f"version {RECORD_VERSION}, so upgrade sketchzoo"
            )
        fields = ("repository", "revision", "config")
        return {name: {key: it[key] for key in fields} for name, it in record["models"].items()}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"{path} is damaged ({error}); delete it and publish again") from None


def add_to_record(name: str, repository: str, revision: str) -> None:
    entry = {"repository": repository, "revision": revision, "config": _digest(name)}
    record = {"format_version": RECORD_VERSION, "models": read_record() | {name: entry}}
    with replacing(HUB_CARDS / RECORD) as draft:
        draft.write_bytes(json.dumps(record, indent=2, sort_keys=True).encode() + b"\n")


def _digest(name: str) -> str:
    """A config holds its weights' answer to a sample, so it changes whenever they do."""
    # Git may check the file out with other line endings.
    config = (HUB_CARDS / name / CONFIG).read_bytes().replace(b"\r\n", b"\n")
    return hashlib.sha256(config).hexdigest()
