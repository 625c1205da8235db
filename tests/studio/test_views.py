"""Each task's view, the games and teaching, in Chromium."""

import pytest

import sketchzoo
from studio.stranger import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

CORNER = [[(0, 0), (0, 60), (40, 60)]]


def test_parts_regions_and_groups_of_one_drawing(tab, drawn):
    tab.open("segmentation")
    tab.draw(drawn("parts/duck"))
    tab.settle()
    expect(tab(".captions b")).to_have_text("duck")
    assert {"body", "legs"} <= {*tab(".legend li").all_inner_texts()}
    assert tab.colours(".stage .tinted") == tab.colours(".legend li")

    tab.open("parsing")
    expect(tab(".stage img")).to_be_visible()
    expect(tab(".legend")).to_contain_text("body")

    tab.open("grouping")
    tab.settle()
    usual = len(tab.colours(".stage .tinted"))
    tab.page.get_by_role("slider", name="Strictness").fill("0")
    tab.settle()
    assert len(tab.colours(".stage .tinted")) < usual


def test_a_thing_without_parts_is_named_so(tab, examples):
    tab.open("segmentation")
    tab.pick(examples / "cat.svg")
    expect(tab(".captions")).to_contain_text("It sees “cat”, and knows no parts")
    tab.choose("It shows", "face")
    expect(tab(".legend")).to_contain_text("eye")


def test_the_slider_keeps_its_share_of_the_ink_over_the_saliency(tab, drawn):
    tab.open("abstraction")
    tab.draw(drawn("house"))
    for share in (0.8, 0.3):
        tab.page.get_by_role("slider", name="Ink to keep").fill(str(share))
        tab.settle()
        assert (kept := tab.ink(".stage .own path")) / tab.ink() == pytest.approx(share, abs=0.1)
    assert len(tab.colours(".stage .glow path")) > 1
    tab.press("Put on the pad")
    assert tab.ink() == pytest.approx(kept, rel=0.01)


def test_a_drawing_is_finished_and_new_ones_are_drawn(tab):
    def seeded(route):
        route.continue_(post_data=route.request.post_data_json | {"seed": 0})

    tab.page.route("**/complete", seeded)
    tab.open("generation")
    tab.choose("Model", "sketch-rnn")
    tab.draw(CORNER)
    tab.settle()
    assert tab.paths(".stage .own path") == tab.paths() and tab.ink(".stage .fresh path") > 0
    tab.page.get_by_role("radio", name="Draw new").check()
    expect(tab(".sheet > button")).to_have_count(4)
    strokes = len(tab.paths(".sheet > :first-child path"))
    tab(".sheet > button").first.click()
    assert len(tab.paths()) == strokes


def test_clean_up_gives_a_picture_of_the_same_thing(tab, api, drawn):
    tab.open("translation")
    tab.draw(drawn("house"))
    tab.settle()
    file = tab(".stage img").get_attribute("src").partition(",")[2]
    assert api.post("models/duet-tiny/predict", json={"file": file}).json()["labels"][0] == "house"


@pytest.mark.parametrize(("view", "least"), [("vectorization", 0.9), ("gap-filling", 0.99)])
def test_lines_are_fitted_and_gaps_filled(tab, drawn, view, least):
    tab.open(view)
    tab.draw(drawn("house"))
    tab.settle()
    assert least < tab.ink(".stage .fresh path") / tab.ink() < 1.2


def test_a_search_shows_thumbnails_and_names_as_text(tab, drawn):
    tab.open("search")
    tab.draw(drawn("house"))
    tab.settle()
    expect(tab(".matches span").first).to_have_text(f"{MARKUP}.svg")
    expect(tab(".matches img")).to_have_count(3)
    expect(tab(".matches img").first).to_have_js_property("naturalWidth", 256)


def test_a_strangers_task_has_a_view_with_its_controls(tab):
    tab.open("mirroring")
    tab.draw(CORNER)
    tab.choose("Axis", "y")
    tab.settle()
    assert tab.paths(".stage .fresh path") == [tab.paths()[0].replace(",", ",-")]
    tab.page.get_by_role("slider", name="Copies").fill("3")
    expect(tab(".sheet > *")).to_have_count(3)


