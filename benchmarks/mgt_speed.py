"""mgt-large beside TorchSketch's, each with its own graph building, on the same drawings.

    pip install --no-deps torchsketch && pip install torchvision
    python benchmarks/mgt_speed.py QUICKDRAW_FOLDER

Both start from simplified drawings in memory and have dropout off, which flatters TorchSketch. It
runs as published, in float32. Training includes the optimiser's step: Adam there, AdamW here.
"""

import argparse
import importlib
import sys
import time
import types
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import torch

import sketchzoo

PREDICTED, TRAINED, BATCH = 384, 192, 96
ROUNDS = 2


def from_torchsketch(module):
    """Import one module, but not its parent packages, whose libraries no longer install."""
    folder = Path(find_spec("torchsketch").submodule_search_locations[0])
    name = "torchsketch"
    for part in module.split("."):
        if name not in sys.modules:
            sys.modules[name] = types.ModuleType(name)
            sys.modules[name].__spec__ = importlib.machinery.ModuleSpec(name, None, is_package=True)
            sys.modules[name].__path__ = [str(folder)]
            sys.modules[name].__spec__.submodule_search_locations = [str(folder)]
        name, folder = f"{name}.{part}", folder / part
    return importlib.import_module(name)


class TorchSketch:
    def __init__(self, examples):
        networks = from_torchsketch("networks.gnn.multigraph_transformer.multigraph_transformer")
        loaders = from_torchsketch(
            "data.dataloaders.quickdraw.quickdraw_414k.quickdraw414k_4_multigraph_transformer"
        )
        self.network = networks.MultiGraphTransformer(dropout=0.0, mlp_dropout=0.0)
        self.optimizer = torch.optim.Adam(self.network.parameters(), 5e-5)
        rows, real = examples.sketches.simplify(0, max_points=100).padded(100)
        flags = np.where(real, 100 + rows[..., 2], 102).astype(int)[..., None]
        self.data = object.__new__(loaders.Quickdraw414k4MultigraphTransformer)
        self.data.coordinate_urls, self.data.labels = range(len(examples)), examples.targets
        self.data.data_dict = list(zip(rows[..., :2], flags, real.sum(1), strict=True))

    def batches(self, count, size):
        loader = torch.utils.data.DataLoader(self.data, size, sampler=range(count))
        for xy, truth, flags, lengths, *masks, padding, positions in loader:
            yield (
                self.network(xy, flags[..., 0], positions[..., 0], *masks, padding, lengths),
                truth,
            )

    def predict(self):
        self.network.eval()
        with torch.no_grad():
            for logits, _ in self.batches(PREDICTED, 32):
                logits.softmax(1).topk(5)

    def train(self):
        self.network.train()
        for logits, truth in self.batches(TRAINED, BATCH):
            self.optimizer.zero_grad()
            torch.nn.functional.cross_entropy(logits, truth).backward()
            self.optimizer.step()


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def compare(title, count, theirs, ours):
    """The best of several rounds, taken in turn so that both meet the same machine."""
    times = [[seconds(job) for job in (theirs, *ours.values())] for _ in range(ROUNDS)]
    peer, *own = np.min(times, axis=0)
    print(f"{title}: TorchSketch {count / peer:.1f} sketches/s")
    for name, taken in zip(ours, own, strict=True):
        print(f"  sketchzoo, {name}: {count / taken:.1f} sketches/s, {peer / taken:.1f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quickdraw", type=Path)
    val = sketchzoo.datasets.load("quickdraw", parser.parse_args().quickdraw, "val")
    examples = val[np.random.default_rng(0).permutation(len(val))[:PREDICTED]]
    sketches, peer = examples.sketches, TorchSketch(examples)
    auto, exact = (
        sketchzoo.load("mgt-large", device="cpu", precision=p) for p in ("auto", "float32")
    )

    def train():
        """The loop's own clock, which leaves out building the network, as the peer's time does."""
        options = {"optimizer": "adamw", "batch_size": BATCH, "balance": False, "options": {}}
        trained = sketchzoo.train(auto, examples[:TRAINED], epochs=1, progress=False, **options)
        return trained.config.history[-1].minutes * 60

    print(f"torch {torch.__version__}, {torch.get_num_threads()} threads")
    predictions = {
        "default precision": lambda: auto.predict(sketches),
        "float32": lambda: exact.predict(sketches),
    }
    compare("prediction", PREDICTED, peer.predict, predictions)
    theirs, ours = np.min([(seconds(peer.train), train()) for _ in range(ROUNDS)], axis=0)
    print(f"training: TorchSketch {TRAINED / theirs:.1f} sketches/s")
    print(f"  sketchzoo: {TRAINED / ours:.1f} sketches/s, {theirs / ours:.1f} times")


if __name__ == "__main__":
    main()
