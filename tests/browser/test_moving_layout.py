"""Replies that arrive while a person is about to tap, or is tapping, do not take the button away."""

import re

from playwright.sync_api import expect

from tests.support.browsing import link

HAS_SUMMARY = "() => localStorage['raspad1/front/summaries']?.includes('Friday league')"
NOTE_FIRST_PLACE = """new MutationObserver(() => {
  window.firstPlace ??= document.querySelector('#admin')?.offsetTop;
}).observe(document, {childList: true, subtree: true})"""


def hold_replies(page, pattern):
    """Returns a function that lets them through."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        page.route(pattern, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


def place_of(element):
    return element.evaluate("element => element.getBoundingClientRect().top + scrollY")


def test_the_introduction_is_never_pushed_down_by_the_script_or_the_picture(visit, server):
    person = visit("/learn")
    page = person.page
    lesson = page.get_by_role("link", name="Try the first lesson")
    late = re.compile(r"/(front\.js|board\.webp)")
    release = hold_replies(page, late)
    page.goto(server.url, wait_until="commit")
    expect(lesson).to_be_visible()
    page.evaluate("() => Promise.all([...document.fonts].map(face => face.load())).then(() => null)")
    before = place_of(lesson)
    release()
    person.sees("Get a seat")
    page.locator("#board img").evaluate("img => img.decode()")
    assert place_of(lesson) == before

    page.goto(server.url + link(server.create(), "PO"))
    person.sees("Spring 1992")
    release = hold_replies(page, late)
    page.goto(server.url, wait_until="commit")
    person.sees("Loading…")
    expect(lesson).to_be_hidden()
    release()
    expect(page.locator(".my-game")).to_be_in_viewport()
    expect(lesson).to_be_hidden()


def test_the_admins_buttons_stay_where_they_first_appear(visit, server):
    admin = visit("/learn")
    admin.page.add_init_script(NOTE_FIRST_PLACE)
    admin.page.goto(f"{server.url}/#{server.admin}")
    expect(admin.page.locator("#admin")).to_be_visible()
    admin.sees("Play against bots")
    assert admin.page.evaluate("document.querySelector('#admin').offsetTop - firstPlace") == 0


def test_new_game_opens_though_the_list_above_it_grows_during_the_tap(visit, server):
    admin = visit(f"/#{server.admin}")
    page = admin.page
    page.set_viewport_size({"width": 390, "height": 3000})  # with nothing to scroll, the browser cannot hide the move
    admin.press("New game")
    page.get_by_label("Name", exact=True).fill("Friday league")
    page.get_by_label("A link for each power").check()
    release = hold_replies(page, "**/api/games/**")
    admin.press("Create")
    admin.sees("Loading…")
    new_game = admin.button("New game")
    before, box = place_of(new_game), new_game.bounding_box()

    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 2)
    page.mouse.down()
    release()
    page.wait_for_function(HAS_SUMMARY)
    page.mouse.up()

    admin.sees("Seats for bots")
    admin.press("Back")
    assert place_of(new_game) > before + 2
