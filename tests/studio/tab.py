"""The studio in a browser, used as a person uses it."""

from playwright.sync_api import expect

MARGIN, SPAN = 50, 355
"""Where a square of 255 lies on the pad."""


class Tab:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, view):
        self.page.goto(f"{self.address}/#{view}")
        expect(self(f"nav [href='#{view}']")).to_have_attribute("aria-current", "page")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name, value):
        self.page.get_by_role("combobox", name=name).select_option(value)

    def on_screen(self, strokes):
        box = self("#pad").bounding_box()
        scale = box["width"] / SPAN
        return [
            [(box["x"] + (MARGIN + x) * scale, box["y"] + (MARGIN + y) * scale) for x, y in stroke]
            for stroke in strokes
        ]

    def draw(self, strokes, lift=True):
        mouse = self.page.mouse
        for number, (first, *rest) in enumerate(self.on_screen(strokes), 1):
            mouse.move(*first)
            mouse.down()
            for point in rest:
                mouse.move(*point)
            if lift or number < len(strokes):
                mouse.up()

    def pick(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open")
        with self.page.expect_response("**/api/read"):
            chooser.value.set_files(file)

    def settle(self):
        expect(self("[aria-busy=true]")).to_have_count(0)

    def paths(self, selector="#pad path"):
        """The path data of each stroke."""
        data = self(selector).evaluate_all("all => all.map(path => path.getAttribute('d'))")
        return "".join(filter(None, data)).split("M")[1:]

    def ink(self, selector="#pad path"):
        lengths = self(selector).evaluate_all("all => all.map(path => path.getTotalLength())")
        return sum(lengths)

    def colours(self, selector):
        styles = "all => all.map(each => each.style.getPropertyValue('--tint'))"
        return {*self(selector).evaluate_all(styles)}
