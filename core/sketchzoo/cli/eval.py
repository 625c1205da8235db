"""`sketchzoo eval`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

import sketchzoo
from sketchzoo.cli.output import AsJson, print_json, print_table
from sketchzoo.errors import InputError
from sketchzoo.registry.listing import shown


def command(
    model: Annotated[str, typer.Argument(help="A name, owner/repo or a folder.")],
    data: Annotated[Path, typer.Option(help="The dataset's folder, or one labelled file.")],
    split: Annotated[str, typer.Option(help="The split to measure on.")] = "test",
    task: Annotated[str | None, typer.Option(help="By default, the model's main one.")] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Write the results into the model folder's card.")
    ] = False,
    robustness: Annotated[
        bool, typer.Option("--robustness", help="Measure under shifts, scales, flips and turns.")
    ] = False,
    repeats: Annotated[int, typer.Option(min=1, help="Of each transform, for --robustness.")] = 10,
    plot: Annotated[Path | None, typer.Option(help="Save a box plot of --robustness.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure a model on a dataset."""
    from sketchzoo.hub import saving

    if robustness or plot:
        if record:
            raise InputError("a card holds no robustness figures; run --record on its own")
        _robustness(model, data, split, task, repeats, plot, as_json)
        return
    if record and not Path(model).is_dir():
        raise InputError(f"--record writes to a model's folder, and {model} is not a folder")
    loaded = sketchzoo.load(model)
    results = sketchzoo.evaluate(loaded, data, split, task=task)
    if as_json:
        print_json(msgspec.to_builtins(results))
    else:
        rows = [
            [r.dataset, r.split, f"{r.examples:,}", r.metric, shown(r.metric, r.value)]
            for r in results
        ]
        print_table([["dataset", "split", "sketches", "metric", "value"], *rows])
    if record:
        saving.record(loaded, results, Path(model))


def _robustness(
    model: str,
    data: Path,
    split: str,
    task: str | None,
    repeats: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    from sketchzoo.training.boxplot import picture_format

    if plot:
        picture_format(plot)  # so that a bad name shows before the wait
    report = sketchzoo.robustness(model, data, split, task=task, repeats=repeats)
    if as_json:
        print_json(msgspec.to_builtins(report.trials))
    else:
        rows = [
            [t.transform, t.range, f"{t.mean:.2%}", f"{t.deviation:.2%}"] for t in report.trials
        ]
        print_table([["transform", "range", report.trials[0].metric, "deviation"], *rows])
    if plot:
        report.plot(plot)
