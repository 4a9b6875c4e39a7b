"""A break, and the game's time zone, in a real browser."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.support.browsing import link


def in_days(days):
    return f"{datetime.now() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def test_one_player_asks_for_a_break_and_the_other_agrees_with_one_tap(visit, server):
    game = server.create(["PO", "UK"])
    asker = visit(link(game, "PO"))
    asker.open("overview")
    asker.press("Break")
    asker.page.get_by_label("A break until").fill(in_days(5))
    asker.press("Ask")
    asker.sees("Not agreed: Ukraine.")
    asker.shoot("break asked")
    asker.audit()
    other = visit(link(game, "UK"), "desk")
    other.sees("Poland asks for a break until")
    other.shoot("break request")
    other.audit()
    other.press("Agree")
    other.sees("On a break until")
    asker.poll()
    asker.press("Ready to go on")
    asker.sees("Ready: Poland.")
    asker.shoot("break on")


def test_the_gm_pauses_until_a_time_and_sets_the_zone(visit, server):
    game = server.create(["PO"])
    gm = visit(f"{game.made['public']}?panel=gm&part=clock#{game.tokens['GM']}")
    gm.page.get_by_label("Pause until", exact=True).fill(in_days(2))
    gm.press("Pause until then")
    gm.touch(gm.page.locator("dialog").get_by_role("button", name="Pause"))
    gm.sees("Paused by the GM until")
    gm.shoot("timed pause")
    gm.press("Settings")
    gm.page.get_by_role("combobox", name="Time zone").select_option("Asia/Tokyo")
    gm.shoot("zone")
    gm.press("Save settings")
    gm.press("Save")
    gm.sees("The settings are saved")
    expect(gm.page.get_by_role("combobox", name="Time zone")).to_have_value("Asia/Tokyo")
    assert game.state["settings"]["zone"] == "Asia/Tokyo"
