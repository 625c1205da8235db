"""Train Duet and three other designs for the same time each, and compare them on `val`.

python benchmarks/duet_designs.py QUICKDRAW [--minutes 3]
"""

import argparse

import torch

import sketchzoo
from sketchzoo_duet.model import Duet


class Glancing(Duet):
    """Each of the pen's tokens also gets the picture's middle features at its own place."""

    def __init__(self, config):
        super().__init__(config)
        head = self._modules.pop("head")  # the output layer has to come last
        self.glance = torch.nn.Linear(self.settings.channels[1], self.settings.width, bias=False)
        self.head = head
        self.picture.stages[1].register_forward_hook(lambda _, __, out: vars(self).update(map=out))
        self.pen.embed.register_forward_hook(lambda _, given, out: out + self.under_pen())

    def follow(self, trace):
        self.places = trace[:, 2::4, :2, None]
        return super().follow(trace)

    def under_pen(self):
        side = self.map.shape[-1]
        x, y = (1 - (self.places * (side - 1) - torch.arange(side)).abs()).relu().unbind(2)
        weights = (y[..., None] * x[:, :, None]).flatten(2)
        return self.glance(weights.to(self.map) @ self.map.flatten(2).mT)


class PenAlone(Duet):
    def look(self, picture):
        return picture.new_zeros(len(picture), self.settings.summary)


class PictureAlone(Duet):
    def follow(self, trace):
        return trace.new_zeros(len(trace), 2 * self.settings.width)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--minutes", type=float, default=3)
    arguments = parser.parse_args()
    data, val = (sketchzoo.datasets.load("quickdraw", arguments.data, s) for s in ("train", "val"))
    val = val[::5]
    config = sketchzoo.create("duet-base", data.classes).config
    for design in (Duet, Glancing, PenAlone, PictureAlone):
        torch.manual_seed(0)
        options = {"picture": 0.0} if design is PenAlone else {}
        stage = {"loss": "duet", "options": options, "optimizer": "muon", "learning_rate": 4e-3}
        model = sketchzoo.train(
            design(config), data, minutes=arguments.minutes, stages=[stage], progress=False
        )
        top1 = sketchzoo.evaluate(model, val, progress=False)[0].value
        seen = model.config.history[-1].seen
        print(f"{design.__name__:14} {seen:>9,} sketches seen   top-1 {top1:.1%}", flush=True)


if __name__ == "__main__":
    main()
