"""Reading what is typed on the command line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sketchzoo.errors import InputError

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".pdf")


def assignment(option: str, text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"got {option} {text}; expected NAME=VALUE")
    return name, value


def json_or_text(value: str) -> Any:
    try:
        return json.loads(value)
    except json.JSONDecodeError:
        return value


def files_in(path: str) -> Iterator[Path]:
    """The drawings and the photos in a folder. Any other path stands for itself."""
    from sketchzoo.sketch import files
    from sketchzoo.sketch.photos import photo_files

    for listing in (files, photo_files):
        with suppress(InputError):
            yield from listing(path)


def require_apart(out: Path, inputs: Iterable[Any]) -> None:
    if out.exists() and any(Path(path).exists() and out.samefile(path) for path in inputs):
        raise InputError(f"--out is {out}, which is also being read; choose another name")


def require_picture(out: Path) -> None:
    if out.suffix.lower() not in PICTURES:
        raise InputError(f"--out is {out}; expected a picture: {' '.join(PICTURES)}")
