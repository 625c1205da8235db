import pytest

import sketchzoo
from drawings import polygons

LINE = '{"word": "line", "drawing": [[[0, 9], [0, 9]]]}\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    model = sketchzoo.create("mgt-tiny", ["a", "b", "c"], {"width": 8, "layers": 1})
    return model.save_pretrained(tmp_path_factory.mktemp("model"))


def test_predict_says_cat(cli, examples):
    [row] = cli("predict", examples / "cat.svg", "--model", "mgt-large", "--json").rows
    assert row.keys() == {"source", "index", "labels", "scores"}
    assert (row["source"], row["index"], row["labels"][0]) == (str(examples / "cat.svg"), 0, "cat")
    assert row["scores"] == sorted(row["scores"], reverse=True)
    assert " cat " in cli("predict", examples / "cat.svg").out


@pytest.mark.parametrize(
    "second", ['{"drawing": []}', '{"drawing": [[[0, 1], [0', '{"drawing": [[[NaN], [0]]]}']
)
def test_a_bad_file_is_named_and_the_rest_are_done(cli, folder, tmp_path, second):
    (tmp_path / "bad.ndjson").write_text(LINE + second)
    (tmp_path / "good.ndjson").write_text(LINE * 2)
    outcome = cli("predict", tmp_path, "--model", folder, "--json")
    assert outcome.code == 2
    assert [row["index"] for row in outcome.rows if "good" in row["source"]] == [0, 1]
    [line] = outcome.err.splitlines()
    assert "bad.ndjson, record 2" in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "cat.svg", "--model", "mgt-larg"], "did you mean 'mgt-large'"),
        (["predict", "cat.svg", "--model", "mgt-tiny"], "sketchzoo train mgt-tiny"),
        (["predict", "cat.svg", "--top-k", "0"], "--top-k"),
        (["predcit"], "did you mean 'predict'"),
        (["list", "--task", "recogniton"], "did you mean 'recognition'"),
        (["eval", "mgt-base", "--data", "nowhere"], "nowhere"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, message):
    outcome = cli(*arguments)
    [line] = outcome.err.splitlines()
    assert (outcome.code, outcome.out) == (2, "")
    assert message in line


def test_a_source_is_spelt_as_it_was_given(cli, folder, examples, monkeypatch):
    monkeypatch.chdir(examples)
    assert cli("predict", "./cat.svg", "--model", folder, "--json").rows[0]["source"] == "./cat.svg"


def test_list_and_info_give_the_cards_figures(cli):
    rows = {row["name"]: row for row in cli("list", "--task", "recognition", "--json").rows}
    large = rows["mgt-large"]
    assert large.keys() == {"name", "tasks", "plugin", "pretrained", "parameters", "metrics"}
    assert (large["pretrained"], large["parameters"]) == (True, 39_984_729)
    assert not rows["mgt-tiny"]["pretrained"]
    assert f"{large['metrics'][0]['value']:.2%}" in cli("info", "mgt-large").out
    assert "sketchzoo train mgt-tiny" in cli("info", "mgt-tiny").out


def test_every_command_has_help(cli):
    for command in sketchzoo.registry.registry().commands:
        assert command.name in cli().out
        assert f"sketchzoo {command.name}" in cli(command.name, "--help").out


def test_train_then_eval(cli, tmp_path):
    for split, data in {"train": polygons(), "val": polygons(4, 1), "test": polygons(5, 2)}.items():
        for target, name in enumerate(data.classes):
            data[data.targets == target].sketches.save(tmp_path / "data" / split / f"{name}.ndjson")
    where = "--data", tmp_path / "data"
    trained = cli("train", "mgt-tiny", *where, "--out", tmp_path / "run", "--epochs", 25)
    assert trained.code == 0
    assert "val top-1" in trained.err
    top1 = cli("eval", tmp_path / "run", *where, "--record", "--json").rows[0]
    assert (top1["split"], top1["examples"]) == ("test", 15)
    assert top1["value"] > 0.9
    assert "model-index" in (tmp_path / "run" / "README.md").read_text("utf-8")
