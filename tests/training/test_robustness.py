import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo import StrokeSeq


@pytest.fixture(scope="module")
def arrows(tmp_path_factory):
    """Up and down, which only a vertical flip confuses."""
    folder, rng = tmp_path_factory.mktemp("arrows"), np.random.default_rng(0)
    for name, sign in (("up", 1), ("down", -1)):
        corners = np.array([(-20, 30), (0, 0), (20, 30)]) * (1, sign)
        drawn = StrokeSeq.from_lists(corners + rng.normal(0, 2, (200, 1, 3, 2)))
        drawn.augment("mirror", 0).save(folder / f"data/{name}.ndjson")
    sketchzoo.train("tcn-small", folder / "data", folder / "model", epochs=8, batch_size=32)
    return folder


def test_each_transform_has_its_own_effect(cli, arrows):
    plot = arrows / "plot.png"
    outcome = cli(
        "eval",
        arrows / "model",
        "--data",
        arrows / "data",
        "--robustness",
        "--json",
        "--plot",
        plot,
    )
    rows = {row["transform"]: row for row in outcome.rows}
    assert [*rows] == ["none", "shift", "scale", "horizontal flip", "vertical flip", "rotation"]
    assert [len(row["values"]) for row in rows.values()] == [1, 10, 10, 10, 10, 10]
    assert {rows[name]["mean"] for name in [*rows][:4]} == {1}
    flipped = rows["vertical flip"]
    assert flipped["mean"] == pytest.approx(0.5, abs=0.1)
    assert flipped["deviation"] == pytest.approx(np.std(flipped["values"], ddof=1), abs=1e-6)
    assert flipped["deviation"] > 0
    assert len(Image.open(plot).getcolors(10_000)) > 3


def test_pictures_are_transformed_too_and_a_run_repeats(arrows, tmp_path):
    for number, drawing in enumerate(sketchzoo.read(arrows / "data/up.ndjson")[:6]):
        drawing.render(64).save(tmp_path / f"up/{number}.png")
    data = sketchzoo.datasets.load("folder", tmp_path, "train")
    first, second = (sketchzoo.robustness(arrows / "model", data, repeats=2) for _ in range(2))
    assert first == second
    assert first.trials[4].mean < first.trials[0].mean


@pytest.mark.parametrize("extra", [["--plot", "plot.xyz"], ["--record"], ["--repeats", "0"]])
def test_mistakes_show_before_the_work(cli, arrows, extra):
    outcome = cli("eval", arrows / "model", "--data", arrows / "data", "--robustness", *extra)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
