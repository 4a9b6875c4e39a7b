"""The cookie that hands a browser's links back to it."""

import pytest
from fastapi.testclient import TestClient

from raspad.web.api.device import COOKIE, LARGEST_COOKIE, PATH
from tests.support.hosting import LocalSite

DAY = 24 * 3600
SAMPLE = "admin..Root_1|seat.0a1b.Po-land|gm.0a1b.Master|invitation.2c3d.Come"  # the format's first version


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def held(token, kind="seat", game="0a1b"):
    return {"kind": kind, "game": game, "token": token}


def exchange(site, status=None, **body):
    return site.call(None, "POST", PATH, body, status)


def test_links_come_back_until_they_are_forgotten(site):
    exchange(site, remember=[held("player"), held("master", "gm")])
    exchange(site, remember=[held("other", game="2c3d"), held("player")])
    assert exchange(site) == [held("other", game="2c3d"), held("player"), held("master", "gm")]
    exchange(site, forget=["player", "never-held"])
    assert exchange(site) == [held("other", game="2c3d"), held("master", "gm")]
    exchange(site, forget=["other", "master"])
    assert not site.client.cookies


def test_someone_with_no_links_gets_no_cookie(site):
    assert "set-cookie" not in site.client.post(PATH, json={}).headers


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_each_visit_renews_a_cookie_that_scripts_and_other_routes_never_see(site, scheme):
    client = TestClient(site.app, base_url=f"{scheme}://testserver")
    client.post(PATH, json={"remember": [held("player")]})
    reply = client.post(PATH, json={})
    _, *attributes = reply.headers["set-cookie"].split("; ")
    always = {"HttpOnly", f"Max-Age={400 * DAY}", f"Path={PATH}", "SameSite=strict"}
    assert set(attributes) == (always | {"Secure"} if scheme == "https" else always)
    assert reply.headers["cache-control"] == "no-store"


def test_the_cookie_opens_nothing(site):
    game = site.create()
    cookie = {"Cookie": f"{COOKIE}=admin..{site.admin}|seat.{game.made['id']}.{game.tokens['PO']}"}
    assert len(site.client.post(PATH, json={}, headers=cookie).json()) == 2
    assert "you" not in site.client.get(game.base, headers=cookie).json()
    assert site.client.get(f"{game.base}/orders/PO", headers=cookie).status_code == 401
    assert site.client.get("/api/games", headers=cookie).status_code == 401


def test_another_site_can_neither_read_nor_change_it(site):
    exchange(site, remember=[held("player")])
    reply = site.client.post(PATH, json={"forget": ["player"]}, headers={"Sec-Fetch-Site": "cross-site"})
    assert reply.status_code == 403 and "player" not in reply.text
    assert exchange(site) == [held("player")]


def test_the_first_format_is_read_and_a_spoilt_entry_costs_no_other(site):
    cookie = {"Cookie": f"{COOKIE}=nonsense|king.0a1b.x|{SAMPLE}|seat.0a1b."}
    assert site.client.post(PATH, json={}, headers=cookie).json() == [
        held("Root_1", "admin", ""),
        held("Po-land"),
        held("Master", "gm"),
        held("Come", "invitation", "2c3d"),
    ]


def test_a_full_cookie_keeps_the_admin_and_the_seats_last_used(site):
    gms = [held(f"g{number:031}", "gm", "f" * 16) for number in range(10)]
    seats = [held(f"s{number:031}", game="f" * 16) for number in range(100)]
    exchange(site, remember=[*gms, *seats, held("a" * 32, "admin", "")])
    assert exchange(site) == [held("a" * 32, "admin", ""), *seats[:53]]
    assert len(site.client.cookies[COOKIE]) <= LARGEST_COOKIE


@pytest.mark.parametrize("link", [held("a; Path=/"), held("a|b"), held(""), held("a", game="b.c"), held("a", "king")])
def test_a_malformed_link_is_refused_and_the_others_stay(site, link):
    exchange(site, remember=[held("player")])
    assert exchange(site, 422, remember=[link])["detail"].startswith("remember.0.")
    assert exchange(site) == [held("player")]
