"""`sketchzoo search`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import sketchzoo
from sketchzoo.cli.arguments import require_apart, require_picture
from sketchzoo.cli.output import AsJson, Failures, complain, each_file, print_json, printable
from sketchzoo.errors import InputError

ON_A_SHEET = 16


def command(
    index: Annotated[Path, typer.Argument(help="A file from `sketchzoo index`.")],
    files: Annotated[list[str], typer.Argument(help="Drawings, folders of them, or - for stdin.")],
    top_k: Annotated[int, typer.Option(min=1, help="How many matches to give.")] = 10,
    rerank: Annotated[
        bool, typer.Option("--rerank", help="Search again, nearer to the best matches.")
    ] = False,
    pages: Annotated[
        bool, typer.Option("--pages", help="The drawings are one query: a video's events, in turn.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Save the matches as a picture.")] = None,
    as_json: AsJson = False,
) -> None:
    """Search an index with drawings."""
    from sketchzoo.search.matches import require_sheet

    opened, failures = sketchzoo.Index.open(index), Failures()
    sources = [*each_file(files, failures)]
    if out:
        require_picture(out)
        require_sheet(out, opened.kind)
        require_apart(out, [index, *sources, *opened.sources])
    shown, count = [], 0
    queries = [sources] if pages else sources
    for found in _searched(opened, queries, failures, top_k=top_k, rerank=rerank, pages=pages):
        if as_json:
            print_json(found.rows())
        else:
            print(*map(printable, found.lines()), sep="\n")
        if count < ON_A_SHEET:
            shown.append(found[: ON_A_SHEET - count])
        count += len(found)
    if out and shown:
        shown[0].concat(shown).save(out)
        if count > ON_A_SHEET:
            complain(f"{out} shows the first {ON_A_SHEET} drawings")
    failures.exit_if_any()


def _searched(index: Any, sources: list[Any], failures: Failures, **options: Any) -> Iterator[Any]:
    for source in sources:
        try:
            yield from index.search_stream(source, **options)
        except InputError as error:
            failures(error)
