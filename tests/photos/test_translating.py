"""Photos from sketches, and sketches from photos, with the shipped weights."""

import numpy as np
import pytest
import torch
from PIL import Image

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.nn import aligning, bent
from sketchzoo.sketch.likeness import enclosed
from sketchzoo.tasks.album import form_of
from sketchzoo_tosketch.model import agreement


@pytest.fixture(scope="module")
def boot(examples):
    return sketchzoo.read(examples / "objects/boot.svg")


@pytest.fixture(scope="module")
def photo(boot, tmp_path_factory):
    """The boot in brown, off the middle of a wide page."""
    page = Image.new("RGB", (500, 300), "white")
    page.paste("saddlebrown", (30, 20), Image.fromarray(enclosed(boot.render(256).pixels[0, 0])))
    page.save(path := tmp_path_factory.mktemp("photo") / "boot.jpg")
    return path


def inside(sketch, size):
    return enclosed(sketch.render(size, 1.2).pixels[0, 0])


def colours(made, sketch):
    """[pixels, 3] within the sketch, from 0 to 1."""
    return 1 - made.pixels[0][:, inside(sketch, made.pixels.shape[-1])].T


@pytest.mark.parametrize("name", ["pix2pix", "two-stage-gan", "texture-gan", "contextual-gan"])
def test_the_photo_has_the_sketch_s_form(cli, examples, boot, tmp_path, name):
    [made] = sketchzoo.load(name).translate(boot).pixels
    shown, drawn = made.mean(axis=0) > 0.2, inside(boot, made.shape[-1])
    assert (shown & drawn).sum() / (shown | drawn).sum() > 0.7
    assert cli("run", name, examples / "objects/boot.svg", "--out", tmp_path / "boot.png").code == 0
    assert Image.open(tmp_path / "boot.png").mode == "RGB"


@pytest.mark.parametrize("name", ["pix2pix", "texture-gan"])
def test_a_colour_or_a_seed_steers_it(boot, name):
    model = sketchzoo.load(name)
    for color, channel in (("firebrick", 0), ("#2040b0", 2)):
        assert colours(model.translate(boot, color=color), boot).mean(axis=0).argmax() == channel
    assert model.translate(boot, seed=1) == model.translate(boot, seed=1) != model.translate(boot)
    with pytest.raises(InputError, match="got color='reddish'"):
        model.translate(boot, color="reddish")


def test_a_patch_s_stripes_show_on_the_object(boot):
    model, stripes = sketchzoo.load("texture-gan"), np.arange(96) // 16 % 2
    patch = np.array([(230, 200, 40), (30, 30, 90)], np.uint8)[stripes][None].repeat(96, axis=0)
    red = 1 - model.translate(boot, patch).pixels[0, 0]
    wanted, within = np.tile(1 - stripes[::4], (96, 4)), inside(boot, 96)
    assert np.corrcoef(red[within], wanted[within])[0, 1] > 0.7


@pytest.mark.parametrize("name", ["photo2sketch", "sketch-cgan", "sketch-encdec"])
def test_the_sketch_follows_the_photo(cli, boot, photo, tmp_path, name):
    model = sketchzoo.load(name)
    made, size = model.translate(photo), model.preprocessing.size
    assert made == model.translate([Image.open(photo)])
    ink = made.render(size, 1, fit=False) if isinstance(made, StrokeSeq) else made
    true = boot.render(size, 1).pixels[:, 0]
    assert agreement(ink.pixels[:, 0], true) > agreement(ink.pixels[:, 0], true[..., ::-1]) + 0.1
    assert cli("run", name, photo, "--out", tmp_path / "sketch.svg").code == 0
    with pytest.raises(InputError, match="no such file"):
        model.translate(tmp_path / "missing.jpg")


def test_aligning_undoes_a_bend(boot):
    fixed = form_of(boot.render(64, 1).pixels[:, 0])
    moving = bent(fixed, 0.1 * torch.randn(1, 2, 3, 3, generator=torch.Generator().manual_seed(0)))
    before, after = (
        (x - fixed).square().mean() for x in (moving, bent(moving, aligning(moving, fixed)))
    )
    assert after < before / 5


def test_a_grey_gradient_and_a_speck_are_background(photo):
    model, pixels = sketchzoo.load("sketch-cgan"), np.asarray(Image.open(photo))
    ground = np.linspace(150, 225, pixels.shape[1])[:, None]
    shot = np.where(pixels.min(axis=2, keepdims=True) > 200, ground, pixels).astype(np.uint8)
    shot[280:284, 480:484] = 0
    assert np.abs(model.view(shot).pixels - model.view(photo).pixels).mean() < 0.04
    with pytest.raises(InputError, match="blank"):
        model.translate(Image.new("RGB", (50, 1), "grey"))


def test_a_made_photo_is_taken_as_a_photo(boot):
    made = sketchzoo.load("pix2pix").translate(boot, color="gold")
    assert made.pixels[0, :, :12, :30].max() < 0.06
    assert colours(sketchzoo.load("photo2sketch").view(made), boot).mean(axis=0).argmin() == 2
