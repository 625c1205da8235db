"""`sketchzoo show`"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sketchzoo
from sketchzoo.cli.arguments import require_apart, require_picture
from sketchzoo.cli.output import Failures, complain, printable
from sketchzoo.errors import InputError

if TYPE_CHECKING:
    from sketchzoo.sketch import Batch


def command(
    file: Annotated[str, typer.Argument(help="Drawings, a folder of them, or - for stdin.")],
    model: Annotated[str | None, typer.Option(help="Show what this model sees.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A PNG, SVG, PDF or GIF. By default a temporary PNG.")
    ] = None,
    color: Annotated[str | None, typer.Option(help="Colour by stroke, order or part.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="Show the first so many drawings.")] = 64,
    size: Annotated[int | None, typer.Option(help="The side of each drawing, in pixels.")] = None,
    columns: Annotated[int | None, typer.Option(help="Drawings in each row.")] = None,
) -> None:
    """Make a picture of drawings, or of what a model sees of them."""
    from sketchzoo.sketch import files, write

    paths = [*files(file)]
    if out is not None:
        require_picture(out)
        require_apart(out, paths)
    view = sketchzoo.load(model).view if model else None
    failures = Failures()
    batches = _first(limit, paths, view, failures)
    if (first := next(batches, None)) is None:
        raise typer.Exit(2)
    picture = out or Path(tempfile.mkdtemp(prefix="sketchzoo-")) / "sketches.png"
    write(chain([first], batches), picture, size=size, columns=columns, color=color)
    print(printable(picture))
    if out is None and sys.stdout.isatty() and _has_display():
        typer.launch(str(picture))
    failures.exit_if_any()


def _first(
    limit: int, paths: list[Path], view: Callable[[Any], Any] | None, failures: Failures
) -> Iterator[Batch]:
    """The first drawings. Where they have no label, the name of their file stands in."""
    from sketchzoo.sketch import chunks

    room = limit
    for path in paths:
        try:
            for chunk in chunks(path):
                shown = chunk.sketches[:room]
                room -= len(shown)
                if len(shown):
                    with chunk.located():
                        seen = shown if view is None else view(shown).drawable()
                    named = shown.label is None and len(paths) > 1
                    yield seen.replace(label=[path.name] * len(shown) if named else shown.label)
                if len(shown) < len(chunk.sketches):
                    complain(f"showing the first {limit} drawings; --limit shows more")
                    return
        except InputError as error:
            failures(error)


def _has_display() -> bool:
    return sys.platform in ("darwin", "win32") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    )
