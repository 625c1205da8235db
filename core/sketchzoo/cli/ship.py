"""`sketchzoo ship`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.output import complain
from sketchzoo.registry import registry
from sketchzoo.registry.embedded import HUB_CARDS


def command(
    run: Annotated[Path, typer.Argument(help="A folder that `train` wrote for a registered name.")],
    out: Annotated[Path | None, typer.Option(help="By default, hub_cards/NAME.")] = None,
) -> None:
    """Store a run as its name's own weights: in int8, with the plugin's notes on its card."""
    model = sketchzoo.load(run, device="cpu")
    spec = registry().models[model.config.name]
    model.config = model.config.replace(notes=spec.notes, published=dict(spec.published))
    complain(f"saved to {model.save_pretrained(out or HUB_CARDS / spec.name, int8=True)}")
