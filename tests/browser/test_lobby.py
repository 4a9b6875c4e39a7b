"""The lobby in a real browser: joining, wishes, leaving, and the start."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import link

SEATS = ["PO", "UK", "RO"]


@pytest.fixture
def game(server):
    return server.create(SEATS, name="Friday league", lobby=True)


def join(person, name, *wishes):
    person.page.get_by_label("Your name").fill(name)
    for power in wishes:
        person.press(power)
    person.press("Join")


def join_by_api(game, name, *wishes):
    body = {"name": name, "prefer": wishes}
    return game.site.call(game.made["invite"]["token"], "POST", f"{game.base}/join", body)


def own_link(person):
    return person.page.get_by_label("Your private link, for another device", exact=True).input_value()


def own_place(game, person):
    return game.site.call(own_link(person).partition("#")[2], "GET", game.base)["lobby"]["you"]


def who(person):
    return person.page.locator("#who")


@pytest.mark.parametrize("size", ["phone", "desk"])
def test_from_the_invitation_to_a_seat(visit, server, game, size):
    join_by_api(game, "<i>Bea</i>", "RO")
    ann = visit(game.made["invite"]["link"], size)
    ann.sees("1 of 3 have joined")
    ann.sees("<i>Bea</i>")
    ann.shoot("lobby, invited")
    ann.audit()
    ann.press("See the Favor setup")
    expect(ann.page.locator(".map:visible [data-space]").first).to_be_visible()
    ann.shoot("lobby, Favor")

    join(ann, "Ann", "Ukraine", "Poland")
    ann.sees("You are in, Ann")
    assert own_place(game, ann)["prefer"] == ["UK", "PO"]
    ann.press("Ukraine 1")
    ann.press("Romania")
    expect(ann.page.locator("#lobby [role=status]")).to_have_text("Saved")
    assert own_place(game, ann)["prefer"] == ["PO", "RO"]
    ann.shoot("lobby, joined")
    ann.audit()

    tablet = visit(own_link(ann).removeprefix(server.url))
    tablet.sees("You are in, Ann")
    ann.page.goto(server.url)
    expect(ann.page.locator(".my-game")).to_contain_text("2 of 3 have joined")
    ann.does_not_see("News since your last visit")
    ann.page.goto(server.url + game.made["invite"]["link"])
    ann.sees("You are in, Ann")

    join_by_api(game, "Cy")
    for person in (ann, tablet):
        person.poll()
        expect(who(person)).to_have_text("Poland")
        expect(person.page.locator('[data-tab="lobby"]')).to_have_count(0)


def test_a_name_that_is_refused_can_be_changed(visit, game):
    join_by_api(game, "Ann")
    person = visit(game.made["invite"]["link"])
    join(person, " ", "Poland")
    person.sees("Your name: it may not be blank")
    join(person, "Ann")
    person.sees("already joined with that name")
    join(person, "Anna")
    person.sees("You are in, Anna")
    assert own_place(game, person)["prefer"] == ["PO"]


def test_the_last_joiner_gets_their_seat_though_the_reply_is_lost(visit, game):
    join_by_api(game, "Bea", "RO")
    join_by_api(game, "Cy", "UK")
    ann = visit(game.made["invite"]["link"])

    def deliver_and_drop(route):
        route.fetch()
        route.abort()

    ann.button("Join").wait_for()
    ann.page.route(f"**{game.base}", lambda route: route.abort())  # or the page would hear, and ask again by itself
    ann.page.route("**/join", deliver_and_drop)
    join(ann, "Ann")
    ann.sees("cannot be reached")
    assert game.state["lobby"] is None
    address = ann.page.url
    ann.page.goto(address.partition("/games/")[0] + "/learn")
    ann.page.unroute_all(behavior="ignoreErrors")
    ann.page.goto(address)
    expect(who(ann)).to_have_text("Poland")


def test_wishes_changed_offline_are_sent_later(visit, game):
    ann = visit(join_by_api(game, "Ann")["link"])
    ann.sees("You are in")
    ann.page.route("**/wishes", lambda route: route.abort())
    ann.press("Romania")
    ann.sees("Not saved yet")
    ann.page.reload()
    expect(ann.button("Romania 1")).to_be_visible()
    assert own_place(game, ann)["prefer"] == []
    ann.page.unroute("**/wishes")
    ann.poll()
    expect(ann.page.locator("#lobby [role=status]")).to_have_text("Saved")
    assert own_place(game, ann)["prefer"] == ["RO"]


def test_leaving_and_joining_again(visit, game):
    ann = visit(game.made["invite"]["link"])
    join(ann, "Ann")
    ann.press("Leave the lobby")
    ann.press("Leave")
    ann.sees("0 of 3 have joined")
    join(ann, "Annie")
    ann.sees("You are in, Annie")


def test_the_gm_gathers_joins_and_starts(visit, server, game):
    join_by_api(game, "Bea", "PO")
    join_by_api(game, "Troll")
    gm = visit(link(game, "GM"))
    gm.sees("does not hold the invitation")
    gm.press("Remove Troll")
    gm.press("Remove")
    gm.sees("1 of 3 have joined")
    with gm.page.expect_response("**/joiners/*"):
        gm.page.get_by_label("Seat for Bea").select_option("RO")
    gm.press("New invitation")
    gm.press("Make it")
    expect(gm.button("Copy the link: Invitation")).to_be_visible()
    server.call(game.made["invite"]["token"], "GET", game.base, status=401)
    gm.page.reload()
    expect(gm.button("Copy the link: Invitation")).to_be_visible()
    gm.shoot("lobby, GM")
    gm.audit()

    gm.press("Join as a player too")
    join(gm, "Gus", "Ukraine")
    gm.sees("You are in, Gus")
    gm.page.goto(server.url)
    gm.touch(gm.page.locator(".my-game", has_text="GM").get_by_role("link"))
    gm.press("Start now")
    gm.sees("Bots take the 1 empty seat")
    gm.press("Start")
    expect(gm.page.locator('[data-tab="lobby"]')).to_have_count(0)
    names = {seat["powers"][0]: seat.get("name") for seat in game.state["table"]}
    assert [names[power] for power in SEATS] == [None, "Gus", "Bea"]


def test_a_spectator_cannot_join_and_a_latecomer_is_told(visit, game):
    spectator = visit(game.made["public"])
    spectator.sees("ask the GM for the invitation")
    expect(spectator.button("Join")).to_have_count(0)
    join_by_api(game, "Bea")
    game.gm("start")
    late = visit(game.made["invite"]["link"])
    late.sees("This invitation has closed")
    late.audit()


def test_taking_over_a_seat_that_is_on_offer(visit, server):
    game = server.create(SEATS)
    newcomer = visit(game.gm("seats/UK/offer")["link"])
    newcomer.sees("Take over Ukraine")
    expect(newcomer.page.locator("[data-tab]")).to_have_text(["Invitation", "Results", "Press", "Sandbox", "Game"])
    newcomer.shoot("lobby, offer")
    newcomer.audit()
    newcomer.page.get_by_label("Your name").fill("Dee")
    newcomer.press("Take the seat")
    expect(who(newcomer)).to_have_text("Ukraine")
