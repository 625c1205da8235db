"""The examples in the README, the docs and `examples/` run."""

import re
import runpy
import shutil
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def scratch(tmp_path, monkeypatch, examples):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_python_blocks_run(page, scratch):
    names = {"__name__": "__main__"}
    for block in blocks(page):
        exec(compile(block, page.name, "exec"), names)


def test_the_example_script_recognises_the_cat(scratch, capsys):
    runpy.run_path("examples/classify.py", run_name="__main__")
    assert re.search(r"cat\.svg\[0\] +cat", capsys.readouterr().out)


def test_the_photo_example_fetches_the_recognised_class(scratch, monkeypatch):
    for label, colour in (("fish", "blue"), ("cat", "red")):
        Path(label).mkdir()
        Image.new("RGB", (40, 30), colour).save(f"{label}/1.jpg")
    monkeypatch.setattr("sys.argv", ["", "examples/fish.svg", ".", "found.png"])
    runpy.run_path("examples/photos_of.py", run_name="__main__")
    found = Image.open("found.png")
    assert found.size == (336, 168) and found.getpixel((250, 80))[2] > 240


def test_the_leaderboard_says_what_the_cards_do():
    written = runpy.run_path(str(ROOT / "docs/figures/leaderboard.py"))["page"]()
    assert (ROOT / "docs/leaderboard.md").read_text("utf-8") == written


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
