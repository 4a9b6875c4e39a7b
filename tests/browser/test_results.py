"""Results in a real browser: a judged phase, what is new, the log, and the end of a game."""

import json
import re

import pytest
from playwright.sync_api import expect

from raspad import Game
from raspad.bots import Strategist, order_for
from tests.support.browsing import SIZES, link
from tests.support.hosting import Hosted

POLISH_SPRING = "A War - Blr\nA Gda - Kal\n1: A BSt S A War - Blr\n1: A Aus - Hun"
CONTINUE_THEN_READY = """async button => {
  button.click();
  await Promise.resolve();
  document.querySelector("button.ready").click();
}"""
MARKUP = "<img src=x> & <b>more</b>"


@pytest.fixture
def game(server):
    return server.create()


def judge(game, **orders):
    for power, text in orders.items():
        game.order(power, text)
    game.gm("judge", phase=game.state["phase"])


def play_spring(game):
    judge(game, PO=POLISH_SPRING, UK="A Kyv - Lvi\n2: A Aus S A Bra")


def play_year(game):
    play_spring(game)
    judge(game, PO="All hold")
    judge(game, PO="Build A War\nE N1q - N2n")
    assert game.state["phase"] == "S1993M"


def at(game, power, query):
    return link(game, power).replace("#", f"?{query}#")


def is_at(person, query):
    expect(person.page).to_have_url(re.compile(rf"\?{query}$"))


def shows_phase(person, phase):
    expect(person.page.get_by_label("Phase", exact=True)).to_have_value(phase)
    expect(person.page.locator(".results")).to_be_visible()


def part(person, heading):
    return person.page.locator(".part").filter(has=person.page.get_by_role("heading", name=heading, exact=True))


def card(person):
    return person.page.locator(".place .card")


def results_tab(person):
    return person.page.locator('[data-tab="results"]')


@pytest.mark.parametrize("size", SIZES)
def test_my_own_part_comes_first_and_any_unit_or_row_explains_itself(game, visit, size):
    play_spring(game)
    poland = visit(link(game, "PO"), size)
    shows_phase(poland, "S1992M")
    headings = poland.page.locator(".part > h2").all_text_contents()
    assert headings[:3] == ["Your orders", "Your votes", "Your kicks"] and "Ukraine" in headings
    expect(part(poland, "Your votes")).to_contain_text("The unit took this order")
    expect(part(poland, "Your votes")).to_contain_text("The unit's order was A Aus S A Bra")
    poland.does_not_see("2: A Aus")
    assert poland.lit() == {"War", "Gda", "BSt", "Aus"}
    poland.shoot("results")
    poland.audit()

    poland.tap("Blr")
    rows = game.rows("S1992M")
    expect(card(poland)).to_contain_text(rows["A Blr"]["why"], ignore_case=True)
    expect(card(poland)).to_contain_text("A BSt S A War - Blr")
    poland.shoot("results of a unit")
    poland.audit()
    poland.press("Close")

    poland.touch(part(poland, "Your orders").get_by_role("button", name="A Gda - Kal"))
    expect(card(poland)).to_contain_text(rows["A Gda"]["why"], ignore_case=True)
    assert poland.lit() == {"Kal"}
    poland.shoot("results of a row")
    poland.page.keyboard.press("Escape")
    poland.touch(part(poland, "Your kicks").get_by_role("button"))
    expect(poland.page.locator("#favor")).to_be_visible()
    poland.shoot("results of a kick")


def test_turns_that_were_missed_are_read_in_order_and_only_once(game, visit):
    play_year(game)
    game.gm("edit", edit="remove Bul")
    poland = visit(link(game, "PO"))
    shows_phase(poland, "S1992M")
    poland.sees("2 more turns to see after this one")
    poland.does_not_see("The GM removed")
    poland.shoot("since you were last here")
    poland.audit()

    poland.button("Continue").dblclick(delay=60)
    shows_phase(poland, "F1992M")
    expect(part(poland, "Your gains and losses")).to_contain_text("Gained Belarus")
    poland.shoot("autumn")
    poland.press("Continue")
    shows_phase(poland, "W1992A")
    expect(poland.page.locator("#favor")).to_be_visible()
    poland.sees("The GM removed minor A Bul")
    poland.shoot("winter")
    poland.tap("N1q")
    expect(card(poland)).to_contain_text("E N1q - N2n")
    poland.shoot("an embassy")
    with poland.page.expect_response("**/log/seen"):
        poland.press("Continue")
    is_at(poland, "panel=orders")

    elsewhere = visit(link(game, "PO"))
    is_at(elsewhere, "panel=orders")
    expect(results_tab(elsewhere)).to_have_text("Results")


