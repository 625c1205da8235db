from itertools import permutations

import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch.ordering import by_rank
from sketchzoo_pixelor import CLASSES, orders
from sketchzoo_pixelor.early import Watcher, ink_of
from sketchzoo_pixelor.game import Game
from sketchzoo_pixelor.objective import discrepancy
from sketchzoo_pixelor.sorting import neural_sort


class Counting:
    """A watcher to which a drawing is worth the sum of its strokes' heights."""

    def chance(self, sketches, truth):
        heights = sketches.points[sketches.stroke_offsets[:-1], 1]
        return np.bincount(sketches.sketch_of_stroke, heights)


def bars(*sketches):
    """Level strokes, each given as its length and its height."""
    return StrokeSeq.from_lists([[[(0, y), (x, y)] for x, y in each] for each in sketches])


@pytest.fixture(scope="module")
def judge():
    return sketchzoo.load("duet-tiny", precision="float32")


@pytest.fixture(scope="module")
def sun(examples):
    return sketchzoo.read(examples / "sun.svg").normalize(255)


def delayed(drawing):
    """The same drawing, after going to and fro on one spot."""
    x, y = drawing.points[0]
    return StrokeSeq.from_lists([[[(x, y), (x + 1, y)] * 400, *drawing.to_lists()[0]]])


def test_neural_sort_ranks_the_highest_first_and_ignores_padding():
    scores = 9 * torch.tensor([[1.0, 3, 2, 0], [2, 1, 7, 7]])
    real = torch.tensor([[True] * 4, [True, True, False, False]])
    chosen = neural_sort(scores, real).argmax(dim=2)
    assert chosen[0].tolist() == [1, 2, 0, 3] and chosen[1, :2].tolist() == [0, 1]


def test_the_discrepancy_is_nought_only_for_the_prior():
    torch.manual_seed(0)
    codes, wanted = torch.randn(2, 200, 4)
    pairs = ~torch.eye(200, dtype=torch.bool)
    assert (
        abs(discrepancy(codes, wanted, pairs)) < 0.03 < 0.3 < discrepancy(codes + 1, wanted, pairs)
    )


def test_greedy_takes_the_largest_gain_first():
    sketches = bars([(1, 2), (9, 5), (1, 3)], [(1, 1), (1, 4)])
    assert orders.greedy(sketches, np.zeros(2, int), Counting()).tolist() == [2, 0, 1, 1, 0]


@pytest.mark.parametrize("seed", range(3))
def test_exhaustive_finds_the_best_of_all_orders(seed):
    strokes = np.random.default_rng(seed).uniform(1, 9, (5, 2))

    def area(order):
        ink, gain = strokes[list(order)].T
        return (ink * (gain.cumsum() - gain / 2)).sum()

    rank = orders.exhaustive(bars(strokes.tolist()), np.zeros(1, int), Counting())
    assert tuple(rank.argsort()) == max(permutations(range(5)), key=area)


def test_exhaustive_refuses_too_many_strokes():
    with pytest.raises(InputError, match="13 strokes; expected at most 12"):
        orders.exhaustive(bars([(1, 1)] * 13), np.zeros(1, int), Counting())


@pytest.mark.parametrize("winner", [0, 1])
def test_wasted_ink_loses_the_game(judge, sun, winner):
    players = [delayed(sun)] * 2
    players[winner] = sun
    result = Game("sun", judge, labels=CLASSES).play(*players)
    assert result.winner == winner
    np.testing.assert_allclose(ink_of(result.drawings), result.recognised[winner], rtol=1e-3)


def test_a_game_can_be_drawn_or_undecided(judge, sun):
    game = Game("sun", judge, labels=CLASSES)
    level, begun = game.play(sun, sun), game.play(sun, sun, ink=1)
    assert level.winner is None and level.recognised[0] > 0
    assert begun.winner is None and begun.recognised == (None, None)


def test_a_mistake_in_a_game_is_named(judge, sun):
    with pytest.raises(UnknownNameError, match="did you mean 'sun'"):
        Game("sunn", judge)
    with pytest.raises(InputError, match="2 sketches as a player"):
        Game("sun", judge).play(sun[[0, 0]], sun)
    with pytest.raises(InputError, match="give the true side"):
        Game("sun", judge, side=1).play(sun, sun, ink=1e6)
    with pytest.raises(InputError, match="another label too"):
        Game("sun", judge, labels=["sun", "sun"])


def test_drawing_small_does_not_win(judge, sun):
    game, tiny = Game("sun", judge, labels=CLASSES), sun.normalize(255 / 8)
    assert game.play(tiny, sun).winner is None
    assert game.play(tiny, sun, ink=1e4).winner == 1


def test_the_sorter_puts_wasted_ink_later(judge, sun):
    slow, watcher = delayed(sun), Watcher(judge, CLASSES)
    ordered = sketchzoo.load("pixelor-sorter").reorder(slow)
    np.testing.assert_allclose(np.sort(ordered.stroke_lengths()), np.sort(slow.stroke_lengths()))
    truth = np.array([CLASSES.index("sun")])
    assert watcher.efficacy(ordered, truth) > watcher.efficacy(slow, truth) + 0.1
    assert by_rank(slow, orders.human(slow))[0] == slow


def test_pixelor_plays_the_same_game_for_a_seed(judge, sun):
    game, pixelor = Game("sun", judge, labels=CLASSES), sketchzoo.load("pixelor")
    first, second = (game.play(pixelor, delayed(sun), seed=0) for _ in range(2))
    assert first.winner == 0 and first.drawings == second.drawings
