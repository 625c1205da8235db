import pytest

import sketchzoo
from hub_server import BOB
from sketchzoo import load

REPO = "alice/cats"
FILES = {"README.md", "config.json", "model.safetensors"}


def test_one_push_is_one_commit_of_the_stored_files(hub, cli):
    model = sketchzoo.create("mgt-tiny", ["cat", "dog"], {"width": 96, "layers": 1})
    exact = model.save_pretrained("exact") / "model.safetensors"
    folder = model.save_pretrained("cats", int8=True)
    (folder / "checkpoint.safetensors").write_bytes(b"optimiser")
    (folder / ".env").write_bytes(b"secret")
    outcome = cli("push", "cats", REPO)
    assert outcome.out == f"{REPO}@{hub.repos[REPO].refs['main']}\n"
    assert len(hub.repos[REPO].commits) == 2
    files = hub.files(REPO)
    assert set(files) == FILES | {".gitattributes"}
    assert all(files[name] == (folder / name).read_bytes() for name in FILES)
    assert len(files["model.safetensors"]) < exact.stat().st_size
    assert cli("push", "cats", REPO).out == outcome.out
    assert len(hub.repos[REPO].commits) == 2


def test_a_model_is_copied_from_one_repository_to_another(hub, tiny, cli):
    tiny().push_to_hub(REPO)
    assert cli("push", REPO, "zoo/copy", "--private").code == 0
    assert hub.files("zoo/copy") == hub.files(REPO)
    assert hub.repos["zoo/copy"].private


def test_private_weights_never_reach_a_public_repository(hub, tiny, refusal):
    hub.commit(REPO, {})
    assert "is public" in refusal(tiny().push_to_hub, REPO, private=True)
    assert hub.files(REPO) == hub.blobs == {}


def test_a_private_repository_stays_private(hub, tiny, refusal):
    tiny().push_to_hub(REPO, private=True)
    tiny(seed=1).push_to_hub(REPO)
    assert "is private" in refusal(tiny().push_to_hub, REPO, private=False)
    assert hub.repos[REPO].private


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    ("token", "words"), [("hf_wrong", "hf auth login"), (False, "hf auth login"), (BOB, "rights")]
)
def test_pushing_needs_the_right_to_write(hub, tiny, refusal, exists, token, words):
    if exists:
        hub.commit(REPO, {})
    assert words in refusal(tiny().push_to_hub, REPO, token=token)
    assert hub.blobs == {}


@pytest.mark.parametrize("name", ["cats", "alice/cats@v1", "a/b/c", "alice/my cats"])
def test_a_bad_destination_is_refused_at_once(hub, tiny, refusal, name):
    assert "expected owner/repo" in refusal(tiny().push_to_hub, name)
    assert hub.requests == []


def test_a_damaged_folder_is_not_pushed(hub, tiny, cli):
    weights = tiny().save_pretrained("cats") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-9])
    outcome = cli("push", "cats", REPO)
    assert (outcome.code, hub.requests) == (2, [])
    assert "damaged" in outcome.err


def test_another_programs_model_is_not_replaced(hub, tiny, refusal):
    hub.commit(REPO, {"config.json": b'{"model_type": "bert"}'})
    assert "another program" in refusal(tiny().push_to_hub, REPO)
    assert len(hub.repos[REPO].commits) == 1


@pytest.mark.parametrize("step", ["PUT /lfs", f"POST /api/models/{REPO}/commit"])
@pytest.mark.parametrize("fault", ["cut", 500])
def test_an_interrupted_push_changes_nothing_and_can_be_repeated(hub, tiny, refusal, step, fault):
    tiny().push_to_hub(REPO)
    old, new = hub.files(REPO), tiny("a", "b", "c")
    hub.before = lambda request: request.startswith(step) and fault
    assert "try again" in refusal(new.push_to_hub, REPO)
    assert hub.files(REPO) == old
    hub.before = lambda request: None
    assert load(new.push_to_hub(REPO)).labels == ("a", "b", "c")


def test_a_generated_card_follows_the_model(hub, tiny):
    tiny().push_to_hub(REPO)
    model = tiny("a", "b", "c")
    model.push_to_hub(REPO)
    card = model.save_pretrained("new") / "README.md"
    assert hub.files(REPO)["README.md"] == card.read_bytes()


@pytest.mark.parametrize("local", [None, b"Other words."])
def test_a_card_edited_on_the_hub_is_kept(hub, tiny, cli, caplog, local):
    tiny().push_to_hub(REPO)
    edited = hub.files(REPO)["README.md"].replace(b"# mgt-tiny", b"# My cats")
    hub.commit(REPO, {"README.md": edited})
    card = tiny("a", "b", "c").save_pretrained("new") / "README.md"
    card.write_bytes(mine := local or card.read_bytes())
    assert cli("push", "new", REPO).code == 0
    assert (hub.files(REPO)["README.md"], card.read_bytes()) == (edited, mine)
    assert "kept the edited card" in caplog.text
    assert load(REPO).labels == ("a", "b", "c")


def test_a_card_edited_here_is_uploaded(hub, tiny, cli):
    tiny().push_to_hub(REPO)
    card = tiny().save_pretrained("cats") / "README.md"
    card.write_bytes(b"---\nlicense: [\n---\n")
    assert "README.md" in cli("push", "cats", REPO).err
    card.write_bytes(b"My cats.")
    assert cli("push", "cats", REPO).code == 0
    assert hub.files(REPO)["README.md"] == b"My cats."


def test_a_card_edited_during_the_push_is_kept(hub, tiny):
    tiny().push_to_hub(REPO)

    def edit(request):
        if request.startswith("PUT"):
            hub.commit(REPO, {"README.md": b"Just now."})

    hub.before = edit
    pushed = tiny("a", "b", "c").push_to_hub(REPO)
    assert hub.files(REPO)["README.md"] == b"Just now."
    assert load(pushed).labels == ("a", "b", "c")


def test_a_repository_that_never_rests_is_given_up(hub, tiny, refusal):
    hub.before = lambda request: "/commit/" in request and hub.commit(REPO, {})
    assert "kept changing" in refusal(tiny().push_to_hub, REPO)
