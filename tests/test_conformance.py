"""Every registered model goes through the checks. Nothing here may name one."""

import pytest

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing import parametrize_with_checks

QUICK = [model.name for model in sketchzoo.list_models("recognition", pretrained=True)]


@parametrize_with_checks(QUICK)
def test_recognisers_with_weights(check):
    check()


@pytest.mark.slow
@parametrize_with_checks(model.name for model in sketchzoo.list_models() if model.name not in QUICK)
def test_all_other_models(check):
    check()


def test_no_plugin_has_a_problem():
    assert {plugin.name: plugin.problems for plugin in registry().plugins if plugin.problems} == {}


def test_every_architecture_has_a_model_and_every_task_has_checks():
    assert {spec.architecture for spec in registry().models} == {*registry().architectures.entries}
    assert [task.name for task in registry().tasks if task.checks is None] == []
