"""Opening and saving drawings."""

import mimetypes
from typing import Literal

from fastapi import APIRouter, Response

from sketchzoo_studio.drawings import Drawing, opened, written
from sketchzoo_studio.routes.common import Reply

router = APIRouter(prefix="/api")


@router.post("/read")
def read(drawing: Drawing) -> Reply:
    """The strokes of a file's first drawing. A picture is traced, and has a preview too."""
    return Reply(opened(drawing))


@router.post("/write/{suffix}")
def write(suffix: Literal["svg", "png", "ndjson"], drawing: Drawing) -> Response:
    """The drawing as a file."""
    kind = mimetypes.types_map.get(f".{suffix}", "application/x-ndjson")
    return Response(written(drawing.sketch(), f".{suffix}"), media_type=kind)
