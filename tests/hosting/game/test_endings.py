"""Draws and concessions by vote, the bots' answers, and public proposals."""

import json

import pytest

from raspad import Game
from tests.support.endings import POWERS, grow, make_absent, table
from tests.support.hosting import LocalSite
from tests.support.rulings import eliminate


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def vote(game, *voters, to=None):
    for voter in voters:
        game.call(voter, "PUT", "/draw", {"concede_to": to} if to else {"draw": True})
    return game.state["outcome"]


def propose(game, who, to=None, status=None):
    return game.call(who, "POST", "/endings", {"concede_to": to}, status)


def shown(game, who, to=None):
    return next(each for each in game.call(who, "GET", "/endings")["endings"] if each["concede_to"] == to)


def judge(game):
    game.gm("judge", phase=game.state["phase"])


def test_a_concession_needs_everyone_to_vote_for_the_same_power_and_is_secret_until_then(site):
    game = table(site, *POWERS)

    def seen_by_a_rival():
        return [game.call("Italy", "GET", path) for path in ("", "/endings", "/log")]

    before = seen_by_a_rival()
    assert vote(game, *(power for power in POWERS if power != "Italy"), to="france") is None
    assert seen_by_a_rival() == before
    assert game.call("Turkey", "GET")["you"]["concedes_to"] == "France"
    assert vote(game, "Italy") is None and vote(game, "Italy", to="Italy") is None
    secrets = game.call("GM", "GET", "/gm/orders")
    assert (secrets["draw"], secrets["concessions"]["Italy"]) == ([], "Italy")
    game.call("Turkey", "PUT", "/draw", {"draw": False})
    assert vote(game, "Italy", to="France") is None
    assert vote(game, "Turkey", to="France")["winner"] == "France"


def test_a_bad_vote_is_refused_and_leaves_the_last_one(site):
    game = table(site, *POWERS)
    eliminate(game, "Italy")
    vote(game, "France")
    for body in ({}, {"concede_to": "Atlantis"}, {"concede_to": ""}, {"concede_to": "Italy"}):
        assert site.client.put(
            f"{game.base}/draw", json=body, headers={"Authorization": f"Bearer {game.tokens['France']}"}
        ).status_code in (400, 422)
    assert game.call("France", "GET")["you"]["draw"]
    game.call("Italy", "PUT", "/draw", {"concede_to": "France"}, 403)
    propose(game, "Italy", status=403)


def test_the_absent_have_no_veto_and_share_in_a_draw(site):
    game = table(site, *POWERS, bot_for_absent=True)
    grow(game, "Turkey", 12)
    make_absent(game, "Turkey")
    assert vote(game, *POWERS[:-1])["draw"] == POWERS


@pytest.mark.slow
def test_a_seat_given_to_a_bot_keeps_the_votes_and_its_forecast_shows_none(site):
    game = table(site, "France", "Italy", "Turkey")
    handover = {"power": "Turkey", "bot": True}
    before = game.gm("forecast", seat=handover)
    vote(game, "France", "Italy")
    assert game.gm("forecast", seat=handover) == before
    game.gm("seats/Turkey", bot=True)
    site.wait(1)
    assert game.state["outcome"] is None and game.call("France", "GET")["you"]["draw"]
    judge(game)
    assert game.state["outcome"]["draw"] == POWERS


@pytest.mark.slow
def test_the_vote_ends_the_game_once_the_one_who_never_voted_has_gone_absent(site):
    game = table(site, *POWERS)
    vote(game, *POWERS[:-1])
    for power in POWERS:
        game.order(power, "All hold", ready=True)
    for phase in ("F1901M", "S1902M"):
        assert (game.state["phase"], game.state["outcome"]) == (phase, None)
        for power in POWERS[:-1]:
            game.order(power, "All hold", ready=True)
        site.now = game.state["deadline"]
        site.wait(1)
    assert game.state["outcome"]["draw"] == POWERS


@pytest.mark.slow
def test_bots_draw_with_a_single_person_only_after_three_years(site):
    game = table(site, "France")
    assert vote(game, "France") is None
    assert shown(game, "France")["refusal"] == "The bots refuse a draw with a single person before 1904."
    propose(game, "France", status=409)
    start = Game.new("classic").position.to_dict()
    for phase, is_drawn in (("F1903M", False), ("S1904M", True)):
        later = Game.new("classic", {**start, "phase": phase})
        game.call("GM", "PUT", "/gm/game", json.loads(later.to_json()))
        assert (vote(game, "France") is not None) == is_drawn


