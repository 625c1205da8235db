"""Keeping examples, and teaching a recogniser with them."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StringConstraints

from sketchzoo_studio.drawings import Drawing, thinned
from sketchzoo_studio.routes.common import Reply, studio_of

router = APIRouter(prefix="/api")
Label = StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^\P{Cc}+$")


class Example(Drawing):
    label: Annotated[str, Label]


class Lesson(BaseModel, extra="forbid"):
    model: str
    epochs: Annotated[float, Field(gt=0, le=1000)] | None = None


class Keepsake(BaseModel, extra="forbid"):
    name: Annotated[str, Field(max_length=60, pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


@router.get("/examples")
def examples(request: Request) -> Reply:
    """Every example, and the file that holds them."""
    kept = studio_of(request).examples
    return Reply({"examples": kept.describe(), "file": str(kept.path)})


@router.post("/examples")
def add_example(example: Example, request: Request) -> Reply:
    """Keep a drawing as an example of its label."""
    return Reply(studio_of(request).examples.add(thinned(example.sketch().trace()), example.label))


@router.delete("/examples/{key}")
def remove_example(key: str, request: Request) -> Reply:
    """Forget one example."""
    studio_of(request).examples.remove(key)
    return Reply({})


@router.post("/teaching")
async def teach(lesson: Lesson, request: Request) -> Reply:
    """Start fine-tuning a model on the examples."""
    studio = studio_of(request)
    studio.teacher.start(lesson.model, await asyncio.to_thread(studio.examples.read), lesson.epochs)
    return await progress(request)


@router.get("/teaching")
async def progress(request: Request) -> Reply:
    """How far the fine-tuning is."""
    return Reply(studio_of(request).teacher.status)


@router.delete("/teaching")
async def stop(request: Request) -> Reply:
    """Stop the fine-tuning."""
    await studio_of(request).teacher.stop()
    return await progress(request)


@router.post("/teaching/save")
async def save(keepsake: Keepsake, request: Request) -> Reply:
    """Keep the taught model under a name that no other has."""
    studio_of(request).teacher.save(keepsake.name)
    return await progress(request)
