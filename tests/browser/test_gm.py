"""The GM's panel, in a real browser."""

import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from raspad.variants import load_variant
from tests.support.browsing import link
from tests.support.hosting import HOUR
from tests.support.rulings import eliminate

DRAFTED = re.compile("^Not applied yet$")


@pytest.fixture
def game(server):
    return server.create(["PO", "UK", "RO"], name="Friday game")


@pytest.fixture
def at(visit, game):
    def open_part(part, size="phone", **options):
        return visit(f"{game.made['public']}?panel=gm&part={part}#{game.tokens['GM']}", size, **options)

    return open_part


def question(gm):
    return expect(gm.page.locator("dialog"))


def agree(gm, yes):
    question(gm).to_be_visible()
    gm.press(yes)
    settle(gm)


def settle(gm):
    question(gm).to_have_count(0)
    expect(gm.page.locator(".gm-part")).to_have_attribute("aria-busy", "false")


def field(gm, label):
    return gm.page.get_by_label(label, exact=True)


def units(game):
    return json.dumps(game.call(None, "GET", "/phases/now")["position"]["units"])


def new_token(gm, label):
    return field(gm, label).input_value().split("#")[1]


@pytest.mark.parametrize("size", ["phone", "desk"])
def test_each_part_is_in_the_address_and_passes_the_audit(visit, server, size):
    game = server.create()
    game.gm("judge", phase="S1992M")
    game.order("PO", "All hold", ready=True)
    game.order("UK", "All hold")
    gm = visit(link(game, "GM"), size)
    gm.open("gm")
    for part in ("Turn", "Clock", "Seats", "Edit", "Settings", "Manage"):
        gm.press(part)
        expect(gm.page).to_have_url(re.compile(f"panel=gm&part={part.lower()}$"))
        gm.shoot(f"gm {part}")
        gm.audit()
    gm.page.go_back()
    gm.page.reload()
    expect(gm.button("Save settings")).to_be_visible()


def test_a_player_has_no_gm_panel(visit, game):
    player = visit(f"{game.made['public']}?panel=gm#{game.tokens['PO']}")
    expect(player.page.locator('[data-tab="orders"]')).to_be_visible()
    expect(player.page.locator('[data-tab="gm"], #gm')).to_have_count(0)


def test_judge_now_names_whom_it_leaves_out_and_asks_again_if_that_changes(at, game):
    game.order("PO", "All hold", ready=True)
    gm = at("turn")
    field(gm, "A word for the report, if you judge now").fill("<b>Sorry</b> for the rush")
    gm.press("Judge now")
    question(gm).to_contain_text("Left out, with no orders: Romania and Ukraine.")
    game.order("UK", "All hold")
    gm.press("Judge now")
    question(gm).to_contain_text("Things changed")
    question(gm).to_contain_text("Left out, with no orders: Romania.")
    question(gm).to_contain_text("count as they stand: Ukraine.")
    assert game.state["phase"] == "S1992M"
    gm.shoot("gm judging")
    gm.audit()
    gm.press("Judge now")
    gm.sees("is judged")
    assert "<b>Sorry</b> for the rush" in json.dumps(game.call(None, "GET", "/phases/S1992M")["report"])


def test_resuming_says_that_it_will_judge_the_turn(at, game):
    gm = at("clock")
    gm.press("Pause")
    agree(gm, "Pause")
    gm.sees("Paused with 23h 59m left")
    for power in ("PO", "UK", "RO"):
        game.order(power, "All hold", ready=True)
    gm.press("Resume")
    question(gm).to_contain_text("is then judged at once")
    agree(gm, "Cancel")
    assert game.state["paused"] and game.state["phase"] == "S1992M"
    expect(gm.button("Resume")).to_be_focused()


def test_the_deadline_is_extended_set_and_removed(at, game):
    gm = at("clock", timezone_id="Asia/Tokyo")
    before = game.state["deadline"]
    field(gm, "Extend by, hours").fill("soon")
    gm.press("Extend")
    gm.sees("Extend by, hours: give a number")
    field(gm, "Extend by, hours").fill("1,5")
    gm.button("Extend").dblclick()
    agree(gm, "Extend")
    assert game.state["deadline"] == before + 1.5 * HOUR

    field(gm, "New deadline").fill("2001-01-01T19:00")
    gm.press("Set")
    gm.sees("That time has passed")
    wanted = (datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(days=3)).replace(hour=19, minute=0, second=0)
    field(gm, "New deadline").fill(wanted.strftime("%Y-%m-%dT%H:%M"))
    gm.press("Set")
    question(gm).to_contain_text(re.compile("The deadline becomes .*(07|19):00"))
    agree(gm, "Move it")
    assert game.state["deadline"] == int(wanted.timestamp())

    gm.press("Remove the deadline")
    agree(gm, "Remove it")
    assert game.state["deadline"] is None


