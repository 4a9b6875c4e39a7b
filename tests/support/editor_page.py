"""A person at the page of `raspad variant edit`, which runs as it does for a user."""

import re
import tomllib
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browsing import Person
from tests.support.forked import forked


@contextmanager
def editing(browser, folder, size="desk", *options):
    with forked("variant", "edit", folder, "--no-browser", *options) as (process, output):
        output.readline()
        url, link = re.search(r"(http://127\.0\.0\.1:\d+)(/#\S+)", output.readline()).groups()
        person = Designer(browser, SimpleNamespace(url=url), link, size)
        person.folder, person.process = folder, process
        with person.context:
            person.page.locator("#modes button").first.wait_for()
            yield person
        assert person.faults == []


class Designer(Person):
    def read(self, name):
        return tomllib.loads((self.folder / name).read_text(encoding="utf-8"))

    @contextmanager
    def saving(self):
        """Waits until what is done within it has been saved and drawn."""
        with self.page.expect_response(lambda response: response.request.method != "GET" and response.ok):
            yield
        expect(self.page.locator("#saving")).to_have_text("Saved")

    def named(self):
        return self.page.locator("#tools .code").inner_text()

    def is_asked_about(self, location):
        expect(self.page.locator("#tools .code")).to_have_text(location)

    def go_to(self, location):
        self.page.get_by_label("Go to").last.select_option(location)
        self.page.locator("#picture").focus()
        self.is_asked_about(location)

    def on_screen(self, x, y):
        """Where that pixel of the picture is."""
        sheet = self.page.locator("#picture .sheet")
        box = sheet.bounding_box()
        scale = box["width"] / sheet.evaluate("image => image.decode().then(() => image.naturalWidth)")
        return box["x"] + x * scale, box["y"] + y * scale

    def point(self, location):
        return self.middle(f'[data-point="{location}"] .spot')

    def middle(self, selector="#picture"):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, spot):
        self.page.touchscreen.tap(*spot) if self.size == "phone" else self.page.mouse.click(*spot)

    def drag(self, start, end):
        if self.size == "phone":
            return self.swipe([start], [end])
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        return self.page.mouse.up()

    def swipe(self, starts, ends):
        """With one finger for each start."""
        screen = self.context.new_cdp_session(self.page)
        for kind, spots in [("Start", starts), ("Move", ends), ("End", [])]:
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            self.page.wait_for_timeout(150)  # a finger that leaves at speed is a fling, which the next tap only stops

    def lines(self):
        """The looks of each line of the province in hand, by border."""
        drawn = self.page.locator("#picture .line:not(.faint)")
        pairs = drawn.evaluate_all("all => all.map(each => [each.dataset.line, [...each.classList].slice(1)])")
        return {border: set(looks) for border, looks in pairs}
