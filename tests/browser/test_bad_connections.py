"""The pages in a real browser, on a line that loses a reply or that forty people share."""

from functools import partial

import pytest
from playwright.sync_api import expect

from raspad.web.app import create_app
from raspad.web.rate_limit import RateLimit
from tests.support.browsing import link
from tests.support.hosting import HOUR, LocalSite

PEOPLE = 40
CHANGES_IN_A_WINDOW = 4
TABS = 10


def test_extend_is_done_once_when_its_reply_is_lost_and_the_gm_tries_again(server, visit):
    game = server.create()
    deadline = game.state["deadline"]
    gm = visit(f"{game.made['public']}?panel=gm&part=clock#{game.tokens['GM']}")

    def extend():
        gm.press("Extend")
        expect(gm.page.locator("dialog")).to_be_visible()
        with gm.page.expect_request("**/gm/extend"):
            gm.press("Extend")
        expect(gm.page.locator(".gm-part")).to_have_attribute("aria-busy", "false")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm.page.route("**/gm/extend", lose_the_reply, times=1)
    extend()
    gm.sees("cannot be reached")
    assert game.state["deadline"] == deadline + 24 * HOUR
    extend()
    gm.sees("The deadline is extended")
    assert game.state["deadline"] == deadline + 24 * HOUR
    extend()
    assert game.state["deadline"] == deadline + 48 * HOUR


def is_a_wait(request):
    return "/changes?seen=" in request.url and not request.url.endswith("=")


def test_a_page_is_told_of_a_change_and_outlasts_a_proxy_that_cuts_its_wait(server, visit):
    game = server.create()
    person = visit("/learn", "desk")
    with person.page.expect_request(is_a_wait):
        person.page.goto(server.url + game.made["public"])
    heading = person.page.locator("#header h1")
    with person.page.expect_response(lambda reply: is_a_wait(reply.request)) as told:
        game.gm("judge", phase="S1992M")
    assert told.value.json()["state"]["phase"] == "F1992M"
    expect(heading).to_have_text(game.state["title"])

    person.page.route("**/changes?*", lambda route: route.fulfill(status=504, body="Gateway Timeout"))
    with person.page.expect_response(lambda reply: reply.status == 504):
        person.poll()
    game.gm("judge", phase="F1992M")
    expect(heading).to_have_text(game.state["title"])


def test_ten_tabs_all_load_and_all_follow_the_game(server, visit):
    """If each kept a request waiting, the seventh would find no connection free."""
    game = server.create(variant="classic")
    tabs = []
    for _ in range(TABS):
        tabs.append(visit(game.made["public"], beside=tabs[0] if tabs else None))
        tabs[-1].page.locator("[data-tab]").first.wait_for()
    game.gm("judge", phase="S1901M")
    for tab in tabs:
        expect(tab.page.locator("#header h1")).to_have_text(game.state["title"])


@pytest.mark.parametrize("who", ["spectator", "invitee", "player"])
def test_forty_people_at_one_address_can_open_a_page_at_once(server, visit, tmp_path, monkeypatch, who):
    """One real page load's requests are sent forty times within one window, with those that a few changes cause."""
    game = server.create(lobby=who == "invitee")
    if who == "invitee":
        game.tokens[who] = game.made["invite"]["token"]
    else:
        game.gm("judge", phase="S1992M")
    person = visit("/learn", "desk")
    requests = []
    person.page.on("request", lambda request: requests.append(request))
    address = game.made["public"] if who == "spectator" else link(game, "PO" if who == "player" else who)
    person.page.goto(server.url + address)
    person.page.locator(".map:visible").first.wait_for()
    person.page.wait_for_timeout(1000)  # for the requests that follow the first drawing
    load = [
        (each.method, each.url.removeprefix(server.url), each.post_data, each.headers.get("authorization"))
        for each in requests
        if each.url.startswith((f"{server.url}/api/", f"{server.url}/games/"))
    ]
    following = [each for each in load if each[1].partition("?")[0] in (game.base, f"{game.base}/changes")]
    one_change = [("GET", path, None, following[0][3]) for path in (game.base, f"{game.base}/changes")]
    load = [each for each in load if each not in following] + one_change * (2 + CHANGES_IN_A_WINDOW)
    if who == "player":  # each has a link of their own, and so shares only what is asked with none
        load = [each for each in load if not each[3]]

    monkeypatch.setattr("raspad.web.app.RateLimit", partial(RateLimit, seconds=3600))  # however slow the machine
    site = LocalSite(tmp_path)
    site.app.state.limit = create_app(site.host).state.limit
    for method, path, body, authorization in load * PEOPLE:
        headers = {"Content-Type": "application/json"} | ({"Authorization": authorization} if authorization else {})
        reply = site.client.request(method, path, content=body, headers=headers)
        assert reply.is_success, (path, reply.text)