def test_an_undo_names_its_phase_and_locks_the_orders(at, game):
    game.order("PO", "A War - Poz")
    title = game.state["title"]
    game.gm("judge", phase="S1992M")
    gm = at("turn")
    gm.press("Undo")
    question(gm).to_contain_text(f"Take back {title}?")
    question(gm).to_contain_text("come back locked")
    agree(gm, "Take it back")
    assert (game.state["phase"], game.state["orders_locked"]) == ("S1992M", True)
    gm.shoot("gm locked")
    gm.press("Reopen")
    agree(gm, "Reopen")
    game.order("PO", "All hold")


def test_an_undo_never_takes_back_a_turn_judged_while_it_was_asked(at, game):
    game.gm("edit", edit="remove Gda")
    gm = at("turn")
    gm.press("Undo")
    question(gm).to_contain_text("Gda")
    gm.page.route(f"**{game.base}", lambda poll: poll.abort())
    game.gm("judge", phase="S1992M")
    agree(gm, "Take it back")
    gm.sees("The game has moved on")
    assert game.state["phase"] != "S1992M"


def test_a_new_link_stays_until_it_is_dismissed(at, game, server):
    gm = at("seats")
    gm.press("Poland", exact=False)
    gm.press("New link for this player")
    question(gm).to_contain_text("old links stop working")
    agree(gm, "Make it")
    token = new_token(gm, "Private link for Poland")
    expect(gm.page.locator(".gm-link")).to_be_focused()
    gm.shoot("gm new link")
    gm.audit()
    gm.press("Clock")
    gm.page.reload()
    assert new_token(gm, "Private link for Poland") == token
    assert list(server.call(token, "GET", game.base)["you"]["powers"]) == ["PO"]
    game.call("PO", "GET", status=401)
    gm.press("Dismiss: Private link for Poland")
    gm.page.reload()
    gm.sees("The deadline is")
    expect(gm.page.locator(".gm-link")).to_have_count(0)


def test_a_seat_is_offered_handed_over_and_given_to_a_bot(at, game, server):
    gm = at("seats&power=RO")
    gm.press("Invite a newcomer")
    agree(gm, "Make the invitation")
    invitation = server.call(new_token(gm, "Invitation to Romania"), "GET", game.base)["invitation"]
    assert invitation == {"open": True, "powers": ["RO"], "is_general": False}
    gm.press("Withdraw the invitation")
    agree(gm, "Withdraw")
    gm.does_not_see("on offer")
    expect(gm.page.locator(".gm-link")).to_have_count(0)

    field(gm, "Name of the newcomer").fill("x" * 41)
    gm.press("Hand over now")
    gm.sees(re.compile("^Name of the newcomer: .*40"))
    field(gm, "Name of the newcomer").fill("<i>Ada</i>")
    gm.press("Hand over now")
    agree(gm, "Give it")
    gm.sees("<i>Ada</i>")
    assert list(server.call(new_token(gm, "Private link for Romania"), "GET", game.base)["you"]["powers"]) == ["RO"]

    game.order("PO", "All hold", ready=True)
    game.order("UK", "All hold", ready=True)
    title = game.state["title"]
    gm.press("Give to a bot")
    question(gm).to_contain_text("is then judged at once")
    gm.press("Give it")
    expect(gm.page.locator("#title")).not_to_have_text(title)
    expect(gm.page.locator(".gm-link")).to_have_count(0)


def test_an_exiles_seat_takes_no_newcomer(at, game):
    eliminate(game, "RO")
    gm = at("seats&power=RO")
    gm.sees("takes no new player")
    gm.shoot("gm exile")
    expect(gm.button("New link for this player")).to_be_visible()
    gm.does_not_see(re.compile("Invite a newcomer|Hand over now"))
    gm.press("Give to a bot")
    agree(gm, "Give it")
    gm.press("Give back to its player")
    agree(gm, "Give it")
    assert all(seat["held_by"] != "bot" for seat in game.state["table"] if "RO" in seat["powers"])


def test_a_seat_leads_to_its_orders(at):
    gm = at("seats&power=UK")
    gm.press("Enter orders")
    expect(gm.page).to_have_url(re.compile(r"\?panel=orders&power=UK$"))


def test_secrets_show_only_when_asked_for_on_each_visit(at, game):
    game.order("PO", "A War - Poz")
    gm = at("turn")
    gm.press("Look at orders")
    gm.press("Show")
    gm.sees("A War - Poz")
    gm.press("Back")
    gm.page.go_back()
    expect(gm.button("Show")).to_be_visible()
    gm.does_not_see("A War - Poz")
    gm.press("Back")
    gm.press("Preview the result")
    gm.press("Show")
    gm.sees("Preview: nothing is judged")
    gm.shoot("gm preview")
    gm.audit()
    assert game.state["phase"] == "S1992M"


