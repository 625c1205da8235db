"""`sketchzoo segment`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.arguments import require_apart
from sketchzoo.cli.output import AsJson, Failures, each_file, print_json, printable
from sketchzoo.errors import InputError


def command(
    files: Annotated[list[str], typer.Argument(help="Drawings, folders of them, or - for stdin.")],
    model: Annotated[str | None, typer.Option(help="A name, owner/repo or a folder.")] = None,
    category: Annotated[str | None, typer.Option(help="What the drawings show.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Also save a coloured picture, or the labelled strokes.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Name the part that each point of a drawing belongs to."""
    segmenter = sketchzoo.load(model, task="segmentation")
    failures, kept = Failures(), []
    sources = [*each_file(files, failures)]
    if out:
        require_apart(out, sources)
    for source in sources:
        try:
            for found in segmenter.segment_stream(source, category):
                if as_json:
                    print_json(found.rows())
                else:
                    print(*map(printable, found.table().split("\n")), sep="\n")
                kept += [found] if out else []
        except InputError as error:
            failures(error)
    if out and kept:
        kept[0].concat(kept).save(out)
    failures.exit_if_any()
