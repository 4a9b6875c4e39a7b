"""Ranked retreats and Winter orders, sent ahead or in their own phase."""

import json

import pytest

from raspad import Build, Game, Move, Retreat
from raspad.bots import Strategist, order_for
from tests.support.hosting import Hosted, LocalSite

FRONT = {"units": {"PO": ["A War", "A Gda"], "UK": ["A Blr", "A Lvi"]}}
ATTACK = "A Blr - War\nA Lvi S A Blr - War"
AUTUMN = {"phase": "F1992M", "units": {"PO": ["A Pra"]}}  # Poland takes Prague, and has builds


def reloaded(game):
    return Game.from_json(game.to_json())


def units(game, power="PO"):
    return game.position.to_dict()["units"].get(power, [])


def dislodged_with(text, position=FRONT):
    game = Game.new(position=position)
    assert game.submit(text, "PO").ok
    game.submit(ATTACK, "UK")
    game = reloaded(game)
    game.judge()
    return reloaded(game)


def test_the_documented_form_is_read_back_in_two_parts():
    text = (
        "A War - Blr\nA Gda H\n\nRetreats:\nA War: Lvi, Ols, disband\n\nWinter:\nBuild A War\nBuild F Gda\nE N1q - N2n"
    )
    back = Game.new().check(text, "PO")
    assert back.ok and back.orders == ["A War - Blr", "A Gda H"]
    assert back.ahead == ["A War R Lvi", "A War R Ols", "A War D", "Build A War", "Build F Gda", "E N1q - N2n"]


def test_the_first_legal_retreat_is_taken_and_the_briefing_says_why():
    game = dislodged_with("A War H\nRetreats:\nA War: Lvi, Blr, Ols, Poz")
    assert game.phase == "S1992R" and game.awaited == []
    assert game.on_file("PO").orders == ["A War R Ols"]
    assert "Lviv: it is occupied" in str(game.briefing("PO"))
    report = game.judge()
    assert "A Ols" in units(game) and "Lvi" not in str(report.data["orders"]) and "missed" not in report.data
    said = str(reloaded(game).briefing("PO"))
    assert "Passed over: Lviv: it is occupied" in said and "Taken" in said and "R Poz" not in said
    assert "Passed over" not in str(game.briefing("UK")) and game.on_file("PO").ahead == []


def test_a_list_with_no_legal_choice_leaves_its_power_awaited():
    assert dislodged_with("A War H\nRetreats:\nA War: Lvi").awaited == ["PO"]


def test_an_order_in_the_phase_itself_overrides_the_list():
    game = dislodged_with("A War H\nRetreats:\nA War: Ols")
    assert game.submit("A War R Poz", "PO").orders == ["A War R Poz"]
    game.judge()
    assert "A Poz" in units(game)


def test_a_list_in_its_own_phase_falls_to_the_next_choice_after_an_edit():
    game = dislodged_with("A War H")
    assert game.submit("1. War - Ols\n2. War - Poz\n3. War disband", "PO").orders == ["A War R Ols"]
    game.edit("add UK A Ols")
    assert reloaded(game).on_file("PO").orders == ["A War R Poz"]


def test_two_of_ones_own_units_are_not_sent_to_one_province():
    retreats = {"PO": {"A War": ["Ols", "Poz"], "A Gda": ["Ols", "Poz"]}}
    game = Game.new(position={"phase": "S1992R", "units": {}, "dislodged": retreats})
    assert game.submit("A War: Ols, Poz\nA Gda: Ols, Poz", "PO").orders == ["A War R Ols", "A Gda R Poz"]


def test_a_list_follows_its_unit_into_autumn():
    game = Game.new(position={"units": {"PO": ["A Poz"], "UK": ["A Blr", "A Lvi"]}})
    game.submit("A Poz - War\nRetreats:\nA Poz: Ols\nWinter:\nDisband A Poz", "PO")
    game.judge()
    assert game.submit("A War H", "PO").ahead == ["A War R Ols", "Disband A War"]
    game.submit(ATTACK, "UK")
    game.judge(), game.judge()
    assert units(game) == ["A Ols"] and [line.order.at for line in game.on_file("PO").lines] == ["Ols"]


def test_winter_orders_count_unless_replaced():
    game = Game.new(position=AUTUMN)
    game.submit("A Pra H\nWinter:\nBuild A Pra\nBuild A War\nBuild F Gda\nE N1q - N2n", "PO")
    game.judge()
    assert "PO" not in game.awaited and game.on_file("PO").orders == ["Build A War", "Build F Gda", "E N1q - N2n"]
    assert "occupied by A Pra" in str(game.briefing("PO"))
    changed = game.copy()
    assert changed.submit("Build A Gda", "PO").orders == ["Build A Gda", "E N1q - N2n"]
    assert game.check("No builds", "PO").orders == ["All hold"]
    game.judge(), changed.judge()
    assert units(game) == ["A Pra", "A War", "F Gda"] and units(changed) == ["A Gda", "A Pra"]
    assert game.position.embassies["PO"]["N"] == "N2n"
    assert "Build A Pra" not in str(game.report())  # a choice that was passed over stays secret