def test_a_judged_turn_takes_the_place_of_its_orders(game, visit):
    poland = visit(link(game, "PO"))
    is_at(poland, "panel=orders")
    play_spring(game)
    poland.poll()
    shows_phase(poland, "S1992M")
    expect(results_tab(poland)).to_have_text("Results 1")
    poland.press("Continue")
    is_at(poland, "panel=orders")
    expect(results_tab(poland)).to_have_text("Results")


def test_the_second_half_of_a_double_tap_on_continue_does_not_press_ready(game, visit):
    play_spring(game)
    game.order("PO", "All hold")  # so that Ready would ask nothing
    poland = visit(at(game, "PO", "panel=orders"))
    expect(poland.button("Ready")).to_be_enabled()
    poland.open("results")
    expect(poland.button("Continue")).to_be_enabled()
    poland.button("Continue").evaluate(CONTINUE_THEN_READY)
    expect(poland.page.locator("button.ready")).to_be_enabled()
    assert not game.call("PO", "GET")["you"]["powers"]["PO"]["ready"]


def test_a_reader_is_told_of_a_new_turn_and_is_not_moved(game, visit):
    play_spring(game)
    game.call("PO", "PUT", "/log/seen", {"seen": game.state["log"]["events"]})
    poland = visit(at(game, "PO", "panel=results"))
    shows_phase(poland, "S1992M")
    judge(game)
    poland.poll()
    poland.sees("The GM judged Autumn 1992")
    shows_phase(poland, "S1992M")
    poland.press("Continue")
    shows_phase(poland, "F1992M")


def test_a_turn_that_is_judged_again_shows_its_new_result(game, visit):
    play_spring(game)
    poland = visit(at(game, "PO", "panel=results&phase=S1992M"))
    poland.sees("A Gda - Kal")
    game.gm("undo", lock=False)
    poland.poll()
    poland.sees("No turn has been judged yet")
    poland.shoot("undone")
    judge(game, PO="A Gda - Poz")
    poland.poll()
    expect(part(poland, "Your orders")).to_contain_text("A Gda - Poz")
    expect(part(poland, "Your orders")).not_to_contain_text("A Gda - Kal")
    expect(poland.page.locator(".results .note", has_text="A Gda - Kal")).to_have_count(1)  # as what changed


def test_the_address_keeps_the_phase_and_the_keyboard_its_place(game, visit):
    play_year(game)
    spectator = visit(game.made["public"] + "?panel=results", "desk")
    page = spectator.page
    shows_phase(spectator, "W1992A")
    spectator.button("Previous phase").focus()
    for phase in ("F1992M", "S1992M"):
        page.keyboard.press("Enter")
        shows_phase(spectator, phase)
    expect(spectator.button("Previous phase")).to_be_focused()
    spectator.does_not_see("1: A BSt")

    row = part(spectator, "Poland").get_by_role("button", name="A War - Blr")
    row.press("Enter")
    expect(row).to_be_focused()
    spectator.button("Close").press("Enter")
    expect(row).to_be_focused()

    page.go_back()
    page.reload()
    shows_phase(spectator, "F1992M")
    spectator.press("Full report")
    expect(page.locator(".report")).to_contain_text("Belarus")
    spectator.audit()
    spectator.press("Try it in the sandbox")
    expect(page.locator("#sandbox .topline")).to_contain_text("Autumn 1992")


def test_a_dislodged_unit_tells_where_it_may_go(server, visit):
    game = server.create(variant="classic")
    game.gm("edit", edit="move Par Bur move Ber Ruh")
    judge(game, Germany="A Mun - Bur\nA Ruh S A Mun - Bur", France="All hold")
    france = visit(link(game, "France"))
    expect(part(france, "Your gains and losses")).to_contain_text("Dislodged: A Bur")
    france.tap("Bur")
    for words in ("A Mun - Bur", "A Ruh S A Mun - Bur", "Gas"):
        expect(card(france)).to_contain_text(words)
    france.shoot("dislodged")


