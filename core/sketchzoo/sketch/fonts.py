"""Letters for the pictures that sketchzoo makes."""

from contextlib import suppress

from PIL import ImageFont

# Pillow's own font has few letters beyond ASCII.
FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf")


def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
