"""A document that names a URL or another file is read without it."""

import json
import select
import socket

import pytest

from sketchzoo import InputError, read

LINE = '<path stroke="black" d="M0 0L10 5"/>'
TRACE = "<trace>0 0, 10 5</trace>"
PEN = {"type": "freedraw", "x": 0, "y": 0, "points": [[0, 0], [10, 5]]}
DRAW = {"segments": [{"points": [{"x": 0, "y": 0}, {"x": 10, "y": 5}]}]}
DOCUMENTS = {
    "a.svg": '<?xml-stylesheet href="TARGET"?><!DOCTYPE svg SYSTEM "TARGET"><svg>'
    '<style>@import url("TARGET");</style><image href="TARGET"/><use href="TARGET#a"/>'
    f'<xi:include href="TARGET"/>{LINE}</svg>',
    "a.inkml": '<!DOCTYPE ink SYSTEM "TARGET"><ink><traceView traceDataRef="TARGET#a"/>'
    f"{TRACE}</ink>",
    "a.excalidraw": json.dumps(
        {"elements": [PEN, {"type": "image", "fileId": "a"}], "files": {"a": {"dataURL": "TARGET"}}}
    ),
    "a.tldr": json.dumps(
        {
            "records": [
                {"typeName": "asset", "id": "asset:a", "type": "image", "props": {"src": "TARGET"}},
                {"typeName": "shape", "id": "shape:a", "type": "draw", "props": DRAW},
            ]
        }
    ),
}


@pytest.fixture(params=["url", "file"])
def target(request, tmp_path):
    """The address of a drawing. The test fails if anything connects to it."""
    (other := tmp_path / "other.svg").write_text('<path id="a" stroke="red" d="M7 7L9 1"/>')
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/other.svg"
        yield url if request.param == "url" else other.as_uri()
        assert not select.select([server], [], [], 0)[0]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_reference_is_not_followed(tmp_path, target, name):
    (tmp_path / name).write_text(DOCUMENTS[name].replace("TARGET", target))
    assert read(tmp_path / name).to_lists() == [[[[0, 0], [10, 5]]]]


@pytest.mark.parametrize(("root", "body"), [("svg", LINE), ("ink", TRACE)])
@pytest.mark.parametrize("entity", ['<!ENTITY a SYSTEM "{}">', '<!ENTITY % a SYSTEM "{}">%a;'])
def test_an_external_entity_is_refused(tmp_path, target, root, body, entity):
    text = f"<!DOCTYPE {root} [{entity.format(target)}]><{root}>&a;{body}</{root}>"
    (file := tmp_path / f"a.{root}").write_text(text)
    with pytest.raises(InputError, match="names another file"):
        read(file)


def test_a_url_is_not_a_path(target):
    with pytest.raises(InputError, match="not fetched"):
        read(target)
