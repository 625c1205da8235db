"""The early-recognition efficacy of each order of the strokes, and games against real drawings.

    python benchmarks/pixelor.py QUICKDRAW_FOLDER [SPLIT]

As in the paper, the orders are compared on drawings of 7 to 10 strokes, of which it takes every
other one. Greedy and exhaustive ask duet-tiny and are told the class, which the sorter is not.
"Search alone" is the sorter with random orders in place of its network's. The judge is
sketch-a-net.
"""

import sys
from collections import Counter

import numpy as np

import sketchzoo
from sketchzoo.sketch.ordering import by_rank
from sketchzoo.tasks import NO_GOAL
from sketchzoo_pixelor import CLASSES, orders
from sketchzoo_pixelor.early import Watcher, watching
from sketchzoo_pixelor.game import Game
from sketchzoo_pixelor.sorter import LOOKS, soonest

GAMES_A_CLASS = 5

split = sys.argv[2] if len(sys.argv) > 2 else "test"
data = sketchzoo.datasets.load("quickdraw", sys.argv[1], split, classes=CLASSES)
judge, adviser = (Watcher(sketchzoo.load(x), data.classes) for x in ("sketch-a-net", "duet-tiny"))
strokes = np.diff(data.sketches.sketch_offsets)
chosen = data[(strokes >= 7) & (strokes <= 10)][::2]
sketches, truth = chosen.sketches.replace(label=None), chosen.targets

sorter = sketchzoo.load("pixelor-sorter")
tried = np.random.default_rng(0).random((sorter.settings.draws, sketches.count("stroke")))
untold = watching(adviser.recognizer, data.classes, sketches, np.full(len(sketches), NO_GOAL))
ranks = {
    "human": orders.human(sketches),
    "random": orders.random(sketches),
    "greedy": orders.greedy(sketches, truth, adviser),
    "exhaustive": orders.exhaustive(sketches, truth, adviser),
    "network alone": -np.concatenate(sorter.saliency(sketches).values),
    "search alone": -soonest(sketches, tried, *untold, LOOKS),
}
ordered = {name: by_rank(sketches, rank)[0] for name, rank in ranks.items()}
ordered["pixelor-sorter"] = sorter.reorder(sketches)
print(len(sketches), "drawings")
for name, each in ordered.items():
    print(f"{name:15} {judge.efficacy(each, truth).mean():.3f}", flush=True)

pixelor, winners = sketchzoo.load("pixelor"), Counter()
for target, label in enumerate(data.classes):
    game = Game(label, judge.recognizer, labels=data.classes)
    people = data[data.targets == target][:GAMES_A_CLASS].sketches.normalize(game.side)
    winners.update(game.play(pixelor, each, seed=seed).winner for seed, each in enumerate(people))
print(f"Pixelor won {winners[0]} games and lost {winners[1]}; {winners[None]} were drawn")
