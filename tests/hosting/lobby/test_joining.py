"""Gathering players: the lobby, names, offers, and links."""

import json
from pathlib import Path

import pytest

import raspad
from raspad.hosting.game import seats
from tests.support.access import ROUTES, send
from tests.support.hosting import HOUR, Hosted, LocalSite
from tests.support.routes.common import GAME
from tests.support.rulings import eliminate

KEY = "a-long-and-random-key"
POWERS = "EG ET IR KA PA PO RO SA UK YU".split()


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def open_lobby(site, people=None, **wanted):
    game = site.create(people, lobby=True, **wanted)
    game.tokens["invite"] = game.made["invite"]["token"]
    return game


def join(game, name, *prefer, status=None, by="invite", **more):
    reply = game.call(by, "POST", "/join", {"name": name, "prefer": prefer, **more}, status)
    if "token" in reply:
        game.tokens[name] = reply["token"]
    return reply


def powers_of(game, who):
    return list(game.call(who, "GET")["you"]["powers"])


def seat(game, power, who=None):
    return next(row for row in game.call(who, "GET")["table"] if power in row["powers"])


def log_of(game):
    return json.dumps(game.call(None, "GET", "/log"))


def offer(game, power, status=None):
    reply = game.call("GM", "POST", f"/gm/seats/{power}/offer", status=status)
    game.tokens["offer"] = reply.get("token")
    return reply


def test_no_clock_runs_in_the_lobby_and_a_full_one_starts(site):
    game = open_lobby(site, ["PO", "UK"], favor="random")
    assert not any("token" in each for each in game.made["seats"])
    assert game.call("invite", "GET", "/phases/now?maps=true")["favor_svg"]
    before = game.call("invite", "GET", "/phases/now")["position"]
    join(game, "Ann", "Ukraine", "PO")
    site.wait(1000)
    state = game.call("Ann", "GET")
    assert (state["phase"], state["deadline"]) == ("S1992M", None)
    assert state["lobby"] == {
        "seats": 2,
        "joined": 1,
        "joiners": [{"name": "Ann"}],
        "you": {"name": "Ann", "prefer": ["UK", "PO"], "pinned": None},
    }
    join(game, "Bob")
    assert (powers_of(game, "Ann"), powers_of(game, "Bob")) == (["UK"], ["PO"])
    assert game.state["deadline"] == site.now + 24 * HOUR and game.state["lobby"] is None
    assert game.call(None, "GET", "/phases/now")["position"] == before
    assert seat(game, "UK")["name"] == "Ann"
    assert "already started" in join(game, "Cy", status=409)["detail"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/orders/PO", {"phase": "S1992M", "text": "A War H"}),
        ("POST", "/gm/judge", {"phase": "S1992M"}),
        ("POST", "/gm/end", None),
        ("POST", "/gm/seats/PO", {}),
        ("POST", "/gm/seats/PO", {"bot": True}),
        ("POST", "/gm/seats/PO/offer", None),
    ],
)
def test_the_lobby_takes_no_play(site, method, path, body):
    game = open_lobby(site)
    before = site.dump()
    game.call("GM", method, path, body, 409)
    assert site.dump() == before


def test_a_lobby_that_was_paused_starts_paused_with_one_whole_period(site):
    game = open_lobby(site, ["PO"])
    game.gm("pause")
    site.wait(100)
    join(game, "Ann")
    assert game.state["paused"]
    site.wait(100)
    game.gm("resume")
    assert game.state["deadline"] == site.now + 24 * HOUR


