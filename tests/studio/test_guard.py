"""What the studio refuses."""

import base64
import http.client
import io
from urllib.parse import quote

import pytest
from PIL import Image

from sketchzoo_studio.guard import MAX_BODY

LINE = {"strokes": [[[0, 0], [9, 9]]]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "example.com"}, 403),
        ({"host": "localhost.example.com"}, 403),
        ({"host": "example.com", "origin": "http://example.com"}, 403),
        ({"origin": "http://example.com"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(api, headers, status):
    assert api.get("studio", headers=headers).status_code == status
    assert api.post("read", json=LINE, headers=headers).status_code == status


def test_a_link_from_elsewhere_leads_to_the_page_which_loads_nothing_foreign(api, address):
    page = api.get(address, headers={"sec-fetch-site": "cross-site"})
    assert page.status_code == 200
    assert page.headers["content-security-policy"].startswith("default-src 'self';")


def test_a_body_that_is_said_to_be_too_large_is_refused_unread(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    connection.request("POST", "/api/read", headers={"content-length": MAX_BODY + 1})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_of_unstated_length_is_counted(api):
    pieces = (b" " * (MAX_BODY // 16) for _ in range(17))
    reply = api.post("read", content=pieces, headers={"content-type": "application/json"})
    assert reply.status_code == 413 and "16 MB" in reply.json()["error"]


def test_a_small_file_of_a_huge_picture_is_refused(api):
    Image.new("1", (6000, 6000)).save(file := io.BytesIO(), "png")
    reply = api.post("read", json={"file": base64.b64encode(file.getvalue()).decode()})
    assert reply.status_code == 400 and "pixels" in reply.json()["error"]


def test_a_request_cannot_name_a_model_to_load(api, folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    (folder.parent / "unoffered").symlink_to(folder / "mirror")
    for name in ("unoffered", "untrained-mirror", "zoo:duet-tiny", str(folder / "mirror")):
        assert api.get(f"models/{quote(name, safe='')}").status_code == 404
        assert api.post("teaching", json={"model": name}).status_code == 404
        game = {"label": "cat", "first": LINE, "second": LINE, "judge": name}
        assert api.post("game", json=game).status_code == 404


@pytest.mark.parametrize("call", ["save_pretrained", "push_to_hub", "train", "__init__"])
def test_only_the_calls_of_its_tasks_reach_a_model(api, call):
    assert api.post(f"models/mirror/{call}", json=LINE).status_code == 404


def test_a_files_name_is_never_opened(api, folder):
    reply = api.post("read", json={"file": "", "filename": str(folder / "drawings/private.svg")})
    assert reply.status_code == 400 and "empty" in reply.json()["error"]


def test_only_indexed_files_are_served(api, address, folder):
    def status(place):
        return api.get(f"indexes/doodles/thumbnails/{place}").status_code

    assert [status(f"{source}/0") for source in range(4)] == [200, 200, 200, 404]
    assert [*map(status, ["0/1", "-1/0", "private.svg/0"])] == [404, 400, 400]
    for path in ("%2e%2e/app.py", quote(str(folder / "drawings/private.svg"), safe="")):
        assert api.get(f"{address}/{path}").status_code == 404
