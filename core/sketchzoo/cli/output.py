"""What the commands share: results on stdout, complaints on stderr."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from sketchzoo.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")]
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: object) -> str:
    """One line in which a file name or a label cannot steer the terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def complain(problem: object) -> None:
    print(f"sketchzoo: {printable(problem)}", file=sys.stderr)


def print_json(rows: Iterable[Any]) -> None:
    sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sys.stdout.writelines(
        "  ".join(map(str.ljust, row, widths, strict=True)).rstrip() + "\n" for row in cells
    )


class Failures:
    """Reports bad files as they come, so that the others can still be done."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: Exception) -> None:
        self.count += 1
        complain(error)

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(2)


def each_file(paths: list[str], failures: Failures) -> Iterator[Any]:
    """The files at these paths, and in the folders among them."""
    from sketchzoo.sketch import files

    for path in paths:
        try:
            found = files(path)
            yield from [path] if found == [Path(path)] else found  # a file keeps its spelling
        except InputError as error:
            failures(error)
