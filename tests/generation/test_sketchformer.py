import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.tasks import fidelity
from sketchzoo.testing import shapes

DATA = shapes(4)
TINY = registry().architectures["sketchformer"].tiny


@pytest.fixture(scope="module")
def model():
    torch.manual_seed(0)
    model = sketchzoo.create("sketchformer", DATA.classes, TINY).eval()
    model.precision = "float32"
    return model


def test_step_by_step_equals_all_at_once(model):
    view, memory = model.view(DATA[:4].sketches), []
    rows, context = model.inputs(view)["rows"], model.posterior(view, torch.arange(4))[0]
    stepped = torch.cat([model.decode(row, context, memory) for row in rows.split(1, dim=1)], 1)
    torch.testing.assert_close(stepped, model.decode(rows, context), atol=1e-4, rtol=1e-4)


def test_a_code_does_not_depend_on_padding(model):
    view, told = model.view(DATA[:4].sketches), torch.arange(4)
    alone = [model.posterior(view[at], told[at, None])[0] for at in range(4)]
    torch.testing.assert_close(torch.cat(alone), model.posterior(view, told)[0])


def test_a_reconstruction_needs_no_label_and_no_seed(model):
    sketch = DATA[1].sketches.replace(label=None)
    first, again = model.reconstruct(sketch), model.reconstruct(sketch)
    assert first == again
    assert [*first.label] == model.predict(sketch, 1).labels[0]
    np.testing.assert_allclose(sum(first.bounds()), sum(sketch.bounds()), atol=1e-2)


def test_an_interpolation_starts_at_the_reconstruction(model):
    first, last = DATA[:2].sketches
    between = model.interpolate(first, last, 2, temperature=0)
    again = model.reconstruct(first).normalize(255)
    np.testing.assert_allclose(between[0].points, again.points, atol=0.1)


def test_a_moved_sketch_is_nearest_to_itself(model):
    sketches = DATA.sketches
    query = sketches[5].replace(points=2 * sketches[5].points + 64)
    assert (model.embed(sketches) @ model.embed(query).T).argmax() == 5


def test_the_shipped_weights_draw_a_sketch_again(examples):
    house = sketchzoo.read(examples / "house.svg").normalize(255)
    again = sketchzoo.load("sketchformer").reconstruct(house)
    assert fidelity(again, house)["chamfer distance (px)"] < 6


@pytest.mark.slow
def test_one_training_serves_all_three_tasks(model):
    untrained = sketchzoo.evaluate(model, DATA, task="generation", progress=False)[0].value
    schedule = {"epochs": 500, "learning_rate": 1e-2, "precision": "float32", "progress": False}
    model = sketchzoo.train("sketchformer", DATA, settings=TINY, **schedule)
    top1, precision, distance = (
        sketchzoo.evaluate(model, DATA, task=task, progress=False)[0].value
        for task in ("recognition", "embedding", "generation")
    )
    assert top1 == 1 and precision > 0.9 and distance < 0.6 * untrained
