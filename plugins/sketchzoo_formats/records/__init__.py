"""Formats that hold many sketches as rows of numbers."""

from sketchzoo.registry import Format

FORMATS = (Format("quickdraw-bin", suffixes=(".bin",), reader=f"{__name__}.quickdraw_bin:read"),)
