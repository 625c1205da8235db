"""Style transfer and the average image, on networks that need no download."""

import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo import InputError
from sketchzoo.sketch.likeness import enclosed
from sketchzoo_painting.painting import paint

STRIPES = np.array([(250, 210, 30), (20, 40, 150)], np.uint8)[np.arange(64) // 4 % 2][None].repeat(
    64, 0
)


@pytest.fixture(scope="module")
def index(examples, tmp_path_factory):
    """Green fish and red houses, each a little bent."""
    folder = tmp_path_factory.mktemp("photos")
    for name, colour in (("fish", "green"), ("house", "red")):
        for seed in range(3):
            sketch = sketchzoo.read(examples / f"{name}.svg").augment(
                "global-mls", seed, amount=0.05
            )
            page = Image.new("RGB", (128, 128), "white")
            page.paste(colour, mask=Image.fromarray(enclosed(sketch.render(128).pixels[0, 0])))
            page.save(folder / f"{name}{seed}.png")
    sketchzoo.Index.build(folder, "triplet-sbir").save(folder / "photos.index")
    return folder / "photos.index"


def test_the_average_is_of_the_photos_that_the_sketch_finds(index, examples):
    for name, channel in (("fish", 1), ("house", 0)):
        made = np.asarray(paint(examples / f"{name}.svg", index, top_k=3, size=96))
        assert made.shape == (96, 96, 3) and made[40:56, 40:56].mean((0, 1)).argmax() == channel
        assert made[:3, :3].min() > 200 and made.max(axis=2).min() < 60


@pytest.mark.parametrize(
    ("method", "backbone"),
    [("gram", "triplet-sbir"), ("mrf", "triplet-sbir"), ("gram", "test_resnet")],
)
def test_a_style_brings_its_colours_and_its_grain(examples, method, backbone):
    made = paint(examples / "cat.svg", style=STRIPES, method=method, backbone=backbone, size=64)
    pixels = np.asarray(made).astype(float)
    assert pixels.mean((0, 1)) == pytest.approx(STRIPES.mean((0, 1)), abs=40)
    across, down = (np.abs(np.diff(pixels, axis=axis)).mean() for axis in (1, 0))
    assert across > 1.2 * down or backbone == "test_resnet"  # which is untrained, and sees no grain


def test_the_command_saves_the_painting(cli, index, examples, tmp_path):
    given = "paint", examples / "fish.svg", "--index", index, "--size", 48
    assert cli(*given, "--out", tmp_path / "fish.jpg").code == 0
    assert Image.open(tmp_path / "fish.jpg").size == (48, 48)
    assert "expected one of .png" in cli(*given, "--out", tmp_path / "fish.svg").err


def test_mistakes_are_named(index, examples):
    for options, problem in (
        ({}, "nothing to paint with"),
        ({"index": index, "size": 9999}, "got size=9999"),
        ({"index": sketchzoo.Index.build(examples / "cat.svg", "duet-tiny")}, "one of photos"),
        ({"style": examples / "cat.svg"}, "no picture"),
    ):
        with pytest.raises(InputError, match=problem):
            paint(examples / "cat.svg", **options)
    with pytest.raises(sketchzoo.ModelError, match="no tower"):
        paint(examples / "cat.svg", style=STRIPES, backbone="tcn-small")
