"""Doodle-SDQ."""
