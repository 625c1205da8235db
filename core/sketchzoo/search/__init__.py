"""Searching a collection with a sketch."""

from sketchzoo.search.index import Index
from sketchzoo.search.matches import Matches

__all__ = ["Index", "Matches"]
