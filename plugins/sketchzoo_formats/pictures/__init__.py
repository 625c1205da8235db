"""Picture files: reading photographs and bitmaps, and drawing sketches on contact sheets."""

from sketchzoo.registry import Format

_READ = f"{__name__}.reading:read"

FORMATS = (
    Format(
        "png",
        suffixes=(".png",),
        reader=_READ,
        writer=f"{__name__}.bitmap:write_png",
        signature=rb"\x89PNG",
    ),
    Format(
        "jpeg",
        suffixes=(".jpg", ".jpeg"),
        reader=_READ,
        writer=f"{__name__}.bitmap:write_jpeg",
        signature=rb"\xff\xd8\xff",
    ),
    Format(
        "webp",
        suffixes=(".webp",),
        reader=_READ,
        writer=f"{__name__}.bitmap:write_webp",
        signature=rb"RIFF[\s\S]{4}WEBP",
    ),
    Format("gif", suffixes=(".gif",), writer=f"{__name__}.gif:write"),
    Format("svg-sheet", suffixes=(".svg",), writer=f"{__name__}.svg:write"),
    Format("pdf", suffixes=(".pdf",), writer=f"{__name__}.pdf:write"),
)