def test_settings_name_their_fields_and_overwrite_nothing_newer(at, game):
    gm = at("settings")
    before = game.state
    field(gm, "Grace, hours").fill("-1")
    gm.press("Save settings")
    gm.sees(re.compile("^Grace, hours: give at least 0"))
    gm.shoot("gm settings refused")
    field(gm, "Grace, hours").fill("1")
    field(gm, "Movement, hours").fill("48")
    gm.press("Save settings")
    question(gm).to_contain_text("The present deadline stays")
    game.call("GM", "PUT", "/gm/settings", {"version": before["settings_version"], "winter_minutes": 120})
    agree(gm, "Save")
    gm.sees("changed elsewhere")
    expect(field(gm, "Winter, hours")).to_have_value("2")
    gm.press("Save settings")
    agree(gm, "Save")
    assert game.state["settings"] == before["settings"] | {"movement_minutes": 48 * 60, "winter_minutes": 120}
    assert game.state["deadline"] == before["deadline"]


def test_a_schedule_can_start_the_clock_afresh(at, game):
    gm = at("settings", timezone_id="Europe/Warsaw")
    field(gm, "At a set time").check()
    field(gm, "Start its clock afresh on saving").check()
    gm.shoot("gm schedule")
    gm.press("Save settings")
    question(gm).to_contain_text("The deadline becomes")
    agree(gm, "Save")
    assert f"{datetime.fromtimestamp(game.state['deadline'], ZoneInfo('Europe/Warsaw')):%H:%M}" == "19:00"


def test_units_and_borders_are_edited_by_taps(at, game):
    game.order("UK", "All hold", ready=True)
    gm = at("edit")
    gm.sees("Tap a province")
    gm.tap("War")
    gm.sees("Army of Poland")
    gm.shoot("gm edit menu")
    gm.audit()
    gm.press("Move the army")
    gm.tap("Gda")
    gm.sees("cannot be chosen")
    gm.tap("Poz")
    gm.sees(DRAFTED)
    expect(gm.page.locator('#board [data-unit="PO A Poz"]')).to_be_attached()
    gm.tap("War")
    gm.press("Add a unit")
    gm.shoot("gm edit whose")
    gm.press("Ukraine")
    gm.press("Army")
    gm.sees(DRAFTED)
    gm.tap("War")
    gm.press("Remove a border")
    assert "Poz" in gm.lit()
    gm.tap("Poz")
    gm.sees(DRAFTED)
    gm.page.reload()
    gm.sees(DRAFTED)
    expect(gm.page.locator('#board [data-unit="UK A War"]')).to_be_attached()
    gm.shoot("gm edit draft")
    assert "Poz" not in units(game)
    gm.press("Apply")
    question(gm).to_contain_text("No longer marked ready: Ukraine.")
    agree(gm, "Apply")
    gm.does_not_see("Not applied yet")
    moves = game.call("UK", "POST", "/legal", {"power": "UK"})["orders"]["A War"]
    assert "Poz" in units(game) and "A War - Ols" in moves and "A War - Poz" not in moves


def test_an_embassy_is_moved_by_taps_and_a_rule_by_typing(at, game):
    gm = at("edit")
    gm.press("Favor Map")
    gm.tap("N2n")
    gm.press("Poland")
    gm.sees(DRAFTED)
    field(gm, "Or type an edit").fill("move Nowhere War")
    gm.press("Add")
    expect(gm.page.locator("#gm [role=alert]")).to_contain_text("Nowhere")
    field(gm, "Or type an edit").fill("rule victory 25")
    gm.press("Add")
    expect(field(gm, "Or type an edit")).to_have_value("")
    gm.press("Apply")
    agree(gm, "Apply")
    assert game.call(None, "GET", "/variant")["victory"] == 25
    assert "N2n" in game.call(None, "GET", "/phases/now")["position"]["embassies"]["PO"]


