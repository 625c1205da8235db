"""A stranger's whole path, with real installs: list, check, test, train, push and load."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hub_server import LoopbackHub
from sketchzoo.testing import shapes

pytestmark = pytest.mark.slow
PUBLISHED = """
from sketchzoo import hookimpl
from sketchzoo.registry import ModelSpec

@hookimpl
def register_models():
    yield ModelSpec("shapes", architecture={name!r}, weights={pushed!r})
"""


@pytest.fixture
def hub(tmp_path):
    with LoopbackHub(tmp_path / "hf") as hub:
        yield hub


@pytest.fixture
def python(tmp_path, hub):
    """Run a module in a process that sees what `install` has installed."""

    def run(*arguments, plugins=True, status=0):
        path = {"PYTHONPATH": str(tmp_path / "site")} if plugins else {}
        done = subprocess.run(
            [sys.executable, "-m", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | hub.env | path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def install(python, root):
    offline = "--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"
    python("pip", "install", *offline, "--upgrade", "--target", "site", root)


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ["my-net", "compass"])
def test_from_install_to_a_shared_model(python, tmp_path, examples, name):
    root, package = tmp_path / "plugin", f"sketchzoo_{name.replace('-', '_')}"
    if name == "compass":
        shutil.copytree(examples / "sketchzoo-compass", root)
    else:
        python("sketchzoo", "new-plugin", name, "--out", root)
        python("ruff", "check", root)
        python("ruff", "format", "--check", root)
    install(python, root)

    listed = {row["name"]: row for row in rows(python("sketchzoo", "list", "--json"))}
    assert (listed[name]["plugin"], listed[name]["pretrained"]) == (package, False)
    checked = rows(python("sketchzoo", "check", name, "--json"))
    assert {row["status"] for row in checked} == {"passed", "skipped"}
    python("pytest", root)

    for number, sketch in enumerate(shapes().sketches):
        sketch.save(tmp_path / "doodles" / sketch.label[0] / f"{number}.ndjson")
    unseen = shapes(2, seed=1).sketches
    unseen.replace(label=None).save(tmp_path / "unseen.ndjson")
    python("sketchzoo", "train", name, "--data", "doodles", "--out", "trained")
    pushed = python("sketchzoo", "push", "trained", "alice/shapes").stdout.strip()

    # Its author's last step is to announce the pushed weights under a name.
    with (root / "src" / package / "published.py").open("w") as module:
        module.write(PUBLISHED.format(name=name, pushed=pushed))
    project, points = root / "pyproject.toml", "[project.entry-points.sketchzoo]\n"
    entry = f'published = "{package}.published"\n'
    project.write_text(project.read_text().replace(points, points + entry))
    install(python, root)

    for model in ("alice/shapes", "shapes"):
        guesses = rows(python("sketchzoo", "predict", "unseen.ndjson", "--model", model, "--json"))
        assert [row["labels"][0] for row in guesses] == list(unseen.label)
    checked = rows(python("sketchzoo", "check", "shapes", "--json"))
    assert {row["status"] for row in checked} == {"passed"}

    arguments = "sketchzoo", "predict", "unseen.ndjson", "--model", "alice/shapes"
    assert f"sketchzoo-{name}" in python(*arguments, plugins=False, status=2).stderr
