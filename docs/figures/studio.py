"""Make docs/images/studio.png and studio-views.png. It needs playwright and chromium."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

import sketchzoo
from sketchzoo.testing import shapes
from sketchzoo_studio.serving import Server

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
DESKTOP, PHONE = {"width": 1400, "height": 880}, {"width": 350, "height": 880}
RULE, GAP, WIDTH = "#d8d2c4", 24, 1600


def show(page, view, example=None):
    page.locator(f"nav [href='#{view}']").click()
    expect(page.locator(f"nav [href='#{view}']")).to_have_attribute("aria-current", "page")
    if example:
        with page.expect_file_chooser() as chooser:
            page.click("#open")
        with page.expect_response("**/api/read"):
            chooser.value.set_files(EXAMPLES / f"{example}.svg")


def shot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 2, RULE)


def race(page):
    """Skip to a subject of which there is an example, and draw that until the game ends."""
    show(page, "pixelor")
    while True:
        expect(headline := page.locator(".headline h2")).to_contain_text("Draw: ")
        if (file := EXAMPLES / f"{headline.inner_text().removeprefix('Draw: ')}.svg").exists():
            break
        page.get_by_role("button", name="Skip").click()
    box = page.locator("#pad").bounding_box()
    [strokes] = sketchzoo.read(file).normalize(0.7 * box["width"]).simplify(0.7).to_lists()
    for stroke in strokes:
        for number, (x, y) in enumerate(stroke):
            page.mouse.move(box["x"] + 0.15 * box["width"] + x, box["y"] + 0.15 * box["width"] + y)
            if number == 0:
                page.mouse.down()
        page.mouse.up()
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


def save(rows, name):
    size = sum(each.width + GAP for each in rows[0]), len(rows) * (rows[0][0].height + GAP)
    sheet = Image.new("RGB", (size[0] - GAP, size[1] - GAP), "white")
    for number, row in enumerate(rows):
        left = 0
        for each in row:
            sheet.paste(each, (left, number * (each.height + GAP)))
            left += each.width + GAP
    ImageOps.contain(sheet, (WIDTH, WIDTH), Image.LANCZOS).save(ROOT / "docs/images" / name)


with TemporaryDirectory() as folder, sync_playwright() as playwright:
    for seed, file in enumerate(sorted(EXAMPLES.glob("*.svg"))):
        copies = sketchzoo.read(file)[[0] * 4].augment("global-mls", seed, amount=0.1)
        copies.augment("mirror", seed).save(Path(folder, "doodles", f"{file.stem}.ndjson"))
    index = Path(folder, "doodles.index")
    sketchzoo.Index.build(Path(folder, "doodles"), "duet-tiny").save(index)

    expect.set_options(timeout=60_000)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
    with Server(indexes=[index], home=Path(folder, "home")) as server:
        for sketch in shapes(5).sketches:
            example = {"strokes": sketch.to_lists()[0], "label": sketch.label[0]}
            page.request.post(f"{server.address}/api/examples", data=example)
        page.goto(server.address)
        show(page, "recognition", "cat")
        for _ in range(3):
            page.get_by_role("button", name="Compare with another model").click()
        guess = shot(page)
        show(page, "abstraction")
        abstract = shot(page)
        show(page, "search", "fish")
        search = shot(page)
        race(page)
        game = shot(page)
        show(page, "teach", "umbrella")
        page.get_by_label("Class", exact=True).fill("umbrella")
        teach = shot(page)
        page.set_viewport_size(PHONE)
        show(page, "segmentation", "parts/duck")
        save([[guess, shot(page)]], "studio.png")
        save([[abstract, search], [game, teach]], "studio-views.png")
