"""Two games that differ only in a secret vote look the same to everyone else, at every moment."""

import random

import pytest

from tests.support.hosting import HOUR, LocalSite

VOTE = "1: A Aus - Svn"
SPRING = "S1992M"
STEPS = 10
EASY = {"bot_level": "easy"}


def seen_by_others(game):
    states = [game.call(who, "GET") for who in (None, "UK", "GM")]
    return [{**state, "id": None} for state in states], game.call(None, "GET", "/log")


def send(game, power, text, ready=None):
    """The reply's status, for a refusal would tell that the phase has closed."""
    body = {"phase": SPRING, "text": text, "ready": ready}
    return put(game, power, f"/orders/{power}", body)


def put(game, power, path, body):
    headers = {"Authorization": f"Bearer {game.tokens[power]}"}
    status = game.site.client.put(game.base + path, json=body, headers=headers).status_code
    assert status in (200, 204, 409)
    return status


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_a_vote_changes_no_timing_and_no_public_state(tmp_path, seed):
    chance = random.Random(seed)
    site = LocalSite(tmp_path)
    settings = {"early_judging": chance.random() < 0.5, "missed": chance.choice(["disorder", "bot"])}
    silent, voting = games = [site.create(["PO", "UK"], settings={**EASY, **settings}) for _ in range(2)]
    for game in games:
        send(game, "UK", "All hold", ready=seed % 2 == 0)
    assert voting.order("PO", VOTE)["saved"]
    site.wait(23.5)
    for _ in range(STEPS):
        action = chance.choice(["wait"] * 5 + ["order", "cut back", "ready", "not ready", "pause", "resume"])
        if action == "wait":
            site.wait(chance.uniform(0.3, 0.6))
        elif action in ("pause", "resume"):
            silent.gm(action), voting.gm(action)
        elif action == "order":
            assert send(silent, "PO", "A War - Poz") == send(voting, "PO", f"A War - Poz\n{VOTE}")
        elif action == "cut back":
            assert send(silent, "PO", "") == send(voting, "PO", VOTE)
        else:
            body = {"phase": SPRING, "ready": action == "ready"}
            assert put(silent, "PO", "/ready/PO", body) == put(voting, "PO", "/ready/PO", body)
        assert seen_by_others(silent) == seen_by_others(voting), action
        if silent.state["phase"] != SPRING:
            break


def test_a_vote_does_not_change_the_short_wait(tmp_path):
    site = LocalSite(tmp_path)
    silent, voting = games = [site.create(rules={"strict_disorder": False}, settings=EASY) for _ in range(2)]
    for game in games:
        game.gm("edit", edit="move Khk Lvi move Kyv Ols remove Gda")
        game.order("UK", "A Lvi - War\nA Ols S A Lvi - War")
    assert voting.order("PO", VOTE)["saved"]
    site.wait(25)
    assert (voting.state["phase"], voting.state["absent_until"]) == ("S1992R", site.now + HOUR)
    for _ in range(3):
        assert seen_by_others(silent) == seen_by_others(voting)
        site.wait(0.6)


def test_a_power_that_only_voted_gets_the_grace(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create(["PO"], settings=EASY)
    game.order("PO", VOTE)
    site.wait(24.9)
    assert game.state["phase"] == SPRING
    site.wait(0.2)
    assert game.state["phase"] == "F1992M"
