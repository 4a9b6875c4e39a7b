"""Every route against every role, and the guards before them."""

import json
import re

import pytest

from raspad.web.rate_limit import RateLimit
from tests.support.access import ROUTES, in_autumn, send
from tests.support.hosting import LocalSite
from tests.support.routes.common import ANYONE, GAME, PHASE, ROLES


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def test_the_table_covers_every_route(site):
    described = site.call(None, "GET", "/openapi.json")["paths"]
    assert {(method.upper(), path) for path, methods in described.items() for method in methods} == set(ROUTES)


@pytest.mark.parametrize(("method", "path"), ROUTES)
@pytest.mark.slow
def test_a_route_lets_in_just_its_roles(site, method, path):
    game, other = in_autumn(site), site.create(variant="classic")
    allowed, body, expected = ROUTES[method, path]
    tokens = dict(
        zip(ROLES, (None, other.tokens["GM"], *map(game.tokens.get, ("PO", "UK", "GM")), site.admin), strict=True)
    )
    before = site.dump()
    for role in set(ROLES) - allowed:
        assert send(site, game, tokens[role], method, path, body).status_code in (401, 403), role
    assert site.dump() == before
    for role in allowed:
        assert send(site, game, tokens[role], method, path, body).status_code in expected, role


@pytest.mark.parametrize("role", [None, "UK"])
def test_nothing_that_others_can_read_depends_on_a_secret(site, role):
    plain = in_autumn(site)
    busy = in_autumn(site, "All hold\n1: A Aus - Svn\n1: A Aus - Hun", "A War - Lvi\n2: A Hun - Lvi")
    busy.call("PO", "PUT", "/ready/PO", {**PHASE, "ready": True})
    busy.call("PO", "PUT", "/draw", {"draw": True})
    busy.call("PO", "POST", "/press", {"text": "Between us", "to": ["RO", "GM"]})
    readable = [(*route, body) for route, (allowed, body, _) in ROUTES.items() if allowed == ANYONE]
    readable += [("GET", "/games/{id}", None), ("GET", GAME + "/phases/now?maps=true", None)]
    if role:
        readable += [("GET", GAME + "/briefing/UK", None), ("GET", GAME + "/orders/UK", None)]
    for route in readable:
        one, two = (send(site, g, g.tokens[role], *route).text.replace(g.made["id"], "") for g in (plain, busy))
        assert one == two, route
    assert "Lvi" not in json.dumps(busy.call("GM", "GET"))


def test_links_are_stored_hashed_and_ride_in_the_fragment(site):
    game = site.create()
    assert not any(token in site.dump() for token in (*filter(None, game.tokens.values()), site.admin))
    assert all(re.fullmatch(r"/games/\w+#[\w-]{32}", seat["link"]) for seat in game.made["seats"])


def test_headers_and_cross_site_requests(site):
    game = site.create(name="<script>alert(1)</script>")
    page = site.client.get(game.made["public"])
    assert "<script>alert" not in page.text and not re.search(r"(?:src|href)=\"(?:https?:)?//", page.text)
    assert "script-src 'self'" in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer" and "set-cookie" not in page.headers
    for foreign in ({"Origin": "http://other.test"}, {"Sec-Fetch-Site": "cross-site"}):
        headers = {"Authorization": f"Bearer {game.tokens['GM']}", **foreign}
        assert site.client.post(f"{game.base}/gm/pause", headers=headers).status_code == 403
    assert not game.state["paused"]


def test_size_limits_and_bad_requests_are_refused_in_words(site):
    game = site.create()
    assert "at most 256,000 bytes" in game.order("PO", "x" * 300_000, status=413)["detail"]
    assert "at most 20000 characters" in game.order("PO", "x" * 30_000, status=422)["detail"]
    assert site.client.post(f"{game.base}/check", content=iter([b"{}"])).status_code == 411
    assert "not a player" in game.call("PO", "GET", "/orders/Narnia", status=400)["detail"]
    assert (
        "two units"
        in game.call(None, "POST", "/sandbox", {"position": {"units": {"PO": ["A Gda", "F Gda"]}}}, 400)["detail"]
    )
    assert "no such game" in site.call(None, "GET", "/games/nothing", status=404)


def test_the_rate_limit_is_for_each_link(tmp_path):
    site = LocalSite(tmp_path, RateLimit(points=12, seconds=3600))
    game = site.create()
    for _ in range(12):
        game.call("PO", "GET")
    assert "too many requests; try again in" in game.call("PO", "GET", status=429)["detail"]
    game.call("UK", "GET")
    assert [site.client.get(game.base, headers={"Authorization": f"Bearer x{n}"}).status_code for n in range(3)] == [
        401,
        401,
        429,
    ]


def test_a_long_text_costs_more_and_the_refusal_says_how_long_to_wait(tmp_path):
    site = LocalSite(tmp_path, RateLimit(points=12, seconds=3600))
    game = site.create()
    game.call(None, "POST", "/check", {"power": "PO", "text": " " * 10_000})
    game.call(None, "GET")
    refused = site.client.get(game.base)
    assert refused.status_code == 429
    assert 1800 < int(refused.headers["retry-after"]) <= 3600
