"""The JSON API, a module for each subject. docs/studio.md is its manual."""

from sketchzoo_studio.routes import files, game, lessons, models, search
from sketchzoo_studio.routes.common import Reply

ROUTERS = (models.router, files.router, search.router, lessons.router, game.router)

__all__ = ["ROUTERS", "Reply"]
