"""Making, keeping and deleting games; the admin's links; visitors' games."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from raspad import Game
from raspad.hosting.lobby.visitors import VisitorQuota, network_of
from raspad.hosting.server import admin_links, request_keys
from tests.support.access import ROUTES, in_autumn, send
from tests.support.hosting import HOUR, LocalSite, database, served
from tests.support.routes.common import GAME

KEY = "a-long-and-random-key"


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def listed(site):
    return site.call(site.admin, "GET", "/api/games")


def post_with_key(site, path, body):
    headers = {"Authorization": f"Bearer {site.admin}", "Idempotency-Key": "1"}
    return site.client.post(path, json=body, headers=headers)


def test_a_key_makes_one_game_even_across_a_restart(site):
    made = site.create(key="1", favor="random", lobby=True).made
    again = LocalSite(site.folder)
    again.admin = site.admin
    assert again.create(key="1", favor="random", lobby=True).made == made
    assert made["gm"]["token"] not in site.dump()
    assert "different request" in site.call(site.admin, "POST", "/api/games", {"key": "1"}, 409)["detail"]
    assert len(listed(site)) == 1
    assert site.create().made["id"] != site.create().made["id"]
    site.wait(25)
    assert site.create(key="1").made["id"] != made["id"]


def test_the_header_serves_for_an_import_too(site):
    file = json.loads(Game.new("classic").to_json())
    one, two = (post_with_key(site, "/api/imports", file) for _ in range(2))
    assert one.status_code == 201 and one.json() == two.json() and len(listed(site)) == 1


def test_two_requests_at_once_make_one_game(site, monkeypatch):
    both_have_looked = threading.Barrier(2, timeout=20)
    earlier_use = request_keys.earlier_use

    def look_then_wait(*arguments):
        earlier = earlier_use(*arguments)
        if earlier is None:
            both_have_looked.wait()
        return earlier

    monkeypatch.setattr(request_keys, "earlier_use", look_then_wait)
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda _: site.call(site.admin, "POST", "/api/games", {"key": "1"}), range(2))
    assert one == two and [game["id"] for game in listed(site)] == [one["id"]]
    assert site.call(one["gm"]["token"], "GET", f"/api/games/{one['id']}")["role"] == "gm"


def bots_in(state):
    return [power for seat in state["table"] if seat["held_by"] == "bot" for power in seat["powers"]]


def test_any_power_of_a_side_makes_it_a_bot(site):
    game = site.create(variant="classic", rules={"players": 4}, bots=["France"])
    assert bots_in(game.state) == ["Austria", "France"]
    assert "A bot plays Austria too" in game.made["notes"][0]


def test_a_bot_for_a_power_with_no_seat_is_reported_and_tells_nothing_of_the_toss(site):
    assert "nobody plays it" in site.create(variant="classic", rules={"players": 6}, bots=["Italy"]).made["notes"][0]
    one, two = (site.create(variant="classic", rules={"players": 2, "toss": toss}, bots=["Italy"]) for toss in (0, 1))
    assert one.made["notes"] == two.made["notes"] != []
    assert one.state["table"] == two.state["table"] and bots_in(one.state) == []


def test_an_archived_game_is_read_only_and_keeps_its_time(site):
    game = site.create()
    game.call("GM", "PUT", "/name", {"name": "Winter League"})
    site.wait(4)
    game.call("GM", "PUT", "/archived", {"archived": True})
    site.wait(1000)
    assert (game.state["name"], game.state["phase"], game.state["archived"]) == ("Winter League", "S1992M", True)
    assert listed(site)[0]["archived"]
    before = site.dump()
    assert "archived" in game.order("PO", "A War H", status=409)["detail"]
    game.call("GM", "POST", "/gm/resume", status=409)
    game.call("GM", "PUT", "/name", {"name": "Other"}, 409)
    assert site.dump() == before
    site.call(site.admin, "PUT", f"{game.base}/archived", {"archived": False})
    assert not game.state["paused"] and game.state["deadline"] >= site.now + 20 * HOUR
    assert "Winter League" in json.dumps(game.call(None, "GET", "/log"))


@pytest.mark.slow
def test_no_route_changes_an_archived_game(site):
    game = in_autumn(site)
    game.call("GM", "PUT", "/archived", {"archived": True})
    tokens = {"owner": game.tokens["PO"], "gm": game.tokens["GM"]}
    for (method, path), route in ROUTES.items():  # the GM's looks are logged even here, but once an hour
        if method == "GET" and "gm" in route.allowed:
            send(site, game, tokens["gm"], method, path, route.body)
    assert {event["kind"] for event in game.call(None, "GET", "/log")[-3:]} == {"looked"}
    changed = set()
    for (method, path), route in ROUTES.items():
        if (method, path) != ("DELETE", GAME) and "/notices" not in path:  # notices can always be stopped
            for role in route.allowed & tokens.keys():
                before = site.dump()
                send(site, game, tokens[role], method, path, route.body)
                if site.dump() != before:
                    changed.add(path)
    assert changed <= {f"{GAME}/log/seen", f"{GAME}/press/seen"}


def test_a_paused_game_comes_out_of_the_archive_paused(site):
    game = site.create()
    game.gm("pause")
    for archived in (True, False):
        game.call("GM", "PUT", "/archived", {"archived": archived})
    assert game.state["paused"]


@pytest.mark.parametrize("by_admin", [False, True])
def test_deleting_leaves_nothing_even_of_a_damaged_game(site, by_admin):
    game, other = site.create(lobby=True, key="1", names="hidden"), site.create()
    site.call(game.made["invite"]["token"], "POST", f"{game.base}/join", {"name": "Ann"})
    with database(site.folder) as db:
        db.execute("UPDATE presents SET text = '{' WHERE game = ?", (game.made["id"],))
    restarted = LocalSite(site.folder)
    assert "damaged" in restarted.call(None, "GET", game.base, status=400)["detail"]
    assert [(each["lobby"], bool(each["damage"])) for each in listed(restarted)] == [(False, False), (True, True)]
    restarted.call(site.admin if by_admin else game.tokens["GM"], "DELETE", game.base)
    assert game.made["id"] not in site.dump()
    restarted.call(None, "GET", game.base, status=404)
    restarted.call(None, "GET", other.base)


def test_the_admin_stays_signed_in_until_revoked(site):
    listed(site)
    never_used = site.host.new_admin_secret()
    for _ in range(admin_links.MOST_UNUSED_LINKS):
        site.host.new_admin_secret()
    restarted = LocalSite(site.folder)
    restarted.call(site.admin, "GET", "/api/games")
    restarted.call(never_used, "GET", "/api/games", status=401)
    assert restarted.call(restarted.admin, "POST", "/api/admin/revoke")["revoked"] == admin_links.MOST_UNUSED_LINKS
    restarted.call(site.admin, "GET", "/api/games", status=401)
    listed(restarted)


def solo(site, status=None, **body):
    return site.call(None, "POST", "/api/solo", {"variant": "classic", "power": "France", **body}, status)


def test_visitors_may_not_start_games_unless_the_admin_says(site):
    assert site.call(None, "GET", "/api/solo")["on"] is False
    solo(site, 403)
    assert listed(site) == []


def test_a_visitor_plays_the_bots(site):
    site.app.state.visitor_quota = VisitorQuota(daily=5, daily_by_address=1, kept=9)
    assert "classic" in site.call(None, "GET", "/api/solo")["variants"]
    made = solo(site, key=KEY)
    assert solo(site, key=KEY) == made
    base = f"/api/games/{made['id']}"
    site.call(made["token"], "PUT", f"{base}/orders/France", {"phase": "S1901M", "text": "All hold", "ready": True})
    state = site.call(made["token"], "GET", base)
    assert (state["phase"], state["deadline"], len(bots_in(state))) == ("F1901M", None, 6)
    assert [game["by_visitor"] for game in listed(site)] == [True]


@pytest.mark.parametrize(
    ("quota", "words", "status_next_day"),
    [
        (VisitorQuota(daily=9, daily_by_address=2, kept=9), "your address", 201),
        (VisitorQuota(daily=2, daily_by_address=9, kept=9), "visitors have started", 201),
        (VisitorQuota(daily=9, daily_by_address=9, kept=2), "ask its admin", 429),
    ],
)
def test_each_quota_holds(site, quota, words, status_next_day):
    site.app.state.visitor_quota = quota
    solo(site)
    solo(site)
    assert words in solo(site, 429)["detail"]
    assert len(listed(site)) == 2
    site.wait(25)
    solo(site, status_next_day)


@pytest.mark.slow
def test_serve_takes_the_quotas_and_keeps_an_earlier_admin_link(tmp_path):
    with served(tmp_path) as first:
        assert not first.call(None, "GET", "/api/solo")["on"]
        assert listed(first) == []
    with served(tmp_path, "--visitor-games", "7") as second:
        offered = second.call(None, "GET", "/api/solo")
        assert (offered["daily"], offered["daily_by_address"], offered["kept"]) == (7, 3, 1000)
        solo(second)
        assert second.call(first.admin, "GET", "/api/games") == listed(second) != []


def test_one_subscribers_addresses_share_a_quota():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")
