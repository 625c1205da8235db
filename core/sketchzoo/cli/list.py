"""`sketchzoo list`"""

from dataclasses import asdict
from typing import Annotated

import typer

from sketchzoo.cli.output import AsJson, print_json, print_table
from sketchzoo.registry.listing import ModelInfo, list_models, shown


def command(
    task: Annotated[str | None, typer.Option(help="Only the models of this task.")] = None,
    pretrained: Annotated[bool, typer.Option("--pretrained", help="Only with weights.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the models."""
    models = list_models(task, pretrained or None)
    if as_json:
        print_json(map(asdict, models))
    else:
        print_table([["model", "tasks", "weights", "parameters", "measured"], *map(_row, models)])


def _row(model: ModelInfo) -> list[str]:
    measured = [
        f"{shown(m.metric, m.value, 1)} {m.metric} on {m.dataset} {m.split}"
        for m in model.metrics[:1]
    ]
    parameters = f"{model.parameters:,}" if model.parameters else ""
    weights = "yes" if model.pretrained else "no"
    return [model.name, ", ".join(model.tasks), weights, parameters, "".join(measured)]
