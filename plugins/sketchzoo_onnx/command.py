"""`sketchzoo export`"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from sketchzoo import SketchzooError


def command(
    model: Annotated[str, typer.Argument(help="A name, owner/repo or a folder.")],
    out: Annotated[Path, typer.Option(help="The folder for the graphs, labels and samples.")],
) -> None:
    """Write a recogniser as ONNX."""
    if not all(map(find_spec, ("onnxruntime", "onnxscript"))):
        raise SketchzooError("export needs more packages: pip install onnxruntime onnxscript")
    from sketchzoo_onnx.exporting import export

    print(*export(model, out), sep="\n")
