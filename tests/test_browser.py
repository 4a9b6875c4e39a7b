"""Plays in a real browser. Set RASPAD_SCREENSHOTS to a folder to keep pictures of each step."""

import os
import shutil
from pathlib import Path

import pytest
from hosting import served
from playwright.sync_api import expect, sync_playwright

SIZES = {"phone": {"width": 390, "height": 844}, "desk": {"width": 1440, "height": 900}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        expect.set_options(timeout=15_000)
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def site(tmp_path):
    with served(tmp_path) as running:
        yield running


class Player:
    def __init__(self, browser, site, link, size="desk"):
        self.size, self.faults = size, []
        self.page = page = browser.new_page(viewport=SIZES[size], has_touch=size == "phone", is_mobile=size == "phone")
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith((site.url, "blob:")) or self.faults.append(request.url)
        )
        page.on("dialog", lambda dialog: dialog.accept(dialog.default_value))
        page.set_default_timeout(15_000)
        page.goto(site.url + link)

    def press(self, name):
        found = self.page.get_by_role("button", name=name, exact=True).locator("visible=true")
        found.tap() if self.size == "phone" else found.click()

    def tap(self, place):
        """Touch the place on the map, dragging it into view first if need be."""
        page, stage = self.page, self.page.locator("#stage").bounding_box()
        spot = page.locator(f'.map:visible :is([data-label="{place}"], [data-space="{place}"])')
        unit = page.locator(f'.map:visible > svg > [data-unit$=" {place}"]')
        middle = (stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2)
        for _ in range(9):
            box = (unit if unit.count() else spot).first.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if page.evaluate("([x, y]) => document.elementFromPoint(x, y)?.closest('.map')", [x, y]):
                break
            page.mouse.move(*middle)
            page.mouse.down()
            page.mouse.move(*(m + max(-150, min(150, m - at)) for m, at in zip(middle, (x, y), strict=True)), steps=2)
            page.mouse.up()
        page.touchscreen.tap(x, y) if self.size == "phone" else page.mouse.click(x, y)

    def order(self, expected, unit, *steps):
        self.tap(unit)
        expect(self.page.locator(".builder:visible")).to_be_visible()
        for step in steps:
            self.tap(step) if len(step) == 3 else self.press(step)
        expect(self.page.locator(".slots:visible").get_by_text(expected)).to_be_visible()

    def lit(self):
        return set(
            self.page.locator(".map:visible .lit:not(.chosen)").evaluate_all("all => all.map(e => e.dataset.lit)")
        )

    def sees(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()

    def end_phase(self, following):
        self.sees("Saved")
        self.press("Mark ready")
        expect(self.page.get_by_role("button", name="Continue")).to_be_visible()
        self.shoot(f"before {following}")
        self.press("Continue")
        expect(self.page.locator("#title")).to_have_text(following)
        self.sees("Or type")

    def shoot(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= SIZES[self.size]["width"]
        if folder := os.environ.get("RASPAD_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{self.size} {name}.png", full_page=True)

    def leave(self):
        self.page.close()
        assert self.faults == []


def link(game, power):
    return f"{game.made['public']}#{game.tokens[power]}"


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_year_by_tapping(browser, site, size):
    game = site.create()

    def others(phase, **texts):
        for power in game.call("GM", "GET")["seats"].keys() - {"EG"}:
            game.order(power, texts.get(power, "All hold"), ready=True, phase=phase)

    egypt = Player(browser, site, link(game, "EG"), size)
    egypt.sees("Or type")
    egypt.sees("left")
    egypt.tap("Alx")
    assert egypt.lit() == {"Lev", "Sue", "WDe"}
    egypt.shoot("choosing")
    egypt.press("Cancel")
    egypt.order("A Cai - Asw - Mum - Guj", "Cai", "Go by convoy", "Gujarat", "A Cai - Asw - Mum - Guj")
    egypt.sees("to win its vote")
    egypt.order("F Alx - Sue", "Alx", "Sue")
    egypt.order("A Cai - Asw - Khm", "Cai", "Go by convoy", "Khm")
    egypt.sees("W Asw C A Cai - Khm")
    egypt.order("2: A Ben S A Cai - Khm", "Ben", "More points", "Support", "Cai", "Khm")
    egypt.sees("Votes: 1 of 3 DP left")
    expect(egypt.page.locator("#board .overlay [data-order]")).to_have_count(4)
    egypt.shoot("ordered")
    others("S1992M", ET="A AdA - Eri\nA DiD S AdA - Eri")
    egypt.end_phase("Autumn 1992")

    egypt.order("A Khm H", "Khm", "Hold")
    egypt.order("W Asw S F Sue - Red", "Asw", "Support", "Sue", "Red")
    egypt.sees("matches none of your orders")
    egypt.order("F Sue - Jor", "Sue", "Jor")
    egypt.order("1: W Tel S F Sue - Jor", "Tel", "Support", "Sue", "Jor")
    others("F1992M", ET="A Eri - Khm\n1: A Jub S Eri - Khm")
    egypt.end_phase("Autumn 1992 retreats")

    egypt.shoot("retreat")
    egypt.order("A Khm R WDe", "Khm", "WDe")
    egypt.end_phase("Winter 1992")
    egypt.press("Favor Map")
    egypt.order("E N2o - N3f", "N2o", "N3f")
    egypt.order("E B1q S B1p - B2o", "B1q", "Support", "B1p", "B2o")
    egypt.shoot("winter")
    others("W1992A")
    egypt.end_phase("Spring 1993")
    position = game.call(None, "GET", "/phases/now")["position"]
    assert position["units"]["EG"] == ["A WDe", "F Jor", "W Asw"] and "N3f" in position["embassies"]["EG"]
    egypt.leave()


def test_building_and_coasts_in_classic(browser, site):
    game = site.create(variant="classic", rules={"players": 2, "toss": 0})
    game.gm("edit", edit="move Bre Mid remove Mos")
    game.order("Austria", "All hold")
    entente = Player(browser, site, link(game, "England"))
    entente.page.get_by_label("Power").select_option("France")
    entente.sees("F Mid")
    entente.order("F Mid - Spa/sc", "Mid", "Spa", "F Mid - Spa/sc")
    entente.sees("Saved")
    for phase in ("S1914M", "F1914M"):
        game.gm("judge", phase=phase)
    entente.press("Continue")
    entente.sees("1 build")
    assert entente.lit() == {"Bre"}
    entente.order("Build F Bre", "Bre", "Build fleet")
    entente.shoot("classic")
    entente.leave()


def test_two_clicks_to_play_the_bots_and_then_only_the_keyboard(browser, site):
    player = Player(browser, site, f"/#{site.admin}")
    player.press("Play Dissolution against nine bots")
    player.shoot("front")
    player.press("Poland")
    player.sees("Or type")
    page = player.page

    def keyboard(name):
        for _ in range(60):
            if page.evaluate(
                "document.activeElement.matches('button') ? document.activeElement.textContent : ''"
            ).startswith(name):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    for name in ("A Gda", "Support", "Warsaw", "Poznan"):
        keyboard(name)
    player.sees("A Gda S A War - Poz")
    page.get_by_label("Orders as text").press("Control+End")
    page.keyboard.type("\nwarsaw to pozan\nA War - Xyzzy")
    player.sees("read 'pozan' as Poznan")
    player.sees("'Xyzzy' is not a place")
    keyboard("Mark ready")
    player.sees("Orders of Spring 1992")
    keyboard("Continue")
    player.sees("Or type")
    expect(page.locator("#panels")).to_be_focused()
    page.goto(f"{site.url}/#{site.admin}")
    page.get_by_role("link", name="Resume playing").click()
    player.sees("Or type")
    player.leave()


def test_no_order_is_lost_between_pages_or_offline(browser, site):
    game = site.create()
    desk, phone = (Player(browser, site, link(game, "EG"), size) for size in ("desk", "phone"))

    def stored():
        return sorted(game.call("EG", "GET", "/orders/EG")["text"].splitlines())

    for each in (desk, phone):
        each.sees("Or type")
    desk.order("F Alx - Sue", "Alx", "Sue")
    phone.sees("Fleet in Alexandria moves to Suez")
    phone.order("W Asw H", "Asw", "Hold")
    desk.sees("Wing in Aswan holds")

    desk.page.context.set_offline(True)
    desk.tap("Cai")
    desk.tap("WDe")
    desk.sees("Not saved: the server cannot be reached")
    desk.page.context.set_offline(False)
    desk.sees("Army in Cairo moves to Western Desert")
    assert stored() == ["A Cai - WDe", "F Alx - Sue", "W Asw H"]

    desk.page.get_by_label("Orders as text").fill("A Cai - Xyzzy")
    desk.sees("your earlier ones stand")
    desk.order("F Alx - Lev", "Alx", "Lev")
    assert stored() == ["A Cai - WDe", "F Alx - Lev", "W Asw H"]

    game.gm("seats/EG", bot=False)
    phone.sees("Ask your GM for a new link")
    for each in (desk, phone):
        each.faults = [fault for fault in each.faults if "Failed to load resource" not in str(fault)]
        each.leave()


def test_a_second_thought_replaces_a_disband(browser, site):
    game = site.create()
    game.gm("edit", edit="add PO A Poz")
    for phase in ("S1992M", "F1992M"):
        game.gm("judge", phase=phase)
    poland = Player(browser, site, link(game, "PO"))
    poland.sees("Or type")
    for place in ("Poz", "War"):
        poland.order(f"Disband A {place}", place, "Disband")
    assert game.call("PO", "GET", "/orders/PO")["text"] == "Disband A War"
    poland.leave()


def test_illegal_builds_are_shown_and_displace_no_legal_one(browser, site):
    game = site.create(variant="classic")
    game.gm("edit", edit="remove Par remove Bre")
    for phase in ("S1901M", "F1901M"):
        game.gm("judge", phase=phase)
    france = Player(browser, site, link(game, "France"), "phone")
    france.page.get_by_label("Orders as text").fill("Build A Par\nBuild A Spa")
    france.sees("Saved, with 1 error and 1 warning below")
    expect(france.page.locator(".slots .bad")).to_contain_text("Build A Spa")
    france.order("Build F Bre", "Bre", "Build fleet")
    france.shoot("illegal build")
    france.press("Remove Build A Spa")
    expect(france.page.get_by_role("status").locator("visible=true").first).to_have_text("Saved")
    assert game.call("France", "GET", "/orders/France")["text"] == "Build A Par\nBuild F Bre"
    france.leave()


def test_after_an_edit_the_page_shows_what_the_stored_orders_mean(browser, site):
    game = site.create(variant="classic")
    game.order("England", "F Lon - Nor\nA Lvp - Yor")
    england = Player(browser, site, link(game, "England"))
    england.sees("F Lon - Nth")
    game.gm("edit", edit="add border Lon Nwg remove border Lvp Yor")
    england.sees("Saved, with 1 error")
    england.sees("Illegal (the unit will hold)")
    england.sees("F Lon - Nth")
    england.order("F Edi - Cly", "Edi", "Cly")
    game.gm("judge", phase="S1901M")
    assert game.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"
    england.leave()


def test_a_seat_with_several_powers(browser, site):
    game = site.create(variant="classic", rules={"players": 3})
    player = Player(browser, site, link(game, "Austria"))
    player.press("Mark ready")
    player.sees("Also yours, and not ready: England, Germany")
    player.sees("Whatever has no order stays as it is")
    player.order("A Vie - Gal", "Vie", "Gal")
    player.sees("No order for A Bud, F Tri")
    player.order("A Mun - Ruh", "Mun", "Ruh")
    expect(player.page.get_by_text("Also yours")).to_have_text("Also yours, and not ready: England")
    player.shoot("three powers")
    player.leave()


def test_open_panels_follow_the_game(browser, site):
    game = site.create()
    poland = Player(browser, site, link(game, "PO"))
    poland.press("Sandbox")
    poland.sees("Sandbox: Spring 1992")
    poland.press("Powers")
    game.gm("judge", phase="S1992M")
    expect(poland.page.locator("#title")).to_have_text("Autumn 1992")
    poland.press("Sandbox")
    poland.sees("Sandbox: Autumn 1992")
    poland.page.get_by_role("button", name="Press").click()
    poland.sees("Send to everyone")
    game.call("GM", "PUT", "/gm/settings", {"press": False})
    poland.sees("Press is off")
    poland.leave()


def test_the_gm_press_and_the_sandbox(browser, site):
    admin = Player(browser, site, f"/#{site.admin}")
    admin.page.get_by_label("Name", exact=True).fill("<b>League</b>")
    admin.press("Start the game")
    expect(admin.page.locator("#made input")).to_have_count(12)
    links = [
        url.removeprefix(site.url)
        for url in admin.page.locator("#made input").evaluate_all("all => all.map(e => e.value)")
    ]
    admin.shoot("links")
    gm, poland, ukraine = (Player(browser, site, links[index]) for index in (0, 6, 9))

    poland.page.get_by_role("button", name="Press").click()
    poland.page.locator("#press label", has_text="Ukraine").click()
    poland.page.get_by_label("Message").fill("<img src=x> Lviv is yours")
    poland.press("Send to Ukraine")
    expect(ukraine.page.locator("#unread")).to_have_text("1")
    ukraine.page.get_by_role("button", name="Press").click()
    ukraine.sees("<img src=x> Lviv is yours")
    ukraine.press("Reply")
    ukraine.sees("Send to Poland")
    ukraine.shoot("press")

    poland.press("Sandbox")
    poland.sees("Only you see this")
    poland.order("A War - Lvi", "War", "Lvi")
    poland.order("A Kyv - Lvi", "Kyv", "Lvi")
    poland.press("Judge")
    poland.sees("Bounced 1v1 in a standoff with A Kyv")
    poland.shoot("sandbox")

    gm.press("Orders")
    gm.page.get_by_label("Power", exact=True).select_option("YU")
    gm.sees("A Pod")
    gm.order("A Pod - Kos", "Pod", "Kos")
    gm.sees("Saved")
    gm.press("GM")
    gm.sees("orders in")
    gm.shoot("gm")
    gm.press("Preview")
    gm.sees("nothing is judged")
    gm.press("Extend")
    gm.page.get_by_label("Edit").fill("add border Inc Tbz")
    gm.press("Apply")
    expect(gm.page.locator("#board [data-added]")).to_have_count(1)
    gm.press("Judge now")
    expect(gm.page.locator("#title")).to_have_text("Autumn 1992")
    with gm.page.expect_download() as download:
        gm.press("Export")
    assert "A Pod - Kos" in Path(download.value.path()).read_text(encoding="utf-8")
    watcher = Player(browser, site, links[-1], "phone")
    watcher.sees("Favor: N NATO")
    watcher.shoot("spectator")
    for each in (admin, gm, poland, ukraine, watcher):
        each.leave()
