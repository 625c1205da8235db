"""Write docs/leaderboard.md and its plot (with matplotlib): python docs/figures/leaderboard.py"""

import json
from dataclasses import dataclass
from pathlib import Path

import sketchzoo
from sketchzoo.hub.config import WEIGHTS, read_config
from sketchzoo.registry import registry
from sketchzoo.registry.embedded import HUB_CARDS

DOCS = Path(__file__).parents[1]
SPEEDS = json.loads((DOCS.parent / "benchmarks/results/recognisers.json").read_bytes())
PUBLISHED = "top-1 on QuickDraw-414K"
PAGE = """\
<!-- Written by docs/figures/leaderboard.py from the cards and benchmarks/results. -->
# Leaderboard

![Top-1 against sketches a second](images/leaderboard.png)

## QuickDraw

Accuracy is on `test-unfiltered`: 8,600 drawings, with a standard error of 0.5 points. The published
top-1 is on QuickDraw-414K, which is another sample, with a third of our training set. For a
`-small` model it is that of the full size. [Methods](methods.md) says what each model is.

{quickdraw}

The budget counts every run that the weights have been through, those of a model that they started
from included, but not the training of a teacher. Speed is from strokes to ranked labels, in
bfloat16 on {threads} AMD EPYC cores with torch {torch}, by `benchmarks/recognisers.py`. A
model without a speed has not been timed on that machine.

## Other datasets

{others}

## Registered without weights

`sketchzoo train NAME` trains these.

{untrained}
"""


@dataclass
class Entry:
    name: str
    dataset: str
    top1: float
    speed: int | None
    cells: list[str]


def entry(info):
    config = read_config(HUB_CARDS / info.name)
    top1, top5 = config.results[:2]
    published, speed = config.published.get(PUBLISHED), SPEEDS["sketches a second"].get(info.name)
    cells = [
        f"[`{info.name}`](../hub_cards/{info.name})",
        f"{top1.value:.1%}",
        f"{top5.value:.1%}",
        f"{published:.1%}" if published else "",
        f"{sum(run.minutes for run in config.history):.0f}",
        f"{sum(run.seen for run in config.history) / 1e6:.1f}M",
        f"{info.parameters / 1e6:.1f}M",
        f"{(HUB_CARDS / info.name / WEIGHTS).stat().st_size / 1e6:.1f}",
        f"{speed:,}" if speed else "",
    ]
    if top1.dataset != "quickdraw":
        cells[3] = f"{top1.dataset}, {top1.examples} in {top1.split}"
    return Entry(info.name, top1.dataset, top1.value, speed, cells)


def entries():
    listed = sketchzoo.list_models("recognition", pretrained=True)
    found = [entry(info) for info in listed if info.tasks[0] == "recognition"]
    return sorted(found, key=lambda each: -each.top1)


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def page():
    def ranked(fourth, on_quickdraw):
        header = ["Model", "Top-1", "Top-5", fourth, "Core-minutes", "Sketches seen"]
        rows = [each.cells for each in entries() if (each.dataset == "quickdraw") == on_quickdraw]
        return table([*header, "Parameters", "MB", "Sketches a second"], rows)

    untrained = [
        [f"`{info.name}`", f"{published:.1%}"]
        for info in sketchzoo.list_models("recognition", pretrained=False)
        if (published := registry().models[info.name].published.get(PUBLISHED))
    ]
    return PAGE.format(
        quickdraw=ranked("Published top-1", True),
        others=ranked("Sketches", False),
        untrained=table(["Model", "Published top-1"], untrained),
        **SPEEDS,
    )


def plot():
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter
    from matplotlib.transforms import Bbox

    figure, axes = plt.subplots(figsize=(8, 5.5), layout="constrained")
    # A linear probe is not in this race, and would crowd the others together.
    shown = [each for each in entries() if each.dataset == "quickdraw" and each.name != "rot-def"]
    shown = [each for each in shown if each.speed]
    axes.scatter([each.speed for each in shown], [each.top1 for each in shown])
    axes.set(xscale="log", xlabel="sketches a second", ylabel="top-1 on test-unfiltered")
    axes.margins(x=0.15)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    figure.draw_without_rendering()
    places = axes.transData.transform([(each.speed, each.top1) for each in shown])
    taken = [Bbox([place - 5, place + 5]) for place in places]
    for each in shown:
        label = axes.annotate(
            each.name, (each.speed, each.top1), (0, 0), textcoords="offset points"
        )
        for position, side in (((6, -3), "left"), ((-6, -3), "right"), ((0, -14), "center")):
            label.set(position=position, horizontalalignment=side)
            if not label.get_window_extent().count_overlaps(taken):
                break
        taken.append(label.get_window_extent())
    figure.savefig(DOCS / "images/leaderboard.png", dpi=110)


if __name__ == "__main__":
    (DOCS / "leaderboard.md").write_text(page(), "utf-8")
    plot()