@pytest.mark.slow
@pytest.mark.parametrize(("centers", "ending"), [(8, None), (9, "Turkey")])
def test_a_bot_that_is_well_ahead_refuses_a_draw_and_only_then_can_be_conceded_to(site, centers, ending):
    game = table(site, "France", "Italy")
    grow(game, "Turkey", centers)
    endings = game.call("France", "GET", "/endings")["endings"]
    assert [each["concede_to"] for each in endings if not each["refusal"]] == [ending]
    assert vote(game, "France", "Italy", to=None if ending else "Turkey") is None
    assert vote(game, "France", "Italy", to=ending).get("winner") == ending


@pytest.mark.slow
def test_bots_concede_to_a_person_only_with_enough_points_and_a_wide_lead(site):
    game = table(site, "France")
    grow(game, "France", 11)
    assert vote(game, "France", to="France") is None
    assert "12 VP and a lead of 3" in shown(game, "France", "France")["refusal"]
    grow(game, "France", 12)
    game.gm("edit", edit="; ".join(f"owner {center} Russia" for center in "Ank Con Ber Mun Vie Bud".split()))
    assert vote(game, "France", to="France") is None
    game.gm("edit", edit="owner Bud Austria")
    assert vote(game, "France", to="France")["winner"] == "France"


def test_the_last_person_present_cannot_take_the_game_unless_winning_and_then_must_warn_the_absent(site):
    game = table(site, *POWERS)
    game.gm("pause")
    make_absent(game, *(power for power in POWERS if power != "France"))
    assert vote(game, "France", to="France") is None
    assert "No other player is present" in shown(game, "France", "France")["refusal"]
    grow(game, "France", 12)
    site.wait(100)
    assert vote(game, "France", to="France") is None
    propose(game, "France", "France")
    assert "Absent players have 3 days" in game.call(None, "GET", "/log")[-1]["text"]
    site.wait(71)
    assert vote(game, "France", to="France") is None
    site.wait(1)
    assert shown(game, "France", "France")["not_before"] == site.now
    assert vote(game, "France", to="France")["winner"] == "France"


@pytest.mark.parametrize(("centers", "must_warn"), [(8, False), (9, True)])
def test_the_last_person_present_must_warn_an_absent_leader_of_a_draw(site, centers, must_warn):
    game = table(site, *POWERS)
    grow(game, "Turkey", centers)
    make_absent(game, *POWERS[1:])
    propose(game, "Turkey", status=409)
    assert bool(shown(game, "Austria")["warning"]) == must_warn
    assert (vote(game, "Austria") is None) == must_warn


def test_a_proposal_is_public_is_no_vote_and_cannot_be_repeated(site):
    game = table(site, *POWERS)
    propose(game, "France")
    event = game.call(None, "GET", "/log")[-1]
    assert (event["kind"], event["text"]) == ("proposed", "The player of France proposes a draw.")
    assert shown(game, "Italy")["proposal"] == "France proposed a draw in Spring 1901."
    assert not game.call("France", "GET")["you"]["draw"]
    assert "already proposed" in propose(game, "Italy", status=409)["detail"]
    assert "each phase" in propose(game, "France", "Italy", status=409)["detail"]
    judge(game)
    propose(game, "France", status=409)
    propose(game, "France", "Italy")


def test_an_undo_clears_concessions_and_proposals(site):
    game = table(site, *POWERS)
    propose(game, "France", "Italy")
    assert vote(game, *POWERS, to="Italy")
    game.gm("undo")
    assert game.state["outcome"] is None and game.call("GM", "GET", "/gm/orders")["concessions"] == {}
    assert shown(game, "France", "Italy")["proposal"] is None


@pytest.mark.slow
def test_a_resignation_keeps_the_votes_and_gives_nobody_the_game(site):
    game = table(site, "France", "Italy")
    vote(game, "France")
    game.call("Italy", "POST", "/resign")
    assert game.call("France", "GET")["you"]["draw"]
    assert vote(game, "France") is None and vote(game, "France", to="France") is None


def test_a_table_whose_last_objector_resigns_ends_rather_than_pauses(site):
    game = table(site, "England", "France", "Germany", wait_for_silent=True)
    assert vote(game, "England", "France") is None
    game.call("Germany", "POST", "/resign")
    assert game.state["outcome"] is None
    site.wait(26)
    assert game.state["outcome"] and not game.state["pause"]
