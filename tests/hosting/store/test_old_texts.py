"""A pending line that the first release accepted, and that is now in question, holds the phase back."""

import json

import pytest

from tests.support.hosting import LocalSite, database
from tests.support.schema_1 import restart_from_schema_1

PHASE = {"phase": "S1992M"}


@pytest.fixture
def game(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create()
    game.order("PO", "A War H", ready=True)
    with database(site.folder) as db:
        db.execute("UPDATE orders SET text = 'War - Lvi?'")
    restart_from_schema_1(site, game)
    return game


def test_the_deadline_pauses_the_game_and_names_nobody(game):
    assert not game.call("PO", "GET", "/orders/PO")["ready"]
    for _ in range(26):
        game.site.wait(1)
    assert (game.state["phase"], game.state["paused"]) == ("S1992M", True)
    log = game.call(None, "GET", "/log")
    assert "questions a line" in log[-1]["text"]
    assert "Lvi" not in json.dumps(log) and "Poland" not in json.dumps(log)

    game.order("PO", "War - Lvi")
    game.gm("resume"), game.site.wait(2)
    assert game.rows("S1992M")["A War"]["order"] == "A War - Lvi"


def test_the_gm_judges_only_after_looking(game):
    game.call("GM", "GET", "/gm/preview")
    for path, body in (("/gm/judge", PHASE), ("/gm/forecast", {"judge": PHASE})):
        assert "Lvi" not in game.call("GM", "POST", path, body, 409)["detail"]
    [question] = game.call("GM", "GET", "/gm/orders")["questions"]["PO"]
    assert question.startswith("War - Lvi?")
    game.gm("judge", **PHASE)


@pytest.mark.parametrize(("who", "status"), [("PO", 204), ("GM", 409)])
def test_only_the_players_own_ready_counts_as_seeing(game, who, status):
    game.call(who, "PUT", "/ready/PO", {**PHASE, "ready": True})
    game.call("GM", "POST", "/gm/judge", PHASE, status)
