"""Sketchformer."""
