"""Judging a game of Pixelor. The page holds the game, so the server keeps nothing."""

import math
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from sketchzoo import InputError
from sketchzoo_pixelor.game import Game
from sketchzoo_studio.drawings import Drawing
from sketchzoo_studio.routes.common import Reply, studio_of

router = APIRouter(prefix="/api")


class Position(BaseModel, extra="forbid"):
    label: str
    first: Drawing
    second: Drawing
    side: float = 255
    ink: float | None = None
    judge: str | None = None
    labels: Annotated[list[str], Field(min_length=2)] | None = None


@router.post("/game")
async def judge(position: Position, request: Request) -> Reply:
    """Who has won once both have laid this much ink, and with how much each was recognised."""

    def job(model: Any) -> Reply:
        game = Game(position.label, model, labels=position.labels, side=position.side)
        ink = math.inf if position.ink is None else position.ink
        result = game.play(position.first.sketch(), position.second.sketch(), ink=ink)
        return Reply({"winner": result.winner, "recognised": result.recognised})

    shelf = studio_of(request).shelf
    if not (name := position.judge or shelf.default("recognition")):
        raise InputError("there is no recogniser to judge; start the studio with --model")
    return await shelf.run(name, job)
