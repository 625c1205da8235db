import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import InputError
from sketchzoo.errors import ModelError, UnknownNameError
from sketchzoo.registry import registry
from sketchzoo.testing import shapes


def small(name):
    torch.manual_seed(0)
    tiny = registry().architectures[registry().models[name].architecture].tiny
    model = sketchzoo.create(name, ["owl", "hat"], tiny).eval()
    model.precision = "float32"
    return model


@pytest.mark.parametrize("name", ["duet-draw", "ai-sketcher"])
def test_step_by_step_equals_all_at_once(name):
    model, memory = small(name), []
    rows = model.inputs(model.view(shapes(1).sketches))["rows"]
    context = model.prior(torch.tensor([0, 1, 0, 1]), torch.Generator())
    stepped = torch.cat([model.decode(row, context, memory) for row in rows.split(1, dim=1)], 1)
    torch.testing.assert_close(stepped, model.decode(rows, context), atol=1e-4, rtol=1e-4)


def test_a_completion_moves_with_the_drawing(examples):
    model, half = small("duet-draw"), sketchzoo.read(examples / "house.svg").unfinished(0.5)
    here, there = (
        model.complete(half.replace(points=half.points * scale + shift), "owl", seed=0)
        for scale, shift in ((1, 0), (4, 1024))
    )
    np.testing.assert_allclose(here.points * 4 + 1024, there.points, atol=0.5)


def test_an_interpolation_starts_at_the_reconstruction():
    model, (first, last, *_) = small("ai-sketcher"), shapes(1).sketches
    between = model.interpolate(first, last, 3, ["owl", "hat"], temperature=0)
    again = model.reconstruct(first, "owl", temperature=0)
    assert len(between) == 3
    np.testing.assert_allclose(between[0].points, again.normalize(255).points, atol=0.1)


@pytest.mark.parametrize(
    ("name", "call", "error", "message"),
    [
        ("duet-draw", lambda m: m.sample("owls"), UnknownNameError, "did you mean 'owl'"),
        ("duet-draw", lambda m: m.sample("owl", 0), InputError, "n=0"),
        ("duet-draw", lambda m: m.sample(temperature=-1), InputError, "temperature=-1"),
        ("duet-draw", lambda m: m.sample(seed=0.5), InputError, "seed=0.5"),
        ("duet-draw", lambda m: m.reconstruct(shapes(1).sketches, "owl"), ModelError, "no encoder"),
        ("ai-sketcher", lambda m: m.complete(shapes(1).sketches), InputError, "must be told"),
        ("sketch-rnn", lambda m: m.sample("owl"), InputError, "cannot be told"),
    ],
)
def test_a_mistake_is_named(name, call, error, message):
    with pytest.raises(error, match=message):
        call(small(name))


def test_generate_writes_each_label_in_turn(cli, tmp_path):
    out = tmp_path / "new.ndjson"
    assert cli("generate", "sun", "house", "-n", 3, "--seed", 0, "--out", out).code == 0
    drawn = sketchzoo.read(out)
    assert [*drawn.label] == ["sun"] * 3 + ["house"] * 3
    guesses = sketchzoo.load("duet-base").predict(drawn, top_k=1).labels
    assert (np.ravel(guesses) == drawn.label).mean() > 0.8


def test_the_callers_label_and_key_stay():
    mine = shapes(1).sketches[:3].replace(label=["Tom", None, "hat"], key=[*"abc"])
    for call in (small("ai-sketcher").complete, small("ai-sketcher").reconstruct):
        result = call(mine, "owl", seed=0)
        assert ([*result.label], [*result.key]) == (["Tom", "owl", "owl"], [*"abc"])
