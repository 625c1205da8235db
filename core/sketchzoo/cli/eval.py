"""`sketchzoo eval`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

import sketchzoo
from sketchzoo.cli.output import AsJson, print_json, print_table
from sketchzoo.errors import InputError


def command(
    model: Annotated[str, typer.Argument(help="A name, owner/repo or a folder.")],
    data: Annotated[Path, typer.Option(help="The dataset's folder, or one labelled file.")],
    split: Annotated[str, typer.Option(help="The split to measure on.")] = "test",
    record: Annotated[
        bool, typer.Option("--record", help="Write the results into the model folder's card.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure a model on a dataset."""
    from sketchzoo.hub import saving

    if record and not Path(model).is_dir():
        raise InputError(f"--record writes to a model's folder, and {model} is not a folder")
    loaded = sketchzoo.load(model)
    results = sketchzoo.evaluate(loaded, data, split)
    if as_json:
        print_json(msgspec.to_builtins(results))
    else:
        rows = [
            [r.dataset, r.split, f"{r.examples:,}", r.metric, f"{r.value:.2%}"] for r in results
        ]
        print_table([["dataset", "split", "sketches", "metric", "value"], *rows])
    if record:
        saving.record(loaded, results, Path(model))
