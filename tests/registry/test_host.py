import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sketchzoo import SketchzooError, hookimpl
from sketchzoo.registry import Architecture, Command, Format, ModelSpec, Registry, Task, registry
from sketchzoo.registry.host import Plugin, resolve
from throwaway import announcing, plugged

TASK = Task("task", interface="a:b")
NET = Architecture("net", model="a:b", tasks=("task",))
MODEL = ModelSpec("model", architecture="net")
HEADER = "from sketchzoo import hookimpl\nfrom sketchzoo.registry import *\n"


def filed(**sources):
    found = Registry()
    found.add_all([(Plugin(name), source) for name, source in sources.items()])
    return found, {plugin.name: " ".join(plugin.problems) for plugin in found.plugins}


def install(folder, name, code):
    """Make a module look as pip leaves a plugin."""
    (folder / f"{name}.py").write_text(HEADER + code)
    info = folder / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[sketchzoo]\n{name} = {name}\n")


def python(folder, *arguments):
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=True
    )


def test_plugins_build_on_each_other_in_any_order():
    found, problems = filed(
        a=announcing(models=[MODEL]), b=announcing(architectures=[NET]), c=announcing(tasks=[TASK])
    )
    assert not any(problems.values())
    assert found.added_by(found.plugins[0]) == {"models": ["model"]}


def test_a_clash_names_both_owners_and_costs_only_that_name():
    other = ModelSpec("other", architecture="net")
    first = announcing(tasks=[TASK], architectures=[NET], models=[MODEL])
    found, problems = filed(a=first, b=announcing(models=[MODEL, other]))
    assert problems == {"a": "", "b": "claims the model 'model', which stays with a"}
    assert "other" in found.models


def test_a_model_is_never_built_from_a_namesake_of_its_architecture():
    namesake = Architecture("net", model="other:Net", tasks=("task",))
    found, problems = filed(
        a=announcing(tasks=[TASK], architectures=[NET]),
        b=announcing(architectures=[namesake], models=[MODEL]),
    )
    assert "model" not in found.models
    assert "another plugin's architecture 'net'" in problems["b"]


def test_a_missing_task_takes_the_architecture_and_its_models():
    found, problems = filed(a=announcing(architectures=[NET], models=[MODEL]))
    assert found.added_by(found.plugins[0]) == {}
    assert "needs the task 'task'" in problems["a"]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (announcing(tasks=[TASK], models=["model"]), "expected ModelSpec"),
        (announcing(tasks=[TASK], modles=[]), "register_modles"),
        (announcing(tasks=TASK), "not iterable"),
        (announcing(tasks=[Task("", interface="a:b")]), "name=''"),
        (announcing(tasks=[Task("task", interface=dict)]), "expected a string"),
        (announcing(formats=[Format("f", suffixes=".f")]), "expected a tuple"),
        (announcing(architectures=[Architecture("n", model="a:b", tasks=())]), "tasks=()"),
        (SimpleNamespace(register_tasks=lambda: [TASK]), "@sketchzoo.hookimpl"),
        (SimpleNamespace(register_tasks=hookimpl(lambda: sys.exit("no\nmore"))), "no more"),
    ],
)
def test_a_malformed_plugin_adds_nothing(source, problem):
    found, problems = filed(bad=source, good=announcing(commands=[Command("c", function="a:b")]))
    assert problem in problems["bad"]
    assert [found.added_by(each) for each in found.plugins] == [{}, {"commands": ["c"]}]


@pytest.mark.parametrize("reference", ["not_installed:Net", "json:Net", "not a reference"])
def test_a_reference_that_fails_names_its_plugin(reference):
    net = Architecture("net", model=reference, tasks=("recognition",))
    with plugged(architectures=[net]), pytest.raises(SketchzooError) as raised:
        resolve(reference)
    assert str(raised.value).startswith("plugin throwaway cannot load its architecture 'net' (")


def test_a_reference_that_no_plugin_gave_fails_as_it_is():
    with pytest.raises(ModuleNotFoundError):
        resolve("not_installed:Net")


def test_broken_plugins_are_named_and_stop_nothing(tmp_path):
    taken = next(iter(registry().models))
    models = "@hookimpl\ndef register_models():\n    yield ModelSpec({!r}, architecture={!r})\n"
    install(tmp_path, "a_raises", "print('noise')\nraise RuntimeError('first\\nsecond')")
    install(tmp_path, "a_squats", models.format(taken.name, taken.architecture))
    install(tmp_path, "a_dangles", models.format("orphan", "missing"))
    install(tmp_path, "z_sound", models.format("newcomer", taken.architecture))

    listed = python(tmp_path, "-m", "sketchzoo", "list")
    names = [line.split()[0] for line in listed.stdout.splitlines()[1:]]
    assert names == [*registry().models.entries, "newcomer"]
    assert "plugin a_raises was skipped: RuntimeError: first second\n" in listed.stderr
    owner = registry().models.owners[taken.name].name
    assert f"a_squats claims the model {taken.name!r}, which stays with {owner}" in listed.stderr
    assert "a_dangles loses the model 'orphan', which needs the architecture" in listed.stderr

    shown = python(tmp_path, "-m", "sketchzoo", "plugins").stdout
    assert "a_raises (a_raises 1.0)\n  problem: was skipped: RuntimeError" in shown
    assert "z_sound (z_sound 1.0)\n  models: newcomer\n" in shown


def test_plugins_as_json(cli):
    with plugged(tasks=[TASK], models=[MODEL]):
        result = cli("plugins", "--json")
    row = result.rows[-1]
    assert (result.code, row["name"], row["version"]) == (0, "throwaway", "1")
    assert row["adds"] == {"tasks": ["task"]}
    assert "needs the architecture 'net'" in row["problems"][0]


def test_importing_and_listing_stay_light(tmp_path):
    code = """
import sys, sketchzoo
from sketchzoo.cli import main
assert [main([command]) for command in ("list", "plugins", "--help")] == [0, 0, 0]
sys.exit(", ".join({"torch", "numba"} & sys.modules.keys()) or None)
"""
    assert "sketchzoo" in python(tmp_path, "-c", code).stdout
