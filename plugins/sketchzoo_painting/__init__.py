"""Painting from a sketch: the average of the photos that it finds, in the style of a painting."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Command


@hookimpl
def register_commands() -> Iterator[Command]:
    yield Command(
        "paint",
        function="sketchzoo_painting.command:command",
        help="Paint a sketch from photos like it, or in the style of a painting.",
    )
