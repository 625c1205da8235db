"""`sketchzoo finetune`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.output import complain
from sketchzoo.cli.train import Changes, Epochs, Minutes, Seed, recipe_changes


def command(
    model: Annotated[str, typer.Argument(help="A recogniser: a name, owner/repo or a folder.")],
    data: Annotated[Path, typer.Argument(help="A folder with a folder or a file for each class.")],
    out: Annotated[Path, typer.Option(help="Where the new model goes.")],
    minutes: Minutes = None,
    epochs: Epochs = None,
    seed: Seed = None,
    changes: Changes = None,
) -> None:
    """Teach a recogniser your own classes."""
    options = recipe_changes(changes, minutes=minutes, epochs=epochs, seed=seed)
    results = sketchzoo.finetune(model, data, out, **options).config.results
    if results:
        best = results[0]
        complain(f"{best.metric} is {best.value:.1%} on the {best.examples:,} sketches held out")
    else:
        complain("nothing was measured: that takes five sketches of a class, or a val folder")
    complain(f"saved to {out}")
