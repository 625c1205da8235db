"""Searching the indexes."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field

from sketchzoo_studio.drawings import Drawing
from sketchzoo_studio.routes.common import Reply, studio_of

router = APIRouter(prefix="/api/indexes")
Number = Annotated[int, Path(ge=0, lt=2**63)]


class Query(Drawing):
    top_k: Annotated[int, Field(ge=1, le=100)] = 12


@router.post("/{name}/search")
async def search(name: str, query: Query, request: Request) -> Reply:
    """The nearest items, best first."""
    collection = studio_of(request).collection(name)
    found = await collection.worker.run(lambda _: collection.search(query.source(), query.top_k))
    for match in found:
        place = f"{match.pop('source')}/{match['record']}"
        match["thumbnail"] = f"{router.prefix}/{quote(name)}/thumbnails/{place}"
    return Reply({"matches": found})


@router.get("/{name}/thumbnails/{source}/{record}")
def thumbnail(name: str, source: Number, record: Number, request: Request) -> Response:
    """A small JPEG of an item."""
    content = studio_of(request).collection(name).thumbnail(source, record)
    return Response(content, media_type="image/jpeg")
