"""The embedded hub: the model folders that ship with sketchzoo."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = _PACKAGE / "hub_cards"
HUB_CARDS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "hub_cards"


def embedded(name: str) -> Path:
    """Where the weights of a model that ships with sketchzoo are."""
    return HUB_CARDS / name
