"""What keeps other sites, and requests that are too large, away from the studio."""

import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 16 * 2**20
TOO_LARGE = f"the request is over {MAX_BODY >> 20} MB; send a smaller drawing"
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
"""With any port, as a tunnel may change it."""
POLICY = b"default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
HEADERS = [
    (b"content-security-policy", POLICY),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > MAX_BODY:
                raise HTTPException(413, TOO_LARGE)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *HEADERS]
            await send(message)

        return await (_refusal(scope) or self.app)(scope, counted, stamped)


def _refusal(scope: Scope) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not OWN_HOST.fullmatch(host):
        return JSONResponse({"error": "the Host is foreign; expected 127.0.0.1 or localhost"}, 403)
    # A link from elsewhere may lead to the page, but nothing there may use the API.
    elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if headers.get("origin") not in (None, f"http://{host}") or (
        elsewhere and scope["path"] != "/"
    ):
        return JSONResponse({"error": "the Origin is foreign; expected the studio's own page"}, 403)
    if int(headers.get("content-length", 0)) > MAX_BODY:
        return JSONResponse({"error": TOO_LARGE}, 413)
    return None
