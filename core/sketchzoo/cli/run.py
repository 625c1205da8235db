"""`sketchzoo run`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.arguments import assignment, files_in, json_or_text, require_apart
from sketchzoo.cli.output import printable
from sketchzoo.errors import InputError, ModelError, UnknownNameError
from sketchzoo.registry import registry, signature


def command(
    model: Annotated[str, typer.Argument(help="A name, owner/repo or a folder.")],
    file: Annotated[str, typer.Argument(help="Drawings, a folder of them, or - for stdin.")],
    out: Annotated[Path, typer.Option(help="A picture, or any format that holds the result.")],
    call: Annotated[
        str | None, typer.Option(help="Another of the model's methods, such as saliency.")
    ] = None,
    others: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME=FILE", help="A further file that the method takes."),
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="An argument of the method: keep=0.3."),
    ] = None,
) -> None:
    """Run a model whose result is a file: a drawing, a photo, boxes or 3D hair."""
    from sketchzoo.sketch import write

    paths = dict(assignment("--with", text) for text in others or ())
    given = dict(assignment("--set", text) for text in values or ())
    arguments = {name: json_or_text(value) for name, value in given.items()} | paths
    require_apart(out, [each for path in (file, *paths.values()) for each in files_in(path)])

    loaded = sketchzoo.load(model)
    tasks = registry().architectures[loaded.config.architecture].tasks
    if not (calls := [name for task in tasks for name in registry().tasks[task].calls]):
        raise ModelError(
            f"{model} does {tasks[0]}, whose result is no file; see `sketchzoo --help`"
        )
    if call not in (None, *calls):
        raise UnknownNameError("call", str(call), calls)
    method = getattr(loaded, call or loaded.usual_call or calls[0])
    try:
        signature(method).bind(file, **arguments)
    except TypeError as error:
        known = ", ".join([*signature(method).parameters][1:]) or "none"
        raise InputError(f"{method.__name__} {error}; its arguments are: {known}") from None

    result = method(file, **arguments)
    if isinstance(result, list):
        write(result, out)
    else:
        result.save(out)
    print(printable(out))
