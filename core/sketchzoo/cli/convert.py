"""`sketchzoo convert`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from sketchzoo.cli.output import Failures
from sketchzoo.errors import InputError
from sketchzoo.sketch import Chunk, Raster, StrokeSeq, chunks, files, write
from sketchzoo.sketch.opening import expanded
from sketchzoo.sketch.reading import locate


def command(
    source: Annotated[str, typer.Argument(metavar="IN", help="A file, a folder, or - for stdin.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Its suffix names the format.")],
    preset: Annotated[
        str | None, typer.Option(help="Apply a recipe first: quickdraw or quickdraw-bitmap.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(min=1, help="The side of each sketch in a picture, in pixels.")
    ] = None,
    color: Annotated[
        str | None, typer.Option(help="What to colour a picture by: stroke, order or part.")
    ] = None,
) -> None:
    """Convert drawings from one format to another."""
    paths, out = files(source), expanded(out)
    # Formats hold more than a sketch does, so even the same format would lose something.
    if out.exists() and any(path.exists() and path.samefile(out) for path in paths):
        raise InputError("is also an input, and would be overwritten; choose another OUT", str(out))
    options: dict[str, Any] = {"size": size, "color": color}
    failures = Failures()
    current: Chunk | None = None

    def batches() -> Iterator[StrokeSeq | Raster]:
        nonlocal current
        for path in paths:
            try:
                for current in chunks(path):
                    yield current.sketches
            except InputError as error:
                if len(paths) == 1:
                    raise
                failures(error)
        current = None

    try:
        prepared = (_prepared(batch, preset) for batch in batches())
        write(
            prepared, out, **{name: value for name, value in options.items() if value is not None}
        )
    except InputError as error:
        if current is not None and error.record is not None:
            locate(error, current.source, current.start)
        raise
    failures.exit_if_any()


def _prepared(sketches: StrokeSeq | Raster, preset: str | None) -> StrokeSeq | Raster:
    if preset is None:
        return sketches
    return sketches.trace().preset(preset)
