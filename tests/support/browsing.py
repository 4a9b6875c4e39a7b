"""A person at a real browser. Set RASPAD_SCREENSHOTS to a folder to keep pictures of each step."""

import os
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support.files import ROOT

SIZES = {"phone": {"width": 390, "height": 844}, "desk": {"width": 1440, "height": 900}}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATIENCE = 20_000  # milliseconds
# The page takes two quick presses for a double tap. Each press moves the clock of clicks on, so no test need wait.
CLICK_CLOCK = """{
  window.skippedMs = 0;
  const postdate = (event) => Object.defineProperty(event, "timeStamp", {value: event.timeStamp + skippedMs});
  addEventListener("click", postdate, {capture: true});
}"""
SKIP_A_SECOND = "() => (window.skippedMs += 1000)"
AUDIT = """async (options) => {
  const found = await axe.run({resultTypes: ["violations"], ...options});
  return found.violations.map(fault => [fault.id, fault.nodes.slice(0, 3).map(node => node.html)]);
}"""
AS_IF_INSTALLED = """{
  const ask = matchMedia;
  window.matchMedia = (query) => ask(query === "(display-mode: standalone)" ? "all" : query);
}"""


def link(game, power):
    return f"{game.made['public']}#{game.tokens[power]}"


class Person:
    """Give `beside` another person to open a second tab in that one's browser."""

    def __init__(self, browser, site, link, size="phone", *, beside=None, **options):
        self.size, self.faults = size, []
        is_phone = size == "phone"
        options = {"reduced_motion": "reduce", "service_workers": "block", **options}
        self.context = (
            beside.context
            if beside
            else browser.new_context(viewport=SIZES[size], has_touch=is_phone, is_mobile=is_phone, **options)
        )
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_error)
        page.on(
            "request", lambda request: request.url.startswith((site.url, "blob:")) or self.faults.append(request.url)
        )
        page.add_init_script(CLICK_CLOCK)
        page.set_default_timeout(PATIENCE)
        page.goto(site.url + link)

    def _note_error(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:  # refusals are the page's to show
            self.faults.append(message.text)

    def button(self, name, exact=True):
        within = self.page.locator("dialog, body:not(:has(dialog))")  # a dialog may yet open
        return within.get_by_role("button", name=name, exact=exact).locator("visible=true")

    def press(self, name, exact=True):
        self.touch(self.button(name, exact))

    def confirm(self, name):
        """Wait for a question, and press its button. The button that asked it may have the same name."""
        self.touch(self.page.locator("dialog").get_by_role("button", name=name, exact=True))

    def touch(self, element):
        self.page.wait_for_function(SKIP_A_SECOND)
        element.tap() if self.size == "phone" else element.click()

    def double_tap(self, element):
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        screen = self.context.new_cdp_session(self.page)
        self.page.wait_for_function(SKIP_A_SECOND)
        start = time.time()  # the touches carry their own times, so a busy machine does not part them
        for after, kind, points in [(0, "Start", [spot]), (0.05, "End", []), (0.2, "Start", [spot]), (0.25, "End", [])]:
            touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": start + after}
            screen.send("Input.dispatchTouchEvent", touch)
            self.page.wait_for_timeout(60)

    def open(self, panel):
        self.touch(self.page.locator(f'[data-tab="{panel}"]'))

    def tap(self, place):
        """Touch the place on the map, dragging it into view first if need be."""
        page = self.page
        spot = page.locator(f'.map:visible :is([data-label="{place}"], [data-space="{place}"])')
        spot.first.wait_for(state="attached")
        unit = page.locator(f'.map:visible > svg > [data-unit$=" {place}"]')
        stage = page.locator("#stage").bounding_box()
        middle = (stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2)
        for _ in range(15):
            box = (unit if unit.count() else spot).first.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if abs(x - middle[0]) < stage["width"] / 2 - 4 and abs(y - middle[1]) < stage["height"] / 2 - 4:
                break
            page.mouse.move(*middle)
            page.mouse.down()
            page.mouse.move(*(m + max(-140, min(140, m - at)) for m, at in zip(middle, (x, y), strict=True)), steps=2)
            page.mouse.up()
        page.touchscreen.tap(x, y) if self.size == "phone" else page.mouse.click(x, y)

    def lit(self):
        lights = self.page.locator(".map:visible .lit:not(.chosen)")
        return set(lights.evaluate_all("all => all.map(each => each.dataset.lit)"))

    def sees(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()

    def does_not_see(self, words):
        expect(self.page.get_by_text(words).locator("visible=true")).to_have_count(0)

    def poll(self):
        """Have the page look at the server now, as it does when its line comes back."""
        # Unlike `evaluate`, this survives a page that reloads itself just then, as the lobby does at the start.
        self.page.wait_for_function("() => dispatchEvent(new Event('online'))")

    def slow_down(self, milliseconds):
        line = self.context.new_cdp_session(self.page)
        line.send("Network.enable")
        speeds = {"downloadThroughput": 200_000, "uploadThroughput": 90_000}  # bytes a second
        line.send("Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds})

    def shoot(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= SIZES[self.size]["width"]
        if folder := os.environ.get("RASPAD_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{self.size} {name}.png", full_page=True)

    def audit(self):
        """Runs axe-core's checks: those of colour in the dark theme, and all of them in the light."""
        assert AXE.exists(), "axe-core is not installed; ./run-tests --all installs it"
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        for theme, options in [("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})]:
            self.page.emulate_media(color_scheme=theme)
            faults = self.page.evaluate(AUDIT, options)
            assert not faults, faults