def test_the_rival_lays_as_much_ink_and_the_judge_calls_the_winner(tab, drawn):
    tab.open("recognition")
    tab.draw(CORNER)
    own, verdicts = tab.paths(), []
    tab.page.on("response", lambda it: it.url.endswith("/api/game") and verdicts.append(it))
    tab.open("pixelor")
    tab.choose("Rival", "sketch-rnn")
    tab.choose("Judge", "duet-tiny")
    expect(tab(".headline h2")).to_have_text("Draw: cat")
    (start, *head), *rest = drawn("cat")
    tab.draw([[start, head[0]]])
    assert tab.ink(".rival") == pytest.approx(tab.ink(), rel=0.01) and tab.ink() > 0
    tab.draw([head, *rest])
    expect(tab.page.get_by_role("button", name="Play again")).to_be_visible()
    headline, scores = {
        0: ("You win!", ["1", "0"]),
        1: ("The rival wins", ["0", "1"]),
        None: ("A tie", ["0", "0"]),
    }[verdicts[-1].json()["winner"]]
    expect(tab(".headline h2")).to_have_text(headline)
    expect(tab(".scores b")).to_have_text(scores)
    tab.open("recognition")
    assert tab.paths() == own


def test_a_person_judges_a_drawing_that_appears_in_twentieths(tab):
    tab.open("judge")
    tab.page.wait_for_selector(".choices button, .problem")
    with tab.page.expect_request("**/ai-sketcher/sample") as sample:
        tab.choose("Artist", "ai-sketcher")
    label = sample.value.post_data_json["label"]
    expect(tab(".headline h2")).to_have_text("5% of the ink")
    inks = [tab.ink()]
    tab.press("Show 5% more")
    inks.append(tab.ink())
    tab(".choices button").filter(has_not_text=label).first.click()
    inks.append(tab.ink())
    tab.press(label)
    expect(tab(".headline")).to_contain_text("You named it at 15%")
    assert [ink / tab.ink() for ink in inks] == pytest.approx([0.05, 0.1, 0.15], abs=0.002)


def test_a_model_is_taught_tried_and_saved_across_reloads(tab, api, folder, drawn):
    tab.open("teach")
    things = {MARKUP: drawn("house"), "hook": CORNER}
    for count, (label, strokes) in enumerate(things.items(), 1):
        tab.draw(strokes)
        tab.page.get_by_label("Class", exact=True).fill(label)
        tab.press("Add example")
        expect(tab(".class")).to_have_count(count)
    tab.page.reload()
    expect(tab(".class h3 span")).to_have_text([*things])
    tab.press("Remove example 1 of hook")
    expect(tab.page.get_by_role("button", name="Teach", exact=True)).to_be_disabled()
    tab.press("Put it back")

    tab.choose("Start from", "duet-tiny")
    tab.press("Teach")
    expect(tab("progress")).to_be_visible()
    tab.page.reload()
    tab.page.wait_for_function("() => document.querySelector('progress')?.value % 1", timeout=120e3)
    expect(tab("#panel")).to_contain_text("It has learnt", timeout=120e3)
    tab.draw(things[MARKUP])
    expect(tab(".ranking li:first-child b")).to_have_text(MARKUP)

    tab.press("Save model")
    expect(tab("pre")).to_contain_text("my-model")
    assert sketchzoo.load(folder / "home/models/my-model").labels == (*things,)
    assert api.post("teaching/save", json={"name": "my-model"}).status_code == 409
    tab.open("recognition")
    tab.choose("Model", "my-model")
    expect(tab(".ranking li:first-child b")).to_have_text(MARKUP)


def test_hair_is_drawn_over_a_head_and_turns(tab, examples):
    tab.open("modeling")
    expect(tab("#pad .backdrop")).to_be_attached()
    with tab.page.expect_request("**/build") as asked:
        tab.draw([[(75, 60), (80, 0), (128, -24), (176, 0), (181, 60), (128, 20)]])
    assert asked.value.post_data_json["page"] == 512
    tab.settle()
    drawn = tab(".stage img").get_attribute("src")
    assert drawn.startswith("data:image/gif")
    tab.pick(examples / "hair/long.svg")
    expect(tab(".stage img")).not_to_have_attribute("src", drawn)
    tab.open("recognition")
    expect(tab("#pad .backdrop")).to_have_count(0)


def test_another_photo_has_another_colour(tab, drawn):
    tab.open("translation")
    tab.choose("Model", "pix2pix")
    tab.draw(drawn("objects/boot"))
    tab.settle()
    first = tab(".stage img").get_attribute("src")
    tab.press("Another")
    expect(tab(".stage img")).not_to_have_attribute("src", first)
