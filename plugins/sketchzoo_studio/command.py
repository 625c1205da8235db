"""`sketchzoo studio`"""

import logging
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from sketchzoo.errors import require_extra

PORT = 8340


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = PORT,
    model: Annotated[
        list[str] | None, typer.Option(help="A further model: owner/repo or a folder.")
    ] = None,
    index: Annotated[
        list[Path] | None, typer.Option(help="A file from `sketchzoo index`, to search in.")
    ] = None,
    home: Annotated[
        Path | None, typer.Option(help="The folder for your examples and taught models.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, if run in a terminal.")] = True,
) -> None:
    """Draw in the browser, and try every model."""
    require_extra("studio", "fastapi", "uvicorn")
    from sketchzoo_studio.serving import Server

    # Its warning about unknown categories would come after every stroke, and the page shows it.
    logging.getLogger("sketchzoo.tasks.segmentation").setLevel(logging.ERROR)
    with Server(port, model or (), index or (), home) as server:
        print(server.address, flush=True)
        print("The studio is running. Ctrl+C stops it.", file=sys.stderr)
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.wait()
