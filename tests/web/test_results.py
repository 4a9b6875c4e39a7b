"""What the results panel is told: a phase's happenings, a seat's receipts, and the score by year."""

import json
import random

import pytest

from raspad import Game
from raspad.advice.story import open_votes
from tests.support.dense import crowded_game, submissions, submit_all
from tests.support.hosting import Hosted, LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_every_order_is_told_and_every_place_is_on_a_map(site, variant, seed):
    played, chance = crowded_game(seed, variant), random.Random(seed)
    for _ in range(5):
        submit_all(played, submissions(played, chance))
        played.judge()
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(played.to_json())))
    phases = game.call(None, "GET", "/phases")
    assert len(phases) == 5
    for phase in phases:
        scene = game.call(None, "GET", f"/phases/{phase['phase']}?maps=true")
        happenings = scene["story"]["happenings"]
        told = [(each["what"], each["why"]) for each in happenings if each["kind"] == "order"]
        assert told == [(row["order"], row["why"]) for row in scene["report"]["orders"]]
        maps = scene["board_svg"] + (scene.get("favor_svg") or "")
        for place in {place for each in happenings for place in each["places"]}:
            assert f'data-province="{place}"' in maps or f'data-space="{place}"' in maps


def test_a_receipt_does_not_tell_how_others_voted(site):
    def receipts(**votes):
        game = site.create()
        for power, text in {"PO": "1: A Aus - Hun", **votes}.items():
            game.order(power, text)
        game.gm("judge", phase="S1992M")
        return game.call("PO", "GET", "/phases/S1992M/receipts/PO")

    [outvoted] = receipts(UK="2: A Aus H")
    assert (outvoted["verdict"], outvoted["why"]) == ("bad", "The unit's order was A Aus H")
    assert receipts(UK="3: A Aus H", RO="1: A Aus - Hun") == [outvoted]
    [won] = receipts()
    assert won["verdict"] == "good"
    assert receipts(UK="2: A Aus - Hun", RO="1: A Aus H") == [won]


def test_the_score_by_year_follows_an_undo(site):
    game = site.create(variant="classic")

    def french_scores():
        reply = game.call(None, "GET", "/years")
        return reply["opening"]["France"], {year["year"]: year["vp"]["France"] for year in reply["years"]}

    assert french_scores() == (3, {})
    game.order("France", "A Mar - Spa")
    for phase in ("S1901M", "F1901M"):
        game.gm("judge", phase=phase)
    assert french_scores() == (3, {1901: 4})
    game.gm("undo")
    assert french_scores() == (3, {1901: 3})


def test_a_vote_keeps_its_place_through_a_game_file_that_does_not_store_it():
    game = Game.new()
    game.submit("All hold\n1: A Aus - Svn", "PO")
    game.judge()
    assert '"at"' not in json.dumps(json.loads(game.to_json())["history"][-1]["votes"])
    for known in (game, Game.from_json(game.to_json())):
        assert [told["places"] for told in open_votes(known.votes())] == [["Aus"]]
