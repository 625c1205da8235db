"""`sketchzoo predict`"""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

import sketchzoo
from sketchzoo.cli.output import AsJson, Failures, each_file, print_json, printable
from sketchzoo.errors import InputError


def command(
    files: Annotated[list[str], typer.Argument(help="Drawings, folders of them, or - for stdin.")],
    model: Annotated[str | None, typer.Option(help="A name, owner/repo or a folder.")] = None,
    top_k: Annotated[int, typer.Option(min=1, help="How many guesses to give.")] = 5,
    labels: Annotated[
        list[str] | None, typer.Option("--label", help="Choose among these only. Repeat it.")
    ] = None,
    online: Annotated[bool, typer.Option("--online", help="Answer after every stroke.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say what drawings show."""
    recognizer = sketchzoo.load(model, task="recognition")
    failures = Failures()
    sources, labels = each_file(files, failures), labels or None
    if online:
        answers = _each_online(recognizer, sources, failures, top_k=top_k, labels=labels)
    else:
        answers = recognizer.predict_stream(sources, top_k, failures, labels=labels)
    for guesses in answers:
        if as_json:
            print_json(guesses.rows())
        else:
            print(*map(printable, guesses.table().split("\n")), sep="\n")
    failures.exit_if_any()


def _each_online(
    recognizer: Any, sources: Iterator[Any], failures: Failures, **options: Any
) -> Iterator[Any]:
    for source in sources:
        try:
            yield recognizer.predict_online(source, **options)
        except InputError as error:
            failures(error)
