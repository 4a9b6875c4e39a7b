"""A bot's plan as a player's draft."""

from functools import partial

import pytest

from raspad.bots import Searcher
from raspad.hosting.bots import suggestions
from raspad.hosting.bots.jobs import encoded_orders
from raspad.web.api.orders import SUGGESTIONS_A_MINUTE
from tests.support.hosting import LocalSite


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(suggestions, "ADVISER", partial(encoded_orders, Searcher(effort=4)))
    return LocalSite(tmp_path)


def suggested(game, power="PO", status=None, phase=None):
    body = {"phase": phase or game.state["phase"]}
    return game.call(power, "POST", f"/orders/{power}/suggestion", body, status)


def test_it_is_for_a_lone_player_or_where_the_gm_allows_it(site):
    assert suggested(site.create(people=["PO"]))["draft"]["slots"]
    game = site.create(people=["PO", "UK"])
    assert not game.state["may_suggest"]
    assert "has not allowed" in suggested(game, status=403)["detail"]
    game.call("GM", "PUT", "/gm/settings", {"version": 0, "suggestions": True})
    assert game.state["may_suggest"]
    assert "suggested orders are on" in str(game.call(None, "GET", "/log"))
    assert suggested(game)["draft"]["slots"]
    suggested(game, phase="F1992M", status=409)


def test_it_saves_nothing_names_what_it_would_drop_and_keeps_the_rest(site):
    game = site.create(people=["PO"])
    text = "# trust nobody\nA War - Kyv\n\nWinter:\nBuild A War"
    game.order("PO", text)
    before = site.dump()
    reply = suggested(game)
    assert site.dump() == before
    assert (reply["was"], reply["drops"]) == (text, ["A War - Kyv"])
    draft = reply["draft"]["text"]
    assert "# trust nobody" in draft
    assert "Build A War" in draft
    assert "A War - Kyv" not in draft


def test_it_knows_nothing_of_others_orders(site):
    game = site.create(settings={"suggestions": True})
    before = suggested(game)
    game.order("UK", "A Kyv - Lvi\n2: A Hun - Lvi", ready=True)
    assert suggested(game) == before


@pytest.mark.slow
def test_a_year_can_be_played_on_suggestions_alone(site):
    game = site.create(people=["PO"])
    phases = []
    while (phase := game.state["phase"]) != "S1993M":
        game.order("PO", suggested(game)["draft"]["text"], ready=True)
        assert not [row for row in game.rows(phase).values() if row["result"] == "illegal"]
        phases.append(phase)
    assert phases[-1] == "W1992A"


def test_it_is_rationed_and_saving_is_not(site):
    game = site.create(variant="classic", settings={"suggestions": True})
    for _ in range(SUGGESTIONS_A_MINUTE):
        suggested(game, "Italy")
    suggested(game, "Italy", status=429)
    suggested(game, "Turkey")
    assert game.order("Italy", "All hold")["saved"]
