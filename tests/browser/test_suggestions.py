"""Picking the bots' level, and a suggested plan, in the browser."""

from playwright.sync_api import expect

from tests.support.ordering import at_the_desk, box, desk_link, saved, text_on_file


def test_a_lone_player_picks_a_level(server, visit):
    person = visit(f"/#{server.admin}")
    solo = person.page.locator("#solo")
    person.touch(solo.get_by_role("button", name="Dissolution 2.1", exact=True))
    expect(solo.get_by_label("level")).to_have_value("hard")
    solo.get_by_label("level").select_option("easy")
    person.shoot("solo level")
    person.touch(solo.get_by_role("button", name="Poland"))
    person.page.wait_for_url("**/games/*")
    base = "/api/games/" + person.page.url.split("/games/")[1][:16]
    assert server.call(None, "GET", base)["settings"]["bot_level"] == "easy"


def test_a_suggestion_replaces_saved_orders_only_when_it_is_taken(server, visit):
    game = server.create(people=["PO"])
    game.order("PO", "A War - Kyv")
    person = at_the_desk(visit(desk_link(game, "PO")))
    person.shoot("suggest button")
    person.press("Suggest orders")
    person.sees("It would replace your A War - Kyv.")
    suggested = person.page.locator("#suggestion li b").all_inner_texts()
    person.shoot("suggestion")
    person.audit()
    person.press("Dismiss")
    expect(box(person)).to_have_value("A War - Kyv")
    assert text_on_file(game, "PO") == "A War - Kyv"

    person.press("Suggest orders")
    person.press("Take it")
    expect(box(person)).not_to_have_value("A War - Kyv")
    saved(person)
    assert sorted(text_on_file(game, "PO").splitlines()) == sorted(suggested)
