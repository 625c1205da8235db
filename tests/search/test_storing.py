import json
import signal
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from sketchzoo import Index, InputError
from sketchzoo.testing import shapes

KILLED_WHILE_SAVING = """
import os, signal, sys, numpy, sketchzoo
index = sketchzoo.Index.open(sys.argv[1])
index.remove(index.sources[0])
numpy.lib.format.write_array = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
index.save(sys.argv[1])
"""


@pytest.fixture
def saved(matcher, album, tmp_path):
    Index.build(album, matcher).save(tmp_path / "album.index")
    return tmp_path / "album.index"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as old:
        members = {each: old.read(each) for each in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for each, content in members.items():
            new.writestr(each, change(content) if each == name else content)


def test_the_index_holds_its_model(saved, matcher, album):
    queries = shapes(1).sketches
    found = Index.open(saved, precision="float32").search(queries)
    fresh = Index.build(album, matcher).search(queries)
    assert found.matches == fresh.matches
    np.testing.assert_array_equal(found.scores, fresh.scores)


@pytest.mark.slow
def test_a_kill_during_a_save_leaves_the_old_index(saved):
    before = saved.read_bytes()
    ended = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, saved])
    assert ended.returncode == -signal.SIGKILL
    assert saved.read_bytes() == before


def test_only_an_index_is_replaced(saved, album):
    photo = next(album.glob("*/*"))
    before = photo.read_bytes()
    for taken in (photo, album):
        with pytest.raises(InputError, match="is no index"):
            Index.open(saved).save(taken)
    assert photo.read_bytes() == before


def test_a_later_format_asks_for_an_upgrade(saved):
    rewrite(saved, "sketchzoo-index.json", lambda _: json.dumps({"format_version": 2}))
    with pytest.raises(InputError, match="upgrade sketchzoo"):
        Index.open(saved)


@pytest.mark.parametrize("member", ["sketchzoo-index.json", "items.npy", "vectors.npy", None])
def test_damage_is_reported(saved, member):
    if member:
        rewrite(saved, member, lambda content: content[:-9])
    else:
        saved.write_bytes(saved.read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        Index.open(saved)


def test_a_save_keeps_a_link_and_a_private_mode(saved, tmp_path):
    saved.chmod(0o600)
    (tmp_path / "link").symlink_to(saved)
    index = Index.open(saved)
    index.remove(index.sources[0])
    index.save(tmp_path / "link")
    assert len(Index.open(saved)) == len(index) and saved.stat().st_mode & 0o777 == 0o600
