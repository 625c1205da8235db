"""The paper, its tools and the live guesses, in Chromium."""

import pytest

import sketchzoo
from studio.stranger import LABELS, MARKUP

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

BEST = ".ranking li:first-child b"
LINES = [[(0, 0), (100, 40), (255, 0)], [(0, 200), (255, 255)]]


def test_several_models_guess_before_the_pen_lifts(tab, drawn):
    tab.open("recognition")
    tab.draw(drawn("house"), lift=False)
    expect(tab(BEST)).to_have_text("house")
    tab.page.mouse.up()
    tab.press("Compare with another model")
    tab(".guessers select").last.select_option("duet-tiny")
    expect(tab(BEST)).to_have_text(["house", "house"])
    for model in ("duet-base", "duet-tiny"):
        expect(tab.page.get_by_role("img", name=f"What {model} sees")).to_be_visible()


def test_mouse_pen_and_touch_draw_the_same_on_a_phone(tab):
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.open("recognition")
    send = tab.page.context.new_cdp_session(tab.page).send
    [points] = [[{"x": x, "y": y} for x, y in stroke] for stroke in tab.on_screen(LINES[:1])]
    tab.draw(LINES[:1])
    pen = {"pointerType": "pen", "button": "left", "buttons": 1, "clickCount": 1}
    kinds = ["mousePressed", "mouseMoved", "mouseMoved", "mouseReleased"]
    for kind, point in zip(kinds, [*points, points[-1]], strict=True):
        send("Input.dispatchMouseEvent", {"type": kind, **pen, **point})
    for kind, point in zip(["touchStart", "touchMove", "touchMove"], points, strict=True):
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    by_mouse, by_pen, by_touch = tab.paths()
    assert by_mouse == by_pen == by_touch and by_mouse.count(",") == 3

    for link in tab("nav a").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_undo_clear_and_reload(tab):
    tab.open("recognition")
    tab.draw(LINES)
    both = tab.paths()
    tab.press("Clear")
    expect(tab(BEST)).to_have_count(0)
    assert tab.paths() == []
    tab.press("Undo")
    assert tab.paths() == both
    tab.page.keyboard.press("Control+z")
    tab.page.reload()
    expect(tab(BEST)).to_have_count(1)
    assert tab.paths() == both[:1]


def test_a_drawing_is_opened_saved_and_dropped(tab, examples, tmp_path):
    tab.open("recognition")
    tab.pick(examples / "fish.svg")
    expect(tab(BEST)).to_have_text("fish")
    for suffix in ("svg", "png", "ndjson"):
        tab.press("Save")
        with tab.page.expect_download() as download:
            tab(f"#formats [value={suffix}]").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    files = [tmp_path / f"sketch.{suffix}" for suffix in ("svg", "png", "ndjson")]
    assert [row[0] for row in sketchzoo.load("duet-tiny").predict(files).labels] == ["fish"] * 3

    tab.press("Clear")
    send = tab.page.context.new_cdp_session(tab.page).send
    data = {"items": [], "files": [str(files[1])], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        send("Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 300, "data": data})
    expect(tab("#pad image")).to_be_visible()
    expect(tab(BEST)).to_have_text("fish")
    tab.press("Example")
    expect(tab("#pad path")).to_be_visible()


def test_a_late_answer_never_replaces_a_newer_one(tab, examples):
    tab.open("recognition")
    held = []
    tab.page.route("**/predict", lambda route: route.continue_() if held else held.append(route))
    with tab.page.expect_request("**/predict"):
        tab.pick(examples / "cat.svg")
    tab.pick(examples / "fish.svg")
    expect(tab(BEST)).to_have_text("fish")
    with tab.page.expect_response("**/predict") as late:
        held[0].continue_()
    assert late.value.json()["labels"][0] == "cat"
    tab.page.wait_for_timeout(300)
    assert tab(BEST).inner_text() == "fish"


def test_a_slow_model_is_asked_once_at_a_time_and_last_about_all_the_ink(tab):
    tab.open("recognition")
    held = []
    tab.page.route("**/predict", lambda route: held.append(route))
    tab.draw(LINES)
    [first] = held
    with tab.page.expect_request("**/predict") as second:
        first.continue_()
    assert [*map(len, second.value.post_data_json["strokes"])] == [3, 2]
    tab.page.unroute_all(behavior="ignoreErrors")


def test_labels_and_the_names_of_bad_files_are_text(tab):
    tab.open("recognition")
    tab.choose("Model", "mirror")
    tab.draw(LINES)
    expect(tab(".ranking li > b")).to_have_count(2)
    assert sorted(tab(".ranking li > b").all_inner_texts()) == sorted(LABELS)
    tab.pick({"name": MARKUP, "mimeType": "text/plain", "buffer": b"\0\0\0"})
    expect(tab("#toast")).to_contain_text(MARKUP)
    assert tab("img[src=x]").count() == 0 and len(tab.paths()) == 2
