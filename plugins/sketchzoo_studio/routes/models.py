"""What is on offer, and calling a model."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import ConfigDict

from sketchzoo.errors import UnknownNameError
from sketchzoo.registry import registry
from sketchzoo.tasks import Modeler
from sketchzoo_studio import drawings, guard
from sketchzoo_studio.calls import calls_of, calls_of_task
from sketchzoo_studio.results import as_json
from sketchzoo_studio.routes.common import Reply, studio_of

router = APIRouter(prefix="/api")


class Question(drawings.Drawing):
    """A drawing, and beside it the call's other arguments by name."""

    model_config = ConfigDict(extra="allow")


@router.post("/models/{name}/{call}")
async def ask(name: str, call: str, question: Question, request: Request) -> Reply:
    """Call one of a model's methods."""

    def job(model: Any) -> Reply:
        if call not in (calls := calls_of(model)):
            raise UnknownNameError("call", call, calls)
        return Reply(as_json(calls[call](model, question, question.model_extra or {})))

    return await studio_of(request).shelf.run(name, job)


@router.get("/models/{name}")
async def describe(name: str, request: Request) -> Reply:
    """A model's labels, its calls with their parameters, and what a sketch is drawn over."""

    def job(model: Any) -> Reply:
        found = {"name": name, "labels": model.labels, "calls": [*calls_of(model).values()]}
        if isinstance(model, Modeler) and (lines := model.backdrop()) and lines.canvas is not None:
            found["backdrop"] = drawings.listed(lines.replace(points=lines.points / lines.canvas))
        return Reply(found)

    return await studio_of(request).shelf.run(name, job)


@router.get("/studio")
async def catalogue(request: Request) -> Reply:
    """The models, the tasks that have one, the indexes and the limits."""
    studio = studio_of(request)
    tasks = [
        {"name": task.name, "calls": calls_of_task(task.name), "default": default}
        for task in registry().tasks
        if (default := studio.shelf.default(task.name))
    ]
    return Reply(
        {
            "models": studio.shelf.describe(),
            "tasks": tasks,
            "indexes": [{"name": name, **it.describe()} for name, it in studio.collections.items()],
            "limits": {
                "bytes": guard.MAX_BODY,
                "points": drawings.MAX_POINTS,
                "strokes": drawings.MAX_STROKES,
            },
        }
    )
