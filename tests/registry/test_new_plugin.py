import ast
import tomllib
from importlib import import_module

import pytest

from sketchzoo.registry import registry


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("my-net", "sketchzoo_my_net"),
        ("3D_Net.v2", "sketchzoo_3d_net_v2"),
        ("class", "sketchzoo_class"),
        ("sketchzoo-owl", "sketchzoo_owl"),
        ("sketchzoo", "sketchzoo_sketchzoo"),
    ],
)
def test_the_package_announces_the_name(cli, tmp_path, monkeypatch, name, package):
    monkeypatch.chdir(tmp_path)
    result = cli("new-plugin", name)
    root = tmp_path / package.replace("_", "-")
    assert f"pip install -e ./{root.name} " in result.err
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert project["entry-points"]["sketchzoo"] == {package: package}
    hooks = {}
    exec((root / "src" / package / "__init__.py").read_text(), hooks)
    assert [spec.name for spec in hooks["register_models"]()] == [name]


@pytest.mark.parametrize("name", ["", "a b", "../up", "a/b", 'q"', "né", "a--b", "a\n", "x" * 41])
def test_an_unusable_name_is_refused(cli, tmp_path, name):
    result = cli("new-plugin", name, "--out", tmp_path / "out")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert not any(tmp_path.iterdir())


def test_a_taken_name_is_refused(cli, tmp_path):
    for name in (next(iter(registry().models)).name, "Formats"):
        assert "choose another name" in cli("new-plugin", name, "--out", tmp_path).err
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("mine", ["README.md", "tests"])
def test_nothing_is_overwritten(cli, tmp_path, mine):
    (tmp_path / mine).write_text("mine")
    assert cli("new-plugin", "owl", "--out", tmp_path).code == 2
    assert contents(tmp_path) == {tmp_path / mine: b"mine"}


def test_plugins_import_public_names_and_never_fetch_sketchzoo(cli, tmp_path, examples):
    (tmp_path / "notes.txt").write_text("other files are no obstacle")
    assert cli("new-plugin", "owl", "--out", tmp_path).code == 0
    for root in (tmp_path, *examples.glob("sketchzoo-*")):
        project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
        assert not any("sketchzoo" in each for each in project["dependencies"])
        nodes = [node for p in root.rglob("*.py") for node in ast.walk(ast.parse(p.read_text()))]
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "sketchzoo":
                assert {each.name for each in node.names} <= {*import_module(node.module).__all__}
