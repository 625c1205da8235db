"""The studio: draw in the browser, and try every model."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Command


@hookimpl
def register_commands() -> Iterator[Command]:
    yield Command(
        "studio",
        function="sketchzoo_studio.command:command",
        help="Draw in the browser, and try every model.",
    )
