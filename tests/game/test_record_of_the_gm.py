"""What reports say of undos, absences and notes; house rules changed in play; concessions."""

import json

import pytest

from raspad import Game, RaspadError
from raspad.bots import Strategist, order_for


def test_a_report_says_that_its_phase_was_judged_again(raspad):
    raspad("new g.json")
    assert "judged again" not in raspad("judge g.json --force")
    raspad("undo g.json"), raspad("edit g.json remove Pra")
    assert "taken back and judged again" in raspad("judge g.json --force")
    assert "judged again" not in raspad("judge g.json --force")


def test_taking_back_an_edit_is_no_second_judging():
    game = Game.new()
    game.edit("remove Pra"), game.undo()
    assert "judged_again" not in game.judge().data


def test_a_report_names_who_missed_the_turn_and_who_had_a_bot():
    game = Game.new("classic")
    for power in ("Austria", "England", "France", "Germany"):
        game.submit("All hold", power)
    order_for(game, "Italy", Strategist(), 0)
    report = Game.from_json(game.to_json()).judge()
    assert "No orders came from Russia, Turkey." in str(report) and "A bot ordered for Italy." in str(report)


def test_a_player_who_replaces_a_bots_orders_is_not_said_to_have_had_one():
    game = Game.new("classic")
    order_for(game, "Italy", Strategist(), 0)
    game.submit("A Ven H", "Italy", amend=True)
    assert "bots" not in game.judge().data


def test_who_missed_the_turn_gives_no_vote_away():
    silent, voter = Game.new(), Game.new()
    voter.submit("2: A Aus H", "PO")
    assert silent.judge().to_dict() == voter.judge().to_dict()


def test_the_gms_note_is_kept_and_stays_text(raspad):
    raspad("new g.json")
    raspad("judge g.json --force --note 'Next deadline: [b]Monday[/b] @everyone\x1b[2J'")
    assert "Next deadline" in raspad("report g.json") and "\x1b" not in raspad("report g.json")
    assert "[b]Monday" not in raspad("report g.json --format bbcode")
    assert "@everyone" not in raspad("report g.json --format markdown")
    assert "at most 2,000" in raspad(f"judge g.json --force --note {'x' * 2001}", 1)


def test_a_house_rule_changes_on_the_record(raspad):
    raspad("new g.json --victory 30"), raspad("judge g.json --force")
    raspad("edit g.json rule victory 4 rule strict-disorder on")
    briefing = raspad("show g.json --power PO")
    assert "victory = 4" in briefing and "strict_disorder = True" in briefing
    assert "set the house rule victory to 4" in raspad("judge g.json --force")
    assert "30 VP to win" in raspad("report g.json --phase S1992M")
    raspad("undo g.json"), raspad("undo g.json")
    assert json.loads(raspad("show g.json --power PO --json"))["house_rules"] == {"victory": 30}
    raspad("edit g.json rule victory none")
    assert Game.load("g.json").variant.rules.victory == 27


@pytest.mark.parametrize("edit", ["rule rule21 on", "rule rule 21 = yes", "RULE --rule-21 true"])
def test_a_house_rule_may_be_spelt_as_its_flag(raspad, edit):
    raspad("new g.json --variant classic"), raspad(f"edit g.json '{edit}'")
    assert Game.load("g.json").variant.rules.rule21 is True


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("rule players 5", "cannot change"),
        ("rule vicotry 20", "did you mean victory"),
        ("rule victory 999", "must be from 1"),
        ("rule last-year 1992", "before this one"),
        ("rule overspend none", "no house rule"),
        ("rule victory", "write rule NAME VALUE"),
    ],
)
def test_a_bad_house_rule_changes_nothing(edit, reason):
    game = Game.new(position={"phase": "S1995M"})
    with pytest.raises(RaspadError, match=reason):
        game.edit(edit)
    assert not game.history


def test_a_briefing_does_not_give_the_coin_toss_away():
    game = Game.new("classic", rules={"players": 2})
    assert game.briefing("France").to_dict()["house_rules"] == {"players": 2}
    assert "toss" not in str(game.briefing("France"))


def test_a_concession(raspad):
    raspad("new g.json"), raspad("edit g.json owner Gda none owner War none")
    assert "out of the game" in raspad("end g.json --concede PO", 1)
    raspad("end g.json --concede UK --draw", 2)
    assert "conceded. Ukraine wins" in raspad("end g.json --concede Ukraine")
    assert Game.load("g.json").outcome == {"winner": "UK"}
