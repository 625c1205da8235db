"""`sketchzoo generate`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.output import printable


def command(
    out: Annotated[Path, typer.Option(help="A picture, a GIF, or any format that holds strokes.")],
    labels: Annotated[list[str] | None, typer.Argument(help="By default, random ones.")] = None,
    model: Annotated[str | None, typer.Option(help="A name, owner/repo or a folder.")] = None,
    n: Annotated[int, typer.Option("-n", min=1, help="How many to draw of each label.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same sketches.")] = None,
    temperature: Annotated[
        float | None, typer.Option(help="Lower is tidier, and higher is more varied.")
    ] = None,
) -> None:
    """Draw new sketches."""
    generator = sketchzoo.load(model, task="generation")
    generator.sample(labels or None, n, seed=seed, temperature=temperature).save(out)
    print(printable(out))
