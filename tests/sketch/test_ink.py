import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import sketchzoo
from measuring import chamfer, kite
from sketchzoo import InputError, Raster
from sketchzoo.sketch.rendering import place

INK = np.pad(kite().render(200, 3).pixels[0, 0], [(80, 80), (140, 140)])
DRAWN = place(kite(), 200, 3)
DRAWN = DRAWN.replace(points=np.add(DRAWN.points, (140, 80)))
Y, X = np.indices(INK.shape)


def painted(ink, paper=(255, 255, 255), pen=(0, 0, 0)):
    return (np.multiply(paper, 1 - ink[..., None]) + ink[..., None] * pen).round().astype(np.uint8)


def photo(ink, *, desk=False, shadow=False, ruled=False, paper=(180, 170, 150), pen=(70, 70, 90)):
    scene = painted(ink, paper, pen).astype(float)
    if ruled:
        scene[(Y + X / 30) % 24 < 1.5] *= (0.8, 0.85, 0.95)
    if desk:
        corners = np.array([(90, 30), (400, 20), (420, 340), (70, 325)], np.int32)
        sheet = cv2.fillConvexPoly(np.zeros(ink.shape, np.uint8), corners, 1)[..., None]
        scene = np.where(sheet, scene, np.multiply.outer(4 + np.sin(Y / 2), (25, 16, 9)))
    light = (0.55 + X / 1200) * np.where(shadow & (X + Y / 3 > 320), 0.6, 1)
    noise = np.random.default_rng(0).normal(0, 4, scene.shape)
    return (scene * light[..., None] + noise).clip(0, 255).astype(np.uint8)


def screenshot(ink, window=(200, 200, 200), canvas="white", border=None, pen=(0, 0, 0)):
    image = Image.new("RGB", ink.shape[::-1], window)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 480, 24), (40, 40, 60))
    draw.text((200, 6), "Untitled drawing", "white")
    draw.rectangle((90, 50, 420, 320), canvas, border)
    draw.text((200, 335), "Clear  Undo  Save", "gray")
    return painted(ink, np.asarray(image), pen)


def layer(ink, pen):
    return np.dstack([np.full((*ink.shape, 3), pen), ink * 255]).astype(np.uint8)


KINDS = {
    "dark ink in alpha": lambda ink: layer(ink, 0),
    "white ink in alpha": lambda ink: Image.fromarray(layer(ink, 255)).convert("LA"),
    "opaque RGBA": lambda ink: Image.fromarray(painted(ink)).convert("RGBA"),
    "palette": lambda ink: Image.fromarray(painted(ink)).quantize(8),
    "palette with alpha": lambda ink: Image.fromarray(layer(ink, 0)).quantize(8),
    "CMYK": lambda ink: Image.fromarray(painted(ink)).convert("CMYK"),
    "16 bits": lambda ink: Image.fromarray((60000 - 40000 * ink).astype(np.uint16)),
    "1 bit": lambda ink: Image.fromarray(ink < 0.5),
    "floats": lambda ink: ink,
    "white on black": lambda ink: painted(ink, (0, 0, 0), (255, 255, 255)),
    "blue on black": lambda ink: painted(ink, (0, 0, 0), (0, 0, 255)),
    "yellow": lambda ink: painted(ink, pen=(255, 240, 0)),
    "pale": lambda ink: painted(ink, pen=(235, 235, 235)),
    "photo": photo,
    "photo on a desk": lambda ink: photo(ink, desk=True),
    "photo with a shadow": lambda ink: photo(ink, shadow=True),
    "photo of ruled paper": lambda ink: photo(ink, ruled=True),
    "blackboard": lambda ink: photo(ink, paper=(50, 80, 60), pen=(230, 230, 230)),
    "screenshot": screenshot,
    "dark window": lambda ink: screenshot(ink, window=(30, 30, 30)),
    "dark canvas": lambda ink: screenshot(ink, "white", "black", pen=(255, 255, 255)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_drawing_is_found_and_nothing_else(kind):
    raster = Raster.from_image(KINDS[kind](INK))
    assert raster.pixels.shape == (1, 1, *INK.shape) and raster.pixels.max() == 1
    traced = raster.trace()
    assert chamfer(traced, DRAWN) < 1
    np.testing.assert_allclose(traced.bounds(), DRAWN.bounds(), atol=4)


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_picture_with_nothing_drawn_is_refused(kind):
    with pytest.raises(InputError, match="no ink"):
        Raster.from_image(KINDS[kind](INK * 0))


def test_a_thin_frame_and_what_lies_outside_it_are_dropped():
    traced = Raster.from_image(screenshot(INK, "white", border="gray")).trace()
    np.testing.assert_allclose(traced.bounds(), DRAWN.bounds(), atol=4)


@pytest.mark.parametrize(("size", "pen"), [(28, 1.5), (64, 6), (256, 3), (300, 24)])
def test_a_clean_picture_is_unchanged(size, pen):
    ink = kite().render(size, pen).pixels[0, 0]
    np.testing.assert_allclose(Raster.from_image(painted(ink)).pixels[0, 0], ink, atol=0.01)


def test_a_tiny_drawing_on_a_wide_canvas():
    ink = np.pad(kite().render(40, 1).pixels[0, 0], [(5, 600), (1900, 30)])
    np.testing.assert_allclose(Raster.from_image(painted(ink)).pixels[0, 0], ink, atol=0.01)


def test_a_drawing_that_is_coloured_in_gives_its_lines():
    def house(wall, roof):
        image = Image.new("RGB", (400, 400), "white")
        draw = ImageDraw.Draw(image)
        draw.rectangle((80, 160, 320, 380), wall, "black", 4)
        draw.polygon([(60, 160), (200, 30), (340, 160)], roof, "black", 4)
        draw.rectangle((120, 200, 170, 250), "white", "black", 4)
        return Raster.from_image(image).trace()

    assert chamfer(house("orange", "red"), house("white", "white")) < 0.5


@pytest.mark.parametrize(
    "array", [np.ones((50, 2)), np.ones((3, 64, 64)), np.full((9, 9), np.nan), np.full((9, 9), "a")]
)
def test_an_array_that_is_no_picture_is_refused(array):
    with pytest.raises(InputError, match="expected"):
        Raster.from_image(array)


def test_a_real_screenshot_gives_only_its_car(shared):
    (low,), (high,) = sketchzoo.read(shared / "wild/screenshot_car.png").trace().bounds()
    assert low[1] > 240 and high[1] < 420 and high[0] - low[0] > 400