def test_the_gm_pins_removes_and_starts_with_bots(site):
    game = open_lobby(site)
    for name in ("Ann", "Bob", "Cy", "Di"):
        join(game, name, "PO")
    number = {each["name"]: each["number"] for each in game.call("GM", "GET")["lobby"]["joiners"]}
    game.call("GM", "PUT", f"/gm/joiners/{number['Bob']}", {"power": "PO"})
    game.call("GM", "PUT", f"/gm/joiners/{number['Ann']}", {"power": "PO"}, 409)
    game.call("GM", "DELETE", f"/gm/joiners/{number['Cy']}")
    game.call("Di", "DELETE", "/join")
    game.call("Ann", "PUT", "/wishes", {"prefer": ["PO", "IR"]})
    game.gm("start")
    assert (powers_of(game, "Ann"), powers_of(game, "Bob")) == (["IR"], ["PO"])
    bots = {seat["powers"][0] for seat in game.state["table"] if seat["held_by"] == "bot"}
    assert bots == set(POWERS) - {"IR", "PO"}
    game.call("Cy", "GET", status=401)
    game.call("Di", "GET", status=401)
    game.call("Ann", "PUT", "/wishes", {"prefer": []}, 409)
    game.call("GM", "POST", "/gm/start", status=409)
    assert "removed Cy" in log_of(game) and "Di left" in log_of(game)


def test_nobody_learns_anothers_wishes(site):
    views = []
    for wish in ("PO", "IR"):
        game = open_lobby(site)
        join(game, "Ann", wish)
        join(game, "Bob", "UK")
        states = [game.call(who, "GET") for who in (None, "invite", "Bob", "GM")]
        for joiner in states[-1]["lobby"]["joiners"]:
            del joiner["number"]
        views.append(json.dumps(states).replace(game.made["id"], ""))
    assert views[0] == views[1]


def test_a_retried_join_takes_one_seat_even_if_it_started_the_game(site):
    game = open_lobby(site, ["PO", "UK"])
    assert join(game, "Ann", key=KEY) == join(game, "Ann", key=KEY)
    assert "already joined" in join(game, " ann ", status=409)["detail"]
    assert game.state["lobby"]["joined"] == 1
    assert join(game, "Bob", key=KEY) == join(game, "Bob", key=KEY)
    assert powers_of(game, "Ann") != powers_of(game, "Bob")
    assert KEY not in site.dump() and game.tokens["Ann"] not in site.dump()


def test_bad_joins_are_refused_in_words(site):
    game = open_lobby(site, ["PO", "UK"])
    assert "open seats are PO, UK" in join(game, "Ann", "IR", status=400)["detail"]
    assert "not a player" in join(game, "Ann", "Narnia", status=400)["detail"]
    assert "blank" in join(game, " \n", status=422)["detail"]
    assert "printable" in join(game, "A\x00", status=422)["detail"]
    old, game.tokens["invite"] = game.tokens["invite"], game.gm("invite")["token"]
    site.call(old, "POST", f"{game.base}/join", {"name": "Ann"}, 401)
    join(game, "Ann\nLee")
    assert game.state["lobby"]["joiners"] == [{"name": "Ann Lee"}]


def test_hidden_names_come_out_at_the_end(site):
    game = open_lobby(site, ["PO", "UK"], names="hidden")
    join(game, "Annika", "PO")
    assert "Annika" not in json.dumps(game.call("invite", "GET"))
    join(game, "Bobbie", "UK")
    offer(game, "IR")
    join(game, "Cyprian", by="offer")
    public = json.dumps([game.state, game.call("Bobbie", "GET")]) + log_of(game)
    public += site.client.get(game.made["public"]).text
    assert "Annika" not in public and "Cyprian" not in public
    assert seat(game, "PO", "GM")["name"] == seat(game, "PO", "Annika")["name"] == "Annika"
    game.gm("end")
    assert [seat(game, power)["name"] for power in ("PO", "UK", "IR")] == ["Annika", "Bobbie", "Cyprian"]


def test_an_offered_seat_goes_to_one_newcomer_who_gets_time_and_a_clean_sheet(site):
    game = site.create(["PO", "UK"])
    site.wait(26)
    assert seat(game, "PO")["missed"] == 1
    offer(game, "PO")
    assert seat(game, "PO")["offered"]
    assert game.call("offer", "GET")["invitation"] == {"open": True, "powers": ["PO"], "is_general": False}
    game.call("PO", "GET")
    site.now = game.state["deadline"] - 60
    assert join(game, "Ann", by="offer", key=KEY) == join(game, "Ann", by="offer", key=KEY)
    assert game.state["deadline"] > site.now + HOUR
    assert seat(game, "PO") == {
        "by_program": False,
        "program": None,
        "powers": ["PO"],
        "held_by": "person",
        "remarks": [],
        "name": "Ann",
        "missed": 0,
        "absent": False,
        "offered": False,
    }
    assert seat(game, "UK")["missed"] == 1
    assert "Ann took over Poland" in log_of(game)
    game.call("PO", "GET", status=401)
    join(game, "Bob", by="offer", status=409)


