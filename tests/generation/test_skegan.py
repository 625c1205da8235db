import numpy as np
import torch

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo.tasks.judging import ske_score
from sketchzoo.testing import shapes
from sketchzoo_skegan.game import Game


def small():
    torch.manual_seed(0)
    return sketchzoo.create("skegan", shapes(1).classes, {"decoder": 16, "judge": None})


def test_the_ske_score_is_lifts_for_each_line():
    line, zigzag = [(0, 0), (1, 1)], [(0, 0), (1, 1), (2, 0), (3, 1), (4, 0)]
    scores = ske_score(StrokeSeq.from_lists([[line, line], [zigzag], [line, zigzag]]))
    np.testing.assert_allclose(scores, [1, 1 / 4, 2 / 5])


def test_the_discriminator_steers_both_the_lifts_and_the_moves():
    gradients = []
    for weight in (0, 1):
        game = Game(small(), weight=weight)
        game(shapes(1), "model").backward()
        gradients.append(game.model.head.weight.grad)
    changed = (gradients[0] != gradients[1]).any(dim=1)
    assert changed[:3].all() and changed[3:].any()


def test_a_verdict_does_not_depend_on_the_rest_of_the_batch():
    game = Game(model := small())
    view = model.view(shapes(1).sketches)
    together = game.verdicts(*model.inputs(view).values())
    alone = torch.cat([game.verdicts(*model.inputs(each).values()) for each in view])
    torch.testing.assert_close(together, alone, atol=1e-5, rtol=1e-5)
