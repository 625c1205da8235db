"""`sketchzoo index`"""

from pathlib import Path
from typing import Annotated

import typer

import sketchzoo
from sketchzoo.cli.output import Failures, complain
from sketchzoo.errors import InputError


def command(
    out: Annotated[Path, typer.Option(help="The index's file. An older index is replaced.")],
    paths: Annotated[list[str] | None, typer.Argument(help="Folders and files to index.")] = None,
    model: Annotated[str | None, typer.Option(help="A name, owner/repo or a folder.")] = None,
    kind: Annotated[
        str | None, typer.Option(help="sketch, or by default what the model is for, such as photo.")
    ] = None,
    bits: Annotated[int | None, typer.Option(help="A shorter code, for a hashing model.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add to the index that --out has.")] = False,
    remove: Annotated[
        list[str] | None, typer.Option(help="Take a file or a folder out of it. Repeat it.")
    ] = None,
) -> None:
    """Index photos, drawings, shapes or videos, so that they can be searched with a sketch."""
    from sketchzoo.search.archive import require_replaceable

    if not paths and not remove:
        raise InputError("got nothing to index; expected a folder or files")
    require_replaceable(out.expanduser())
    if not add and not remove:
        index = sketchzoo.Index(model, kind, bits)
    elif model or kind or bits:
        raise InputError("an index keeps its own model, kind and bits; leave those options out")
    else:
        index = sketchzoo.Index.open(out)
    failures = Failures()
    if remove:
        complain(f"removed {index.remove(remove):,} items")
    if paths:
        index.add(paths, on_error=failures)
    index.save(out)
    complain(f"saved {len(index):,} item{'s' * (len(index) != 1)} to {out}")
    failures.exit_if_any()
