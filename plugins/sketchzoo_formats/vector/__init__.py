"""Documents that drawing programs save."""

from sketchzoo.registry import Format

FORMATS = (
    Format(
        "svg", suffixes=(".svg", ".svgz"), reader=f"{__name__}.svg:read", signature=rb"(?s).*?<svg"
    ),
)