def test_an_offer_can_be_withdrawn(site):
    game = site.create()
    offer(game, "PO")
    game.call("GM", "DELETE", "/gm/seats/PO/offer")
    join(game, "Ann", by="offer", status=409)
    assert not seat(game, "PO")["offered"]


def test_an_exiles_seat_is_not_offered_or_taken(site):
    game = site.create(variant="classic")
    offer(game, "Italy")
    eliminate(game, "Italy")
    assert "§5.3" in join(game, "Ann", by="offer", status=409)["detail"]
    assert not seat(game, "Italy")["offered"]
    assert "§5.3" in offer(game, "Italy", 409)["detail"]
    assert "§5.3" in game.call("GM", "POST", "/gm/seats/Italy", {"name": "Ann"}, 409)["detail"]
    assert game.gm("seats/Italy", bot=False)["token"] and "took over" not in log_of(game)


def test_a_lost_link_is_replaced_and_the_player_stays(site):
    game = open_lobby(site, ["PO"])
    join(game, "Ann")
    site.wait(23)
    deadline = game.state["deadline"]
    game.tokens["new"] = game.gm("seats/PO/link")["token"]
    game.call("Ann", "GET", status=401)
    assert (seat(game, "PO", "new")["name"], game.state["deadline"]) == ("Ann", deadline)


def spare(site, game, mailbox):
    with site.host.writing(game.made["id"]) as hosted:
        return seats.another_link(hosted, mailbox)


def test_spare_links_are_bounded_and_die_with_a_hand_over(site):
    game = site.create()
    first, *later = (spare(site, game, "PO") for _ in range(seats.MOST_SPARE_LINKS + 1))
    gm = spare(site, game, "@GM")
    site.call(first, "GET", game.base, status=401)
    for token in (game.tokens["PO"], *later):
        assert list(site.call(token, "GET", game.base)["you"]["powers"]) == ["PO"]
    game.gm("seats/PO", bot=False)
    site.call(later[-1], "GET", game.base, status=401)
    assert site.call(gm, "GET", game.base)["role"] == "gm"
    site.call(site.admin, "POST", f"{game.base}/gm-link")
    site.call(gm, "GET", game.base, status=401)


def test_a_power_called_gm_is_not_the_referee(site):
    folder = site.folder / "variants" / "odd"
    folder.mkdir(parents=True)
    classic = Path(raspad.__file__).parent / "variants" / "classic"
    (folder / "board.toml").write_text((classic / "board.toml").read_text("utf-8"), "utf-8")
    (folder / "variant.toml").write_text(
        (classic / "variant.toml").read_text("utf-8").replace("Germany", "GM"), "utf-8"
    )
    game = Hosted(site, site.call(site.admin, "POST", "/api/games", {"variant": "odd"}))
    for token in (game.tokens["GM"], spare(site, game, "GM")):  # here the seat's
        assert site.call(token, "GET", game.base)["role"] == "player"
        site.call(token, "POST", f"{game.base}/gm/pause", status=403)
        site.call(token, "DELETE", game.base, status=403)


@pytest.mark.parametrize("who", ["invite", "Ann"])
@pytest.mark.slow
def test_an_invitee_or_a_joiner_may_do_little_more_than_a_spectator(site, who):
    game = open_lobby(site)
    join(game, "Ann")
    own = {"invite": {("POST", "/join")}, "Ann": {("DELETE", "/join"), ("PUT", "/wishes"), ("POST", "/link-code")}}[who]
    if who == "Ann":  # someone in the lobby may already choose how to be told
        own |= {(method, path.removeprefix(GAME)) for method, path in ROUTES if "/notices/" in path}
    before = site.dump()
    for (method, path), route in ROUTES.items():
        if "spectator" not in route.allowed and (method, path.removeprefix(GAME)) not in own:
            assert send(site, game, game.tokens[who], method, path, route.body).status_code in (401, 403), path
    assert site.dump() == before
