"""The page and its API as one ASGI application."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

import sketchzoo
from sketchzoo.errors import SketchzooError, UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo_studio.guard import Guard
from sketchzoo_studio.routes import ROUTERS, Reply
from sketchzoo_studio.studio import Studio

IN_ADDRESS = ("model", "call", "index")

mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text


def create_app(
    models: Iterable[PathLike] = (), indexes: Iterable[PathLike] = (), home: PathLike | None = None
) -> FastAPI:
    """The arguments are those of `sketchzoo studio`."""
    studio = Studio(models, indexes, home)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        studio.warm_up()
        yield
        await studio.teacher.close()

    app = FastAPI(
        title="sketchzoo studio",
        version=sketchzoo.__version__,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages would load scripts from elsewhere.
        redoc_url=None,
    )
    app.state.studio = studio
    app.add_middleware(Guard)
    for router in ROUTERS:
        app.include_router(router)
    mistakes = SketchzooError, HTTPException, RequestValidationError, ValidationError, OSError
    for kind in (*mistakes, Exception):
        app.add_exception_handler(kind, _refused)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


async def _refused(_: Request, error: Exception) -> Reply:
    """Every error is one line, under `error`."""
    if isinstance(error, HTTPException):
        return Reply({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError | ValidationError):
        first: Any = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if part != "body")
        return Reply({"error": f"{place or 'the body, as application/json'}: {first['msg']}"}, 400)
    if isinstance(error, SketchzooError):
        absent = isinstance(error, UnknownNameError) and error.args[0] in IN_ADDRESS
        return Reply({"error": _text(error)}, 404 if absent else 400)
    return Reply({"error": f"{type(error).__name__}: {_text(error)}"}, 500)


def _text(error: Exception) -> str:
    return " ".join(str(error).encode(errors="replace").decode().split())[:1000]
