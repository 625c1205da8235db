"""The example page, in Chromium, set up as its README says."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

import sketchzoo

pytestmark = pytest.mark.slow

SCORES = """async (rows) => {
  const session = await ort.InferenceSession.create("model/pen.onnx");
  const points = new ort.Tensor("float32", rows.flat(), [1, rows.length, 3]);
  return [...(await session.run({ points })).scores.data];
}"""


@pytest.fixture
def address(examples, tmp_path, cli):
    if not (shutil.which("chromium") and shutil.which("npm")):
        pytest.skip("needs chromium and npm")
    site = tmp_path / "site"
    shutil.copytree(examples / "browser", site, ignore=shutil.ignore_patterns("node_modules"))
    assert cli("export", "duet-tiny", "--out", site / "model").code == 0
    subprocess.run(["npm", "install", "--no-audit", "--silent"], cwd=site, check=True)
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_drawn_bicycle_is_recognised_from_points_and_from_pixels(address, examples, tmp_path):
    api = pytest.importorskip("playwright.sync_api")
    [strokes] = sketchzoo.read(examples / "bicycle.svg").normalize(300).simplify(1).to_lists()
    with api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        api.expect(page.locator("#status")).to_contain_text("345 things", timeout=60_000)
        box = page.locator("canvas").bounding_box()
        for stroke in strokes:
            for number, (x, y) in enumerate(stroke):
                page.mouse.move(box["x"] + 30 + x, box["y"] + 30 + y)
                if number == 0:
                    page.mouse.down()
            page.mouse.up()
        for graph in ("pen", "canvas"):
            api.expect(page.locator(f"#{graph} li span").first).to_have_text("bicycle")
        rows = [[*at, int(n == len(each))] for each in strokes for n, at in enumerate(each, 1)]
        model = sketchzoo.load("duet-tiny", precision="float32")
        odds = np.exp(model.answer(sketchzoo.StrokeSeq.from_lists([strokes]))[0])
        np.testing.assert_allclose(page.evaluate(SCORES, rows), odds / odds.sum(), atol=1e-3)
        page.screenshot(path=tmp_path / "page.png")
        page.get_by_role("button", name="Clear").click()
        api.expect(page.locator("li")).to_have_count(0)
