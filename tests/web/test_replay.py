"""A hosted game's replay, as the server gives it."""

import asyncio

import pytest

from raspad import Game
from raspad.web.rate_limit import HEAVY, RateLimit
from tests.support.hosting import LocalSite


def test_votes_are_in_the_hosted_replay_only_while_they_are_revealed(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create()
    game.order("PO", "1: A Aus - Svn\n1: A Aus - Hun")
    game.gm("judge", phase="S1992M")
    game.gm("end")

    def shows_votes(who=None):
        return "1: A Aus - Svn" in site.call(game.tokens[who], "GET", f"{game.made['public']}/replay")

    assert not shows_votes("GM") and not shows_votes()
    game.gm("reveal")
    assert shows_votes()
    game.gm("undo")
    assert not shows_votes()


def test_the_hosted_replay_is_drawn_once_a_turn_and_holds_nobody_up(tmp_path, monkeypatch):
    site = LocalSite(tmp_path)
    game, drawn = site.create(), []

    def draw(played, votes):
        with pytest.raises(RuntimeError, match="no running event loop"):
            asyncio.get_running_loop()
        game.order("PO", "A War H")  # this would wait for ever if the game were locked
        drawn.append(played.phase)
        return played.phase

    monkeypatch.setattr(Game, "replay", draw)
    address = f"{game.made['public']}/replay"
    assert site.client.get(address).text == "S1992M"
    plain = site.client.get(address, headers={"Accept-Encoding": "identity"})
    assert plain.text == "S1992M" and "content-encoding" not in plain.headers
    assert "script-src 'sha256-" in plain.headers["content-security-policy"]
    assert "unsafe" not in plain.headers["content-security-policy"]
    game.gm("judge", phase="S1992M")
    assert site.client.get(address).text == "F1992M"
    assert drawn == ["S1992M", "F1992M"]


def test_the_hosted_replay_is_charged_as_heavy(tmp_path):
    site = LocalSite(tmp_path, RateLimit(points=3 * HEAVY, seconds=3600))
    address = f"{site.create(variant='classic').made['public']}/replay"
    assert [site.client.get(address).status_code for _ in range(3)] == [200, 200, 429]  # drawing costs as much again
