"""`sketchzoo predict`"""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

import sketchzoo
from sketchzoo.cli.output import AsJson, Failures, print_json, printable
from sketchzoo.errors import InputError, ModelError


def command(
    files: Annotated[list[str], typer.Argument(help="Drawings, folders of them, or - for stdin.")],
    model: Annotated[str | None, typer.Option(help="A name, owner/repo or a folder.")] = None,
    top_k: Annotated[int, typer.Option(min=1, help="How many guesses to give.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Say what drawings show."""
    recognizer = sketchzoo.load(model)
    if not hasattr(recognizer, "predict_stream"):
        raise ModelError(f"{model} is no recogniser; see `sketchzoo list --task recognition`")
    failures = Failures()
    for guesses in recognizer.predict_stream(_each_file(files, failures), top_k, failures):
        if as_json:
            print_json(guesses.rows())
        else:
            print(*map(printable, guesses.table().split("\n")), sep="\n")
    failures.exit_if_any()


def _each_file(paths: list[str], failures: Failures) -> Iterator[Any]:
    from sketchzoo.sketch.reading import files

    for path in paths:
        try:
            yield from files(path)
        except InputError as error:
            failures(error)
