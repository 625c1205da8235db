"""Documents that drawing programs save."""

from sketchzoo.registry import Format

# An XML document up to the name of its root: past declarations, comments and a DOCTYPE's subset.
_XML = rb"(?s)\s*+(?:<!--.*?-->\s*+|<[?!][^<>]*+>?[\s\]>]*+)*+<(?:\w+:)?"
_JSON = rb"(?s)\s*\{.*?"

FORMATS = (
    Format(
        "svg",
        suffixes=(".svg", ".svgz"),
        reader=f"{__name__}.svg:read",
        signature=_XML + rb"svg[\s/>]",
    ),
    Format(
        "excalidraw",
        suffixes=(".excalidraw", ".excalidrawlib"),
        reader=f"{__name__}.excalidraw:read",
        signature=_JSON + rb'(?:"type"\s*:\s*"excalidraw|"versionNonce"\s*:)',
    ),
    Format(
        "tldraw",
        suffixes=(".tldr",),
        reader=f"{__name__}.tldraw:read",
        signature=_JSON + rb'(?:"tldrawFileFormatVersion"|"typeName"\s*:|"com\.tldraw\.)',
    ),
    Format(
        "inkml",
        suffixes=(".inkml", ".ink"),
        reader=f"{__name__}.inkml:read",
        signature=_XML + rb"(?:ink|emma)[\s/>]",
    ),
    Format("scap", suffixes=(".scap",), reader=f"{__name__}.scap:read"),
)
