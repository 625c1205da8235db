"""What the routes share."""

from typing import Any

import msgspec
from fastapi import Request, Response

from sketchzoo_studio.studio import Studio


class Reply(Response):
    """JSON, of dataclasses too, without FastAPI's slow walk over every point."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)


def studio_of(request: Request) -> Studio:
    return request.app.state.studio
