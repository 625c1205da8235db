"""`sketchzoo paint`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

import sketchzoo
from sketchzoo import InputError
from sketchzoo.cli.arguments import files_in, require_apart
from sketchzoo.cli.output import printable
from sketchzoo.files import writing

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def command(
    file: Annotated[str, typer.Argument(help="One drawing, or without --index also a photo.")],
    out: Annotated[Path, typer.Option(help="A PNG, JPEG or WebP.")],
    index: Annotated[
        Path | None, typer.Option(help="Photos to average, from `sketchzoo index`.")
    ] = None,
    style: Annotated[Path | None, typer.Option(help="A painting or a photo.")] = None,
    method: Annotated[Literal["gram", "mrf"], typer.Option(help="How to take the style.")] = "gram",
    backbone: Annotated[
        str | None, typer.Option(help="A network of timm's, or one of our search models.")
    ] = None,
    top_k: Annotated[int, typer.Option(help="How many photos to average.")] = 5,
    size: Annotated[int, typer.Option(help="The longer side, in pixels.")] = 256,
) -> None:
    """Paint a sketch from photos like it, or in the style of a painting."""
    if (kind := FORMATS.get(out.suffix.lower())) is None:
        raise InputError(f"--out is {out}; expected one of {' '.join(FORMATS)}")
    photos = sketchzoo.Index.open(index) if index else None
    read = [*files_in(file), index, style, *(photos.sources if photos else ())]
    require_apart(out, filter(None, read))
    from sketchzoo_painting.painting import paint

    picture = paint(file, photos, style, method=method, backbone=backbone, top_k=top_k, size=size)
    with writing(out) as opened:
        picture.save(opened, kind, quality=92)
    print(printable(out))