def test_the_log_is_public_leads_to_each_turn_and_keeps_text_as_text(game, visit):
    game.gm("judge", phase="S1992M", note=MARKUP)
    game.gm("edit", edit="remove Bul")
    spectator = visit(game.made["public"] + "?panel=results&phase=S1980M")
    spectator.sees("The phase in this address has no results")
    spectator.sees(MARKUP)
    spectator.press("The log")
    newest_first = [event["text"] for event in reversed(game.call(None, "GET", "/log"))]
    expect(spectator.page.locator(".event")).to_contain_text(newest_first)
    spectator.shoot("log")
    spectator.audit()
    spectator.press("The GM judged Spring 1992", exact=False)
    is_at(spectator, "panel=results&phase=S1992M")


def test_a_win_has_its_own_screen_and_the_votes_wait_for_the_gm(game, visit):
    play_year(game)
    poland = visit(at(game, "PO", "panel=orders"))
    expect(results_tab(poland)).to_have_text("Results 3")
    game.gm("end", winner="PO")
    poland.poll()
    expect(poland.page.locator(".ending .title")).to_contain_text("Poland wins")
    expect(poland.page.locator(".victors li")).to_have_text(["Poland you"])
    poland.sees("They stay secret")
    poland.shoot("a win")
    poland.press("As a table")
    expect(poland.page.locator(".scores tr", has_text="Poland").locator("td")).to_have_text(["4", "5"])
    poland.audit()

    game.gm("reveal")
    poland.poll()
    poland.press("Spring 1992")
    expect(part(poland, "Votes for Austria").locator("li")).to_contain_text(["Ukraine"])
    expect(part(poland, "Votes for Austria").locator("li")).to_contain_text(["Poland"])
    poland.shoot("votes")
    poland.audit()
    poland.press("The end")
    poland.touch(poland.page.get_by_role("link", name="Watch the replay"))
    expect(poland.page.locator(".map > svg").first).to_be_visible()
    assert "/replay" in poland.page.url


@pytest.mark.parametrize("years", [0, 8])
def test_a_draw_names_those_who_share_it(server, visit, years):
    played = Game.new()
    while played.position.phase.year < 1992 + years:
        for power in played.awaited:
            order_for(played, power, Strategist(), seed=0)
        played.judge()
    game = Hosted(server, server.call(server.admin, "POST", "/api/imports", json.loads(played.to_json())))
    game.gm("end")
    spectator = visit(game.made["public"])
    expect(spectator.page.locator(".ending .title")).to_contain_text("draw", ignore_case=True)
    expect(spectator.page.locator(".victors li")).to_have_count(len(game.state["outcome"]["draw"]))
    expect(spectator.page.locator(".chart .line")).to_have_count(10 if years else 0)
    spectator.shoot(f"a draw after {years} years")
    spectator.audit()


def test_the_address_names_the_turn_shown_and_a_newcomer_lands_on_the_orders(game, visit):
    play_year(game)
    poland = visit(link(game, "PO"))
    is_at(poland, "panel=results&phase=S1992M")
    poland.sees("2 more turns to see after this one")
    poland.press("Next phase")
    poland.sees("1 more turn to see after this one")
    poland.page.go_back()
    shows_phase(poland, "S1992M")
    ukraine = visit(at(game, "UK", "panel=results&phase=W1992A"))
    shows_phase(ukraine, "W1992A")
    expect(ukraine.button("Continue")).to_be_enabled()
    ukraine.does_not_see("to see after this one")
    ukraine.page.evaluate("document.documentElement.style.fontSize = '200%'")
    ukraine.press("Previous phase")
    ukraine.press("Next phase")  # with large text it must not lie under Continue
    shows_phase(ukraine, "W1992A")

    handed_over = game.call("GM", "POST", "/gm/seats/RO", {"name": "Ana"})["link"]
    game.gm("pause")
    newcomer = visit(handed_over)
    is_at(newcomer, "panel=orders")
    newcomer.sees("You play Romania")
    expect(newcomer.page.locator('[data-tab="results"]')).to_have_text("Results")
    game.gm("resume")
    expect(newcomer.page.locator('[data-tab="results"]')).to_have_text("Results 1")


def test_a_spectator_at_the_newest_turn_follows_the_game(game, visit):
    play_spring(game)
    spectator = visit(game.made["public"] + "?panel=results")
    is_at(spectator, "panel=results&phase=S1992M")
    judge(game)
    spectator.poll()
    is_at(spectator, "panel=results&phase=F1992M")
