import pytest
import torch
from PIL import Image

import sketchzoo
from sketchzoo import InputError
from sketchzoo.testing import shapes


@pytest.fixture(scope="module")
def doodles(tmp_path_factory):
    """Six of each shape, as pictures of different sizes and as SVG files."""
    root = tmp_path_factory.mktemp("doodles")
    for number, sketch in enumerate(shapes(6).sketches):
        path = root / f"mein {sketch.label[0]}é" / f"{number}"
        bare = sketch.replace(label=None)
        if number % 3:
            bare.save(path.with_suffix(".svg"))
        else:
            bare.render(80 + number).save(path.with_suffix(".png"))
    return root


def test_the_command_leaves_a_measured_model_and_a_picture(doodles, cli, tmp_path):
    out = tmp_path / "mine"
    outcome = cli("finetune", "duet-tiny", doodles, "--out", out, "--epochs", 40)
    assert outcome.code == 0 and "held out" in outcome.err
    model = sketchzoo.load(out)
    assert model.labels == tuple(sorted(path.name for path in doodles.iterdir()))
    unseen = shapes(10, seed=1).sketches
    guesses = [labels[0] for labels in model.predict(unseen).labels]
    assert sum(a == f"mein {b}é" for a, b in zip(guesses, unseen.label, strict=True)) >= 36
    card = (out / "README.md").read_text("utf-8")
    assert "model-index" in card and "sketchzoo finetune" in card and str(tmp_path) not in card
    assert "test-unfiltered" not in card
    assert Image.open(out / "confusion.png").width > 100
    assert "already holds" in cli("finetune", "duet-tiny", doodles, "--out", out).err


@pytest.mark.parametrize("name", ["mgt-tiny", "duet-tiny"])
def test_old_heads_are_dropped_even_if_they_fit_and_the_original_stays(name):
    data = shapes(2)
    base = sketchzoo.create(name, [f"old {label}" for label in data.classes]).eval()
    before = {key: value.clone() for key, value in base.state_dict().items()}
    tuned = sketchzoo.finetune(base, data, epochs=2, learning_rate=1e-8, progress=False)
    assert abs(tuned.answer(data.sketches)).max() < 1e-3
    assert all(torch.equal(value, before[key]) for key, value in base.state_dict().items())
    kept = [key for key in before if "head" not in key]
    assert all(torch.allclose(tuned.state_dict()[key], before[key], atol=1e-5) for key in kept)


def test_one_class_is_refused(examples, tmp_path):
    sketchzoo.read(examples / "cat.svg").save(tmp_path / "cat" / "1.svg")
    with pytest.raises(InputError, match="two or more classes"):
        sketchzoo.finetune(sketchzoo.create("mgt-tiny", ["a"]), tmp_path)


def test_a_blank_picture_among_those_held_out_is_found_before_training(tmp_path, monkeypatch):
    for number, sketch in enumerate(shapes(4).sketches):
        sketch.render(48).replace(label=None).save(tmp_path / sketch.label[0] / f"{number:02}.png")
    Image.new("L", (48, 48), 255).save(tmp_path / "circle" / "blank.png")
    monkeypatch.delattr("sketchzoo.training.finetuning.train")
    with pytest.raises(InputError, match=r"blank\.png.*no ink"):
        sketchzoo.finetune(sketchzoo.create("mgt-tiny", ["a"]), tmp_path)
