import shutil

import pytest

import sketchzoo
from studio.stranger import ANNOUNCED, LABELS, MARKUP
from throwaway import plugged

pytest.importorskip("fastapi")
httpx2 = pytest.importorskip("httpx2")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, examples):
    """A stranger's model, and an index of three of the four drawings in `drawings`."""
    folder = tmp_path_factory.mktemp("studio")
    (drawings := folder / "drawings").mkdir()
    for name, copy in (("cat", "cat"), ("sun", "sun"), ("house", MARKUP)):
        shutil.copy(examples / f"{name}.svg", drawings / f"{copy}.svg")
    sketchzoo.Index.build(drawings, "duet-tiny").save(folder / "doodles.index")
    shutil.copy(examples / "fish.svg", drawings / "private.svg")
    with plugged(**ANNOUNCED):
        sketchzoo.create("untrained-mirror", LABELS).save_pretrained(folder / "mirror")
        yield folder


@pytest.fixture(scope="module")
def address(folder):
    from sketchzoo_studio.serving import Server

    with Server(0, [folder / "mirror"], [folder / "doodles.index"], folder / "home") as server:
        yield server.address


@pytest.fixture(scope="module")
def api(address):
    with httpx2.Client(base_url=f"{address}/api", timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def drawn(examples):
    """The strokes of an example, as lists of few points in a square of 255."""

    def strokes(name):
        [lists] = sketchzoo.read(examples / f"{name}.svg").normalize(255).simplify(2).to_lists()
        return lists

    return strokes


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def tab(browser, address):
    """The page, which may raise no error and ask nothing of another site."""
    from studio.tab import Tab

    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:
        page, errors, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: asked.append(request.url))
        yield Tab(page, address)
    assert errors == []
    assert [url for url in asked if not url.startswith((address, "data:", "blob:"))] == []
