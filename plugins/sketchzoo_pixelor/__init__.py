"""Pixelor."""
