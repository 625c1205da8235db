"""`sketchzoo train`"""

from pathlib import Path
from typing import Annotated, Any

import typer

import sketchzoo
from sketchzoo.cli.arguments import assignment, json_or_text
from sketchzoo.cli.output import complain
from sketchzoo.errors import InputError

Minutes = Annotated[float | None, typer.Option(help="The budget, by the clock.")]
Epochs = Annotated[float | None, typer.Option(help="The budget, in passes.")]
Seed = Annotated[int | None, typer.Option(help="Seeds the weights and the order.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change the recipe: learning_rate=1e-4."),
]


def command(
    model: Annotated[str, typer.Argument(help="A name to train anew, or a model to train on.")],
    data: Annotated[Path, typer.Option(help="The dataset's folder.")],
    out: Annotated[Path, typer.Option(help="Where the model and its checkpoints go.")],
    split: Annotated[str, typer.Option(help="The split to learn from.")] = "train",
    minutes: Minutes = None,
    epochs: Epochs = None,
    init: Annotated[
        str | None, typer.Option(help="A trained model to start from, or none.")
    ] = None,
    seed: Seed = None,
    changes: Changes = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes that make batches. Beside a GPU, one a core.")
    ] = None,
) -> None:
    """Train a model. The same command resumes a run that was stopped."""
    options = recipe_changes(changes, minutes=minutes, epochs=epochs, seed=seed)
    sketchzoo.train(model, data, out, split=split, init=init, workers=workers, **options)
    complain(f"saved to {out}")


def recipe_changes(changes: list[str] | None, **named: float | None) -> dict[str, Any]:
    given = {name: value for name, value in named.items() if value is not None}
    return given | dict(map(_change, changes or ()))


def _change(text: str) -> tuple[str, Any]:
    name, value = assignment("--set", text)
    if name in ("model", "data", "out", "init", "split", "workers"):
        raise InputError(f"got --set {text}; {name} is no field of the recipe, so see --help")
    return name, json_or_text(value)
