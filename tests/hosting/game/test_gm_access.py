"""The table is told whenever the GM's link reads or changes what a seat has sent."""

import pytest

from tests.support.hosting import LocalSite

PHASE = {"phase": "S1992M"}
TAP = {"name": "1", "author": "page", **PHASE, "change": {"kind": "take", "text": "A War H"}}
ENTRIES = [("/orders/PO", {**PHASE, "text": "A War H"}), ("/orders/PO/sheet", {"edits": [TAP]})]


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    game = site.create(settings={"suggestions": True, "press": False})
    game.order("PO", "A War - Poz\n1: A Aus H", ready=True)
    return game


def log(game, kind):
    return [event["text"] for event in game.call(None, "GET", "/log") if event["kind"] == kind]


def unread(game, power):
    return game.call(power, "GET")["press"]["unread"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        *[("GET", f"/gm/{name}", None, None) for name in ("orders", "preview", "export")],
        *[("GET", path, None, None) for path in ("/orders/PO", "/orders/PO/sheet", "/briefing/PO")],
        ("POST", "/orders/PO/suggestion", PHASE, None),
        ("PUT", "/orders/PO/sheet", {"edits": []}, None),
        ("PUT", "/orders/PO", {**PHASE, "text": "", "replaces": "a guess"}, 412),
    ],
)
def test_each_look_is_logged_once(game, method, path, body, status):
    for _ in range(2):
        game.call("GM", method, path, body, status)
    [line] = log(game, "looked")
    assert "Aus" not in line and "Poz" not in line
    assert game.call("PO", "GET", "/orders/PO")["ready"] and unread(game, "PO") == 0


def test_a_look_is_logged_again_later_and_in_the_next_phase(site, game):
    for before in (lambda: None, lambda: site.wait(2), lambda: game.gm("judge", **PHASE)):
        before()
        game.call("GM", "GET", "/gm/orders")
    assert len(log(game, "looked")) == 3


def test_a_look_at_past_votes_is_logged_and_a_players_own_look_is_not(game):
    game.gm("judge", **PHASE)
    for path in ("/orders/PO", "/briefing/PO", "/phases/S1992M/receipts/PO"):
        game.call("PO", "GET", path)
    assert log(game, "looked") == []
    game.call("GM", "GET", "/phases/S1992M/receipts/PO")
    assert log(game, "looked") == ["The GM looked at Poland's receipts for a past phase."]


def test_a_logged_look_is_no_receipt_for_a_refused_entry(site, game):
    headers = {"Authorization": f"Bearer {game.tokens['GM']}", "Idempotency-Key": "one key for both tries"}
    body = {**PHASE, "text": "A War H", "replaces": "a guess"}
    replies = [site.client.put(f"{game.base}/orders/PO", json=body, headers=headers) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [412, 412]


def test_archiving_hides_no_look(game):
    game.call("GM", "PUT", "/archived", {"archived": True})
    game.call("GM", "GET", "/gm/orders")
    assert len(log(game, "looked")) == 1


@pytest.mark.parametrize(("path", "body"), ENTRIES)
def test_entering_orders_is_logged_clears_ready_and_tells_the_seat(game, path, body):
    game.call("GM", "PUT", path, body)
    assert log(game, "orders entered") == ["The GM entered Poland's orders."]
    assert not game.call("PO", "GET", "/orders/PO")["ready"]
    assert (unread(game, "PO"), unread(game, "UK")) == (1, 0)


def test_the_seat_is_told_again_only_when_its_own_work_is_overwritten(game):
    def enter():
        game.call("GM", "PUT", *ENTRIES[0])

    enter(), enter()
    assert unread(game, "PO") == 1
    game.order("PO", "A War - Poz"), enter()
    assert unread(game, "PO") == 2 and len(log(game, "orders entered")) == 1


def test_a_ready_mark_that_the_gm_sets_is_logged(game):
    game.call("GM", "PUT", "/ready/UK", {**PHASE, "ready": True})
    assert log(game, "orders entered") == ["The GM set Ukraine's Ready mark."]