def test_lists_lapse_at_the_end_of_the_year_and_come_back_with_an_undo():
    game = Game.new(position=AUTUMN)
    game.submit([Move("Pra", "Bra"), Retreat("Pra", "Poz"), Build("A", "War")], "PO")
    game.judge(), game.judge()
    assert game.on_file("PO").lines == []
    game = reloaded(game)
    game.undo()
    assert game.on_file("PO").orders == ["Build A War"]
    game.undo()
    assert game.on_file("PO").ahead == ["A Pra R Poz", "Build A War"]


def test_disbands_sent_ahead_must_cover_what_is_owed():
    position = {"phase": "F1901M", "units": {"France": ["A Par", "A Bur", "A Pic"]}, "centers": {"France": ["Par"]}}
    for text, awaited in (("Disband A Bur", ["France"]), ("Build A Par\nDisband A Bur\nDisband A Par", [])):
        game = Game.new("classic", position)
        game.submit(f"A Bur - Gas\nWinter:\n{text}", "France")
        game.judge()
        assert game.awaited == awaited
    game.judge()
    assert units(game, "France") == ["A Pic"]


def test_lists_alone_neither_wipe_out_the_moves_nor_stand_for_them():
    game = Game.new()
    game.submit("Retreats:\nA War: Lvi", "PO")
    assert "PO" in game.awaited
    game.submit("A War - Poz", "PO")
    back = game.submit("Winter:\nBuild A War", "PO")
    assert (back.orders, back.ahead) == (["A War - Poz"], ["Build A War"]) and "PO" not in game.awaited


def test_a_resubmission_says_which_lists_it_drops():
    game = Game.new()
    game.submit("A War H\nRetreats:\nA War: Lvi", "PO")
    assert "Withdrawn: A War R Lvi" in str(game.submit("A War - Poz", "PO"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Retreats:\nA Kyv: Lvi", "Ambiguous"),
        ("Retreats:\nA War: Bal", "no army can retreat"),
        ("Winter:\nBuild F War", "no such unit can be built"),
        ("Winter:\nBuild Gda", "say which"),
        ("Winter:\nE N1q - N5a", "does not touch"),
    ],
)
def test_a_choice_that_can_never_be_taken_is_refused_now(text, reason):
    back = Game.new().check(f"A War H\n{text}", "PO")
    assert not back.ok and back.ahead == [] and reason in str(back)


def test_a_retreat_out_of_reach_gets_a_warning():
    assert "will not be next to Kyv" in str(Game.new().check("A War H\nRetreats:\nA War: Kyv", "PO"))


def test_nothing_public_and_no_bot_depends_on_a_list():
    seen = set()
    for lists in ("", "\nRetreats:\nA War: Ols\nWinter:\nBuild A War"):
        game = dislodged_with("A War H" + lists)
        bot = order_for(game.copy(), "UK", Strategist(), 0).orders
        seen.add((str(game.report().to_dict()), game.svg(), game.replay(), str(game.briefing("UK")), str(bot)))
    assert len(seen) == 1


def test_a_bot_that_stands_in_leaves_a_players_list_alone():
    game = dislodged_with("A War H\nRetreats:\nA War: disband")
    order_for(game, "PO", Strategist(), 0)
    game.judge()
    assert units(game) == ["A Gda"]


def test_the_server_judges_covered_retreats_at_once_and_waits_for_provisional_builds(tmp_path):
    site = LocalSite(tmp_path)
    position = {
        **FRONT,
        "centers": {"PO": ["War", "Gda"], "UK": ["Kyv", "Khk"]},
        "units": {**FRONT["units"], "PO": ["A War"]},
    }
    file = json.loads(Game.new(position=position).to_json())
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", file))
    game.gm("resume")
    game.order("PO", "A War H\nRetreats:\nA War: Lvi, Ols\nWinter:\nBuild F Gda", ready=True)
    game.order("UK", ATTACK, ready=True)
    assert game.state["phase"] == "F1992M" and game.rows("S1992R")["A War"]["order"] == "A War R Ols"
    assert "Passed over" in game.call("PO", "GET", "/briefing/PO")["html"]
    game.order("PO", "A Ols H", ready=True)
    game.order("UK", "A War - Blr", ready=True)
    game.order("UK", "All hold", ready=True)
    assert game.state["phase"] == "W1992A"
    game.call("PO", "PUT", "/ready/PO", {"phase": "W1992A", "ready": True})
    assert game.rows("W1992A")["F Gda"]["result"] == "succeeded"
