"""Two games that differ only in a secret vote look the same to everyone but the voter."""

import json

import pytest

from raspad.hosting.store.migrations import MIGRATIONS
from tests.support.hosting import LocalSite, database, same_bots_each_time

VOTE = "1: A Aus H"


def say_nothing(game, vote):
    if vote:
        game.order("PO", vote)


def press_ready(game, vote):
    say_nothing(game, vote)
    game.call("PO", "PUT", "/ready/PO", {"phase": "S1992M", "ready": True})


def withdraw_orders(game, vote):
    game.order("PO", "A War - Poz", ready=True)
    game.order("PO", vote)


def send_lists(game, vote):
    game.order("PO", f"{vote}\nRetreats:\nA War: Lvi")


def vote_after_an_undo(game, vote):
    game.gm("judge", phase="S1992M"), game.gm("undo"), game.gm("reopen")
    if vote:
        body = {"phase": "S1992M", "text": vote, "amend": True}
        assert game.call("PO", "PUT", "/orders/PO", body)["saved"]


def be_looked_at_by_the_gm(game, vote):
    say_nothing(game, vote)
    for path in ("/orders/PO", "/gm/orders", "/gm/export"):
        game.call("GM", "GET", path)


def write_through_the_gm(game, vote):
    game.call("GM", "PUT", "/orders/PO", {"phase": "S1992M", "text": vote})


def seen_by_others(game):
    views = [game.call(who, "GET", path) for who in (None, "UK") for path in ("", "/log", "/press")]
    forecast = game.gm("forecast", judge={"phase": game.state["phase"]})
    return json.dumps([views, forecast]).replace(game.made["id"], "")


@pytest.mark.parametrize("missed", ["disorder", "bot"])
@pytest.mark.parametrize(
    "story",
    [
        say_nothing,
        press_ready,
        withdraw_orders,
        send_lists,
        vote_after_an_undo,
        be_looked_at_by_the_gm,
        write_through_the_gm,
    ],
)
@pytest.mark.slow
def test_nothing_public_tells_of_a_vote(tmp_path, story, missed):
    site = LocalSite(tmp_path)
    seen = []
    for vote in (VOTE, ""):
        with same_bots_each_time(site.folder):
            game = site.create(settings={"missed": missed, "bot_level": "easy"})
        story(game, vote)
        before = seen_by_others(game)
        game.gm("judge", phase="S1992M")
        report = game.call(None, "GET", "/phases/S1992M")["report"]
        lists = report.get("missed"), report.get("bots")
        seen.append((before, lists, game.call(None, "GET", "/log"), game.state["table"]))
        if vote:
            game.gm("end"), game.gm("reveal")
            votes = game.call(None, "GET", "/phases/S1992M")["votes"]
            assert any(row["power"] == "PO" and "Aus" in row["order"] for row in votes)
    assert seen[0] == seen[1]


def test_a_stand_in_orders_the_units_of_a_voter_and_casts_no_vote_of_its_own(tmp_path):
    game = LocalSite(tmp_path).create(settings={"missed": "bot", "bot_level": "easy"})
    game.order("PO", VOTE)
    game.gm("judge", phase="S1992M")
    assert "PO" in game.call(None, "GET", "/phases/S1992M")["report"]["bots"]
    game.gm("undo")
    lines = game.call("PO", "GET", "/orders/PO")["read_back"]["lines"]
    assert [(line["points"], line["at"]) for line in lines if line["points"]] == [(1, "Aus")]
    assert "War" in [line["at"] for line in lines if not line["points"]]


def test_the_upgrade_tells_votes_from_orders(tmp_path):
    site = LocalSite(tmp_path / "new")
    game = site.create()
    texts = {"PO": VOTE, "UK": "All hold", "RO": f"All hold\n{VOTE}", "YU": f"{VOTE}\nWinter:\nwaive"}
    for power, text in texts.items():
        game.order(power, text)
    with database(site.folder) as db:
        rows = db.execute("SELECT power, encoded FROM orders").fetchall()
    with database(tmp_path) as old:
        old.executescript(";".join(MIGRATIONS[:2]))
        query = "INSERT INTO orders (game, phase, text, sent, power, encoded) VALUES ('', '', '', 0, ?, ?)"
        old.executemany(query, [*rows, ("damaged", "["), ("unread", None)])
        old.executescript(MIGRATIONS[2])
        assert {power for (power,) in old.execute("SELECT power FROM orders WHERE NOT has_orders")} == {"PO", "YU"}
