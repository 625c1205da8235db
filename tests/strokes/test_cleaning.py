import numpy as np
import pytest
import torch
from PIL import Image

import sketchzoo
from drawings import scribbles
from sketchzoo import InputError, Raster
from sketchzoo.testing import shapes
from sketchzoo_cleanup.model import line_width
from sketchzoo_cleanup.network import Hourglass
from sketchzoo_cleanup.scoring import f_score, matches


@pytest.mark.parametrize("depths", [(1, 1, 1), (1, 2, 5), (3, 1, 2)])
def test_no_pixel_depends_on_one_beyond_the_reach(depths):
    torch.manual_seed(0)
    network = Hourglass((8, 8, 8), depths).eval()
    picture = torch.rand(1, 1, 8, 320, requires_grad=True)
    logits = network(picture)
    for column in range(160, 168):
        (gradient,) = torch.autograd.grad(logits[..., column].sum(), picture, retain_graph=True)
        assert (gradient.abs().sum((0, 1, 2)).nonzero() - column).abs().max() <= network.reach


def test_tiles_leave_no_seams(tiny, monkeypatch):
    model = tiny("simplify", 6)
    picture = Raster(scribbles(1, seed=3).render(301, 2).pixels[..., :203])
    whole = model.translate(picture)
    assert whole.pixels.shape == (1, 1, 301, 203) and whole.pixels.max() > 0.3
    monkeypatch.setattr(model, "tile", 64)
    assert np.allclose(model.translate(picture).pixels, whole.pixels, atol=1e-4)


@pytest.mark.parametrize("pen", [2, 6, 20])
def test_the_width_of_lines_is_measured(pen):
    picture = shapes(1).sketches[0].render(600, pen).pixels[0, 0]
    assert line_width(picture) == pytest.approx(pen, rel=0.25, abs=1)


def test_inpainting_only_adds_ink(tiny):
    picture = shapes(1).sketches.render(100, 2)
    assert (tiny("inpaint", 1).translate(picture).pixels >= picture.pixels).all()
    with pytest.raises(InputError, match="no ink from 0 to 1"):
        tiny("inpaint", 1).translate(picture.replace(pixels=picture.pixels * 255))


def test_lines_match_within_a_pixel_and_only_where_they_count():
    wanted, made = np.zeros((2, 1, 9, 8), bool)
    wanted[0, 2], made[0, 3, :4], made[0, 7, :4] = True, True, True
    everywhere = np.ones_like(made)
    assert matches(made, wanted, everywhere).tolist() == [[8, 4, 8, 5]]
    assert f_score(matches(made, wanted, everywhere)) == pytest.approx(5 / 9)
    assert matches(made, wanted, wanted).tolist() == [[0, 0, 8, 5]]


def test_the_adversarial_stage_trains_on_unpaired_sketches(tiny, tmp_path):
    scribbles(3).save(rough := tmp_path / "rough.ndjson")
    start = tiny("simplify", 6)
    weights = [
        sketchzoo.train(
            start,
            shapes(8),
            epochs=1,
            loss="adversarial-lines",
            options={"rough": str(rough), "weight": weight},
        ).network.out.weight
        for weight in (0, 1)
    ]
    assert not torch.equal(*weights)


def test_the_command_keeps_the_size_of_the_picture(tiny, cli, tmp_path):
    Raster(scribbles(1).render(150, 2).pixels[..., :99]).save(picture := tmp_path / "rough.png")
    model = tiny("simplify", 6).save_pretrained(tmp_path / "model")
    assert cli("run", model, picture, "--out", tmp_path / "clean.png").code == 0
    assert Image.open(tmp_path / "clean.png").size == (99, 150)
    assert "also being read" in cli("run", model, picture, "--out", picture).err
    assert "does recognition" in cli("run", "duet-tiny", picture, "--out", tmp_path / "x.png").err


def test_one_bold_mark_does_not_set_the_scale_of_a_faint_drawing():
    picture = 0.3 * shapes(1).sketches[2].render(400, 2).pixels[0, 0]
    picture[10:50, 10:50] = 1
    assert line_width(picture.T) < 3


def test_a_dot_is_not_taken_for_grain():
    sketches = sketchzoo.read([[[(5, 7)]], [[(0, 0), (90, 0)], [(45, 45)], [(0, 90), (90, 90)]]])
    middle = sketchzoo.load("simplify").translate(sketches).pixels[:, 0, 188:196, 188:196]
    assert (middle.max(axis=(1, 2)) > 0.5).all()
