"""The GM's export of all press after a game."""

import json

import pytest

from raspad import Game
from raspad.bots.simulation.transcript import read_transcript
from raspad.model.orders import Move
from tests.support.hosting import LocalSite

ON = {"export_press": True}


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def export(game, status=200):
    response = game.site.client.post(f"{game.base}/gm/press", headers={"Authorization": f"Bearer {game.tokens['GM']}"})
    assert response.status_code == status, response.text
    return response.text


def log(game):
    return [event["text"] for event in game.call(None, "GET", "/log")]


def send(game, who, text, to=None, **more):
    game.call(who, "POST", "/press", {"text": text, "to": to, **more})


def test_by_default_no_press_can_be_exported_or_ever_made_so(site):
    game = site.create()
    send(game, "PO", "Between us", ["UK"])
    game.call("GM", "PUT", "/gm/settings", ON, 409)
    game.gm("end")
    game.call("GM", "PUT", "/gm/settings", ON, 409)
    assert "Between us" not in export(game, 409)
    assert game.state["press_notice"] is None


@pytest.mark.slow
def test_the_export_has_all_press_but_notes_and_reads_as_a_transcript(site, tmp_path):
    game = site.create(settings=ON)
    assert game.state["press_notice"] in game.call(None, "GET", "/about")["settings"]["Press"]
    game.call("UK", "PUT", "/program", {"name": "Mine"})
    send(game, "PO", "Shall we?", ["UK", "RO"], proposal={"UK": "kyiv to lviv", "PO": "1: A Aus - Svn"}, empty=["Ode"])
    send(game, "UK", "Yes\u2028indeed", ["PO", "RO"], answer={"to": 1, "yes": True})
    send(game, "PO", "My note", ["PO"])
    send(game, "GM", "Hurry", ["PO"])
    send(game, "RO", "Hear me", against="PO")
    assert "until the game is over" in export(game, 409)
    assert not any("exported" in text for text in log(game))

    game.gm("end")
    text = export(game)
    assert "exported all the press" in log(game)[-1]
    assert "My note" not in text
    rows = [json.loads(line) for line in text.split("\n")[1:-1]]
    assert [row["sender"] for row in rows if row.get("by_program")] == ["UK"]
    (tmp_path / "game.jsonl").write_text(text, encoding="utf-8")
    read = read_transcript(tmp_path / "game.jsonl", Game.from_json(json.dumps(game.call("GM", "GET", "/gm/export"))))
    assert [(each.sender, each.to, each.text) for each in read.messages] == [
        ("PO", ("RO", "UK"), "Shall we?"),
        ("UK", ("PO", "RO"), "Yes\u2028indeed"),
        ("GM", ("PO",), "Hurry"),
        ("RO", (), "Hear me"),
    ]
    assert [(each.to, each.accepted) for each in read.press[:2]] == [("RO", None), ("UK", True)]
    assert [each.proposal.against for each in read.press[2:]] == ["PO"] * 9
    assert list(read.press[1].proposal.orders["UK"]) == [Move("Kyv", "Lvi")]


@pytest.mark.slow
def test_after_an_export_nothing_reopens_the_game(site):
    game = site.create(settings=ON)
    running = game.call("GM", "GET", "/gm/export")
    game.call("GM", "PUT", "/gm/game", running)
    (replaced,) = game.call("GM", "GET", "/gm/replaced")
    game.gm("end")
    game.gm("undo")  # nothing has been seen yet
    export(game, 409)
    game.gm("end")
    finished = game.call("GM", "GET", "/gm/export")
    assert game.call("GM", "GET")["undo"]
    export(game)
    assert "undo" not in game.call("GM", "GET")
    game.call("GM", "PUT", "/gm/settings", {"export_press": False})
    game.call("GM", "PUT", "/gm/game", finished)
    for method, path, body in [
        ("POST", "/gm/undo", None),
        ("POST", "/gm/forecast", {"undo": {}}),
        ("PUT", "/gm/game", running),
        ("POST", "/gm/game", running),
        ("POST", f"/gm/replaced/{replaced['number']}", None),
    ]:
        assert "exported everyone's press" in game.call("GM", method, path, body, 409)["detail"]
    assert game.state["outcome"]


@pytest.mark.slow
def test_once_it_is_off_it_stays_off_even_in_a_lobby(site):
    game = site.create(lobby=True, settings=ON)
    assert site.call(game.made["invite"]["token"], "GET", game.base)["press_notice"]
    game.call("GM", "PUT", "/gm/settings", {**ON, "grace_minutes": 5})
    game.call("GM", "PUT", "/gm/settings", {"export_press": False})
    assert "off, for good" in log(game)[-1]
    game.call("GM", "PUT", "/gm/settings", ON, 409)
    game.call("GM", "POST", "/gm/forecast", {"settings": ON}, 409)
