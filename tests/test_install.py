"""sketchzoo works when installed outside the checkout, with no network."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow

# Any use of the network fails, and the package must come from the new installation.
SCRIPT = """
import os, sys
def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the network was used")
sys.addaudithook(forbid)
import sketchzoo.cli, sketchzoo_mgt
for module in sketchzoo, sketchzoo_mgt:
    assert module.__file__.startswith(os.environ["PYTHONPATH"])
sys.exit(sketchzoo.cli.main())
"""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def wheel(folder):
    python("-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_says_cat(source, tmp_path, examples):
    site, offline = tmp_path / "site", ["--no-index", "--no-deps", "--no-build-isolation"]
    python("-m", "pip", "install", *offline, "--target", site, source(tmp_path))
    arguments = "predict", examples / "cat.svg", "--model", "mgt-large", "--json"
    environment = os.environ | {"PYTHONPATH": str(site)}
    row = json.loads(python("-c", SCRIPT, *arguments, cwd=tmp_path, env=environment))
    assert row["labels"][0] == "cat"
    assert (site / "sketchzoo" / "hub_cards" / "mgt-large" / "model.safetensors").is_file()
