"""Recognisers as ONNX graphs, for browsers, phones and other languages."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Command


@hookimpl
def register_commands() -> Iterator[Command]:
    yield Command(
        "export", function="sketchzoo_onnx.command:command", help="Write a recogniser as ONNX."
    )
