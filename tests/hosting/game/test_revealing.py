"""The setting that reveals the DP votes when a game ends."""

import pytest

from raspad.hosting import VisitorQuota
from tests.support.hosting import LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.mark.parametrize("settings", [{}, {"reveal_at_end": True}])
def test_an_ending_by_vote_reveals_the_votes_only_if_the_game_says_so(site, settings):
    game = site.create(settings=settings)
    game.order("PO", "1: A Aus H")
    game.gm("judge", phase="S1992M")
    assert "votes" not in game.call(None, "GET", "/phases/S1992M")
    for seat in game.made["seats"]:
        game.call(seat["powers"][0], "PUT", "/draw", {"draw": True})
    assert game.state["outcome"]
    assert ("votes" in game.call(None, "GET", "/phases/S1992M")) == bool(settings)
    game.gm("undo")
    assert "votes" not in game.call(None, "GET", "/phases/S1992M")


def test_an_ending_that_a_judging_brings_reveals_them(site):
    game = site.create(rules={"last_year": 1992}, settings={"reveal_at_end": True})
    for _ in range(3):
        if not game.state["outcome"]:
            game.gm("judge", phase=game.state["phase"])
    assert game.state["outcome"] and game.state["revealed"]


def test_a_game_without_dp_has_nothing_to_reveal(site):
    game = site.create(variant="classic", settings={"reveal_at_end": True})
    game.gm("end")
    assert not game.state["revealed"]


def test_a_visitors_game_reveals_them_since_it_has_no_gm(site):
    site.app.state.visitor_quota = VisitorQuota(9, 9, 9)
    made = site.call(None, "POST", "/api/solo", {"power": "PO", "bot_level": "easy"})
    assert site.call(None, "GET", f"/api/games/{made['id']}")["settings"]["reveal_at_end"]
