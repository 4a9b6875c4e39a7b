"""A command that is sent twice with one key is done once, and both tries get the same answer."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from raspad.hosting.lobby.visitors import VisitorQuota
from raspad.hosting.notice_config import NoticeConfig, SmtpServer
from raspad.hosting.server import receipts
from tests.support.access import ROUTES
from tests.support.hosting import HOUR, NO_NETWORK, LocalSite, database, served
from tests.support.routes.common import GAME
from tests.support.stand_ins import WEBHOOK

KEY = "a key of some length"
# Nothing is sent: this site runs no couriers.
WITH_MAIL = NoticeConfig("https://raspad.test", SmtpServer("127.0.0.1", 9, "gm@raspad.test"), 1, NO_NETWORK.transport)


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path, notice_config=WITH_MAIL)


def keyed(site, token, method, path, body=None, key=KEY):
    headers = {"Idempotency-Key": key} | ({"Authorization": f"Bearer {token}"} if token else {})
    return site.client.request(method, path, json=body, headers=headers)


def extend(game, minutes=60, key=KEY):
    return keyed(game.site, game.tokens["GM"], "POST", f"{game.base}/gm/extend", {"minutes": minutes}, key)


def ready_for(site, method, path):
    """A game in which this route will succeed, with the token and the body to send."""
    allowed, body, _ = ROUTES[method, path]
    if re.search("/(join|wishes|gm/start|gm/invite|gm/joiners)", path):
        game = site.create(lobby=True)
        invitation = game.made["invite"]["token"]
        joiner = site.call(invitation, "POST", f"{game.base}/join", {"name": "Bea"})["token"]
        return game, game.tokens["GM"] if "/gm/" in path else invitation if method == "POST" else joiner, body
    game = site.create(settings={"suggestions": True, "export_press": True})
    game.gm("judge", phase="S1992M")
    if path.endswith(("/reveal", "/gm/press")):
        game.gm("end")
    elif "/channels/" in path:
        game.call("GM", "PUT", "/gm/discord", {"url": WEBHOOK})
        return game, game.tokens["GM"], body
    elif path.endswith(("/gm/game", "/imports")):
        body = game.call("GM", "GET", "/gm/export")
    elif "/gm/replaced/" in path:
        game.call("GM", "PUT", "/gm/game", game.call("GM", "GET", "/gm/export"))
    elif path == "/api/solo":
        site.app.state.visitor_quota = VisitorQuota(daily=5, daily_by_address=5, kept=9)
        return game, None, {"variant": "classic", "power": "France", "bot_level": "easy", "key": KEY}
    tokens = {"owner": game.tokens["PO"], "gm": game.tokens["GM"], "admin": site.admin}
    return game, next(token for role, token in tokens.items() if role in allowed), body


@pytest.mark.slow
def test_no_route_that_may_change_something_is_left_out(site):
    described = site.call(None, "GET", "/openapi.json")["paths"]
    assert {(method.upper(), path) for path, methods in described.items() for method in methods} == set(ROUTES)


@pytest.mark.parametrize(("method", "path"), [route for route in ROUTES if route[0] != "GET"])
@pytest.mark.slow
def test_each_route_acts_once_and_answers_alike_even_after_a_restart(site, method, path):
    game, token, body = ready_for(site, method, path)
    url = path.format(id=game.made["id"], power="PO", number=1, channel=1, lesson="sorties")
    before = site.dump()
    first = keyed(site, token, method, url, body)
    assert first.is_success, f"teach `ready_for` what this route needs: {first.text}"
    after = site.dump()
    if after != before and path.startswith(GAME):
        assert first.headers["Raspad-Receipt"] == "new"
    assert not [secret for secret in (KEY, *re.findall(r'"token":"(.+?)"', first.text)) if secret in after]

    restarted = LocalSite(site.folder, notice_config=WITH_MAIL)
    restarted.app.state.visitor_quota = site.app.state.visitor_quota
    before = site.dump()
    second = keyed(restarted, token, method, url, body)
    assert (second.status_code, second.text) == (first.status_code, first.text)
    if first.content:
        assert second.headers["Content-Type"] == first.headers["Content-Type"]
    assert site.dump() == before


def test_a_key_is_for_one_request_and_one_link(site):
    game, other = site.create(), site.create()
    deadline = game.state["deadline"]
    assert [extend(game).headers["Raspad-Receipt"] for _ in range(2)] == ["new", "repeat"]
    assert "different request" in extend(game, minutes=5).json()["detail"]
    assert extend(game, key="another").status_code == extend(other).status_code == 204
    assert (game.state["deadline"], other.state["deadline"]) == (deadline + 2 * HOUR, deadline + HOUR)
    assert keyed(site, game.tokens["PO"], "POST", f"{game.base}/gm/extend", {"minutes": 60}).status_code == 403
    assert [extend(game, key=key).status_code for key in ("", "k" * 201)] == [422, 422]


def test_a_refused_command_can_be_tried_again_with_its_key(site):
    game = site.create()
    game.call("GM", "PUT", "/archived", {"archived": True})
    assert extend(game).status_code == 409
    game.call("GM", "PUT", "/archived", {"archived": False})
    assert extend(game).headers["Raspad-Receipt"] == "new"


def test_a_command_whose_receipt_cannot_be_stored_is_not_done(site):
    game = site.create()
    deadline = game.state["deadline"]
    with database(site.folder) as db:
        db.execute("CREATE TRIGGER fail BEFORE INSERT ON receipts BEGIN SELECT RAISE(ABORT, 'planted'); END")
    with pytest.raises(Exception, match="planted"):
        extend(game)
    game.site = LocalSite(site.folder)
    assert game.state["deadline"] == deadline


def test_a_stop_between_the_command_and_its_reply_does_not_repeat_it(site, monkeypatch):
    monkeypatch.setattr("raspad.web.repeats.store_reply", lambda *_: None)
    game = site.create()
    assert [extend(game).status_code for _ in range(2)] == [204, 204]
    first, second = (keyed(site, game.tokens["GM"], "POST", f"{game.base}/gm/seats/PO/link", key="b") for _ in "12")
    assert second.status_code == 409 and "done at the first try" in second.json()["detail"]
    site.call(first.json()["token"], "GET", game.base)


def test_a_stored_reply_is_encrypted(site):
    game = site.create()
    token = keyed(site, game.tokens["GM"], "POST", f"{game.base}/gm/seats/PO/link").json()["token"]
    with database(site.folder) as db:
        ((reply,),) = db.execute("SELECT reply FROM receipts")
    assert len(reply) > len(token) and token.encode() not in reply


def test_receipts_do_not_pile_up(site, monkeypatch):
    def kept():
        with database(site.folder) as db:
            return db.execute("SELECT count(*) FROM receipts").fetchone()[0]

    monkeypatch.setattr(receipts, "MOST_FOR_A_SENDER", 2)
    game = site.create()
    for key in "abc":
        extend(game, minutes=24 * 60, key=key)
    assert kept() == 2
    site.wait(25)
    assert extend(game, key="c").headers["Raspad-Receipt"] == "new"
    assert kept() == 1


@pytest.mark.slow
def test_tries_that_overlap_are_done_once(tmp_path):
    with served(tmp_path, "--workers", "1") as site:
        game = site.create()
        headers = {"Authorization": f"Bearer {game.tokens['GM']}", "Idempotency-Key": KEY}

        def new_link(_):
            return httpx.post(f"{site.url}{game.base}/gm/seats/PO/link", headers=headers, trust_env=False, timeout=30)

        with ThreadPoolExecutor(6) as pool:
            (reply,) = {each.text for each in pool.map(new_link, range(6))}
        site.call(json.loads(reply)["token"], "GET", game.base)