def test_an_edit_is_made_from_the_keyboard(at, game):
    gm = at("edit", "desk")
    keys = gm.page.keyboard
    gm.page.get_by_label("Or choose a province").last.focus()
    keys.type("Warsaw")
    keys.press("Tab")
    keys.press("Enter")
    expect(gm.button("Move the army")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    gm.sees(DRAFTED)
    expect(gm.page.locator("#gm select")).to_be_focused()
    gm.button("Apply").press("Enter")
    question(gm).to_be_visible()
    gm.button("Apply").press("Enter")
    settle(gm)
    assert "War" not in units(game)
    assert gm.page.evaluate("document.getElementById('panel').contains(document.activeElement)")


def test_the_game_is_ended_and_its_votes_revealed(at, game):
    gm = at("manage")
    gm.page.get_by_role("combobox", name="Result").select_option("PO")
    gm.press("End the game")
    question(gm).to_contain_text(re.compile("conceded.*Poland"))
    gm.press("End it")
    gm.sees("Game over")
    assert game.state["outcome"]["winner"] == "PO"
    gm.open("gm")
    gm.press("Reveal the votes")
    agree(gm, "Reveal")
    assert game.state["revealed"]


def test_an_export_replaces_the_game(at, game, tmp_path):
    gm = at("manage")
    gm.press("Export")
    question(gm).to_contain_text("secret")
    with gm.page.expect_download() as download:
        agree(gm, "Export")
    download.value.save_as(tmp_path / "saved.json")
    game.gm("edit", edit="remove War")
    gm.page.reload()  # else news of the edit could withdraw a question
    (tmp_path / "notes.json").write_text("my notes")
    field(gm, "Replace it from a file").set_input_files(tmp_path / "notes.json")
    expect(gm.page.locator("#gm [role=alert]")).to_contain_text("file")
    field(gm, "Replace it from a file").set_input_files(tmp_path / "saved.json")
    question(gm).to_contain_text("The file is at Spring 1992")
    agree(gm, "Replace it")
    assert "War" in units(game) and game.state["paused"]
    gm.press("Bring back")
    agree(gm, "Bring it back")
    assert "War" not in units(game)


def test_the_game_is_renamed_archived_restored_and_deleted(at, game, server):
    gm = at("manage")
    field(gm, "Name of the game").fill(" ")
    gm.press("Rename")
    gm.sees("Name of the game: it may not be blank")
    field(gm, "Name of the game").fill("Monday game")
    gm.press("Rename")
    expect(gm.page.locator("#game-name")).to_have_text("Monday game")
    settle(gm)
    gm.press("Archive")
    agree(gm, "Archive")
    assert game.state["archived"]
    gm.press("Restore")
    agree(gm, "Restore")
    assert not game.state["archived"] and not game.state["paused"]
    gm.press("Delete")
    question(gm).to_contain_text("Delete “Monday game” for good?")
    gm.press("Delete for good")
    expect(gm.page).to_have_url(server.url + "/")
    game.call(None, "GET", status=404)


def test_a_lobby_has_only_settings_and_managing(visit, server):
    game = server.create(lobby=True)
    gm = visit(link(game, "GM"))
    gm.open("gm")
    expect(gm.page.locator("#gm nav button")).to_have_text(["Settings", "Manage"])
    field(gm, "Movement, hours").fill("72")
    gm.press("Save settings")
    agree(gm, "Save")
    assert game.state["settings"]["movement_minutes"] == 72 * 60


def test_in_grace_the_clock_speaks_of_grace(at, game):
    game.call("GM", "PUT", "/gm/deadline", {"phase": "S1992M", "deadline": game.state["now"] + HOUR})
    gm = at("clock")
    gm.press("Extend")
    question(gm).to_contain_text("Extend by 24 hours?")
    agree(gm, "Cancel")

    def past_the_deadline(route):
        reply = route.fetch()
        route.fulfill(response=reply, json={**reply.json(), "now": reply.json()["now"] + 1.25 * HOUR})

    gm.page.route(f"**{game.base}", past_the_deadline)
    gm.page.reload()
    gm.sees("The deadline has passed. Late players have grace until")
    expect(gm.page.locator("#deadline")).to_contain_text("Until")
    gm.shoot("gm grace")
    gm.page.unroute_all(behavior="ignoreErrors")


def test_an_invitation_goes_once_it_is_taken(at, game, server):
    gm = at("seats&power=RO")
    gm.press("Invite a newcomer")
    agree(gm, "Make the invitation")
    server.call(new_token(gm, "Invitation to Romania"), "POST", f"{game.base}/join", {"name": "Ana"})
    gm.poll()
    expect(gm.page.locator(".gm-link")).to_have_count(0)


def test_an_exile_is_told_what_that_means_and_the_last_person_that_a_vote_ends_the_game(visit, game):
    eliminate(game, "RO")
    eliminate(game, "UK")
    romania = visit(link(game, "RO").replace("#", "?panel=orders#"))
    romania.sees("Romania is in exile")
    romania.sees("No deadline waits for you")
    romania.shoot("exile")
    poland = visit(link(game, "PO").replace("#", "?panel=overview#"))
    poland.sees("The bots refuse a draw with a single person before 1995.")
    game.gm("edit", edit="; ".join(f"owner {center} PO" for center in list(load_variant("dissolution").board.vp)[:20]))
    poland.poll()
    poland.page.get_by_label("Ending", exact=True).select_option(label="Concede to Poland")
    poland.press("Vote to concede")
    question(poland).to_contain_text("your vote ends the game")
    poland.press("End the game")
    expect(poland.page.locator("#countdown")).to_have_text("Game over")
