"""Orders edited a slot at a time: merging, repeats, menus, and past orders for a sandbox."""

import itertools
import json
import random

import pytest

from raspad import Game
from tests.support.hosting import Hosted, LocalSite

NAMES = itertools.count()


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def named(change, author="phone", phase="S1992M"):
    return {"name": str(next(NAMES)), "author": author, "phase": phase, "change": change}


def put(slot, was, now, **more):
    return named({"kind": "set", "slot": slot, "was": was, "now": now}, **more)


def send(game, *edits, power="PO"):
    return game.call(power, "PUT", f"/orders/{power}/sheet", {"edits": edits})


def test_an_edit_that_comes_again_is_not_made_again(site):
    game = site.create()
    first = put("order:War", [], ["A War H"])
    send(game, first)
    send(game, put("order:War", ["A War H"], ["A War - Blr"], author="desk"))
    assert send(game, first)["text"] == "A War - Blr"


def test_two_places_merge_by_unit_and_conflict_on_one(site):
    game = site.create()
    send(game, put("order:War", [], ["A War H"], author="desk"))
    reply = send(game, put("order:Gda", [], ["A Gda H"]), put("order:War", [], ["A War - Blr"]))
    assert reply["text"] == "A War H\nA Gda H"
    assert [(each["slot"], each["mine"]) for each in reply["conflicts"]] == [("order:War", ["A War - Blr"])]


def test_a_tap_leaves_the_rest_of_a_line(site):
    game = site.create()
    game.order("PO", "Dear GM,\nWar - Blr, Gda H # as agreed")
    reply = send(game, put("order:War", ["A War - Blr"], []))
    assert reply["text"] == "Dear GM,\nA Gda H\n# as agreed"


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (put("order:War", [], ["A Gda H"]), "does not belong"),
        (put("order:War", [], ["A War - Xyzzy"]), "cannot be kept"),
        (put("order:War", [], [{"type": "hold", "at": "Gda"}]), "does not belong"),
        (put("order:War", [], [{"type": "move", "at": "War", "to": "Xyzzy"}]), "this game lacks"),
        (put("vote:Aus", [], [{"type": "hold", "at": "Aus", "points": -1}]), "from 1 to 999"),
        (put("order:War", [], ["A War H"], phase="F1992M"), "S1992M"),
    ],
)
def test_a_refused_edit_stops_no_other(site, edit, why):
    reply = send(site.create(), edit, put("order:Gda", [], ["A Gda - Ols"]))
    assert why in reply["refused"][edit["name"]] and reply["text"] == "A Gda - Ols"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_whatever_is_picked_from_the_menus_stands_and_its_text_reads_the_same(site, seed):
    chance, game = random.Random(seed), site.create()
    power = chance.choice(["PO", "EG", "UK", "PA"])
    menus = game.call(None, "POST", "/menus", {"power": power})["menus"]
    menus += chance.sample(game.call(None, "POST", "/menus", {"power": power, "votes": True})["menus"], 2)
    meant = {}
    for menu in chance.choices(menus, k=25):
        most = 3 if menu["kind"] in ("retreats", "winter") else 1
        picked = chance.sample(menu["choices"], chance.randint(0, most))
        points = int(menu["kind"] == "vote")
        values = [{**choice["value"], "points": points} for choice in picked]
        reply = send(game, put(menu["slot"], meant.get(menu["slot"], []), values), power=power)
        meant[menu["slot"]] = [f"1: {choice['text']}" if points else choice["text"] for choice in picked]
    afresh = game.call(None, "POST", "/sheet", {"power": power, "text": reply["text"], "edits": []})
    for sheet in (reply, afresh):
        assert {slot["slot"]: slot["texts"] for slot in sheet["slots"]} == {k: v for k, v in meant.items() if v}


@pytest.mark.parametrize(
    ("slot", "value", "text"),
    [
        ("retreats:Kyv", {"type": "retreat", "at": "Kyv", "to": "Lvi"}, "A Kyv R Lvi"),
        ("retreats:Kyv", {"type": "disband", "at": "Kyv"}, "A Kyv D"),
        ("winter:", {"type": "disband", "at": "Kyv"}, "Disband A Kyv"),
    ],
)
def test_a_move_typed_below_a_tapped_list_is_a_move(site, slot, value, text):
    game = site.create()
    was = send(game, put(slot, [], [value]), power="UK")["text"]
    reply = send(game, named({"kind": "retype", "was": was, "now": f"{was}\nkharkiv to kyiv"}), power="UK")
    assert sorted(each["texts"] for each in reply["slots"]) == sorted([[text], ["A Khk - Kyv"]])
    assert [each["kind"] for each in reply["slots"]] == ["order", slot.partition(":")[0]]
    assert reply["text"] == reply["portable"] == f"{was}\nkharkiv to kyiv"


def test_a_convoy_that_names_no_path_orders_the_powers_own_fleets(site):
    game = site.create(variant="classic")
    game.gm("edit", edit="move Lon Eng move Edi Mid move Lvp Lon")
    menus = game.call(None, "POST", "/menus", {"power": "England"})["menus"]
    [london] = [menu for menu in menus if menu["slot"] == "order:Lon"]
    [move] = [choice for choice in london["choices"] if choice["taps"] == ["Por"]]
    assert [link["text"] for link in move["links"]] == ["F Eng C A Lon - Por", "F Mid C A Lon - Por"]


def test_a_past_phases_orders_give_its_result_again_in_the_sandbox(site):
    played, bots = Game.new("classic"), random.Random(3)
    while played.position.phase.year < 1904:
        for power in played.variant.players:
            played.submit("\n".join(map(bots.choice, played.legal_orders(power).values())), power)
        played.judge()
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(played.to_json())))
    phases = [each["phase"] for each in game.call(None, "GET", "/phases")]
    assert any(phase.endswith("A") for phase in phases)
    for phase, following in itertools.pairwise([*phases, "now"]):
        position = game.call(None, "GET", f"/phases/{phase}")["position"]
        orders = game.call(None, "GET", f"/phases/{phase}/orders")
        again = game.call(None, "POST", "/sandbox", {"position": position, "orders": orders})
        assert again["next"]["position"] == game.call(None, "GET", f"/phases/{following}")["position"]


def test_past_orders_hold_no_remark_and_only_the_askers_votes(site):
    game = site.create()
    game.order("PO", "A War - Blr # secret\n2: A Aus H\nRetreats:\nA War: Ols")
    game.gm("judge", phase="S1992M")
    asked = {who: game.call(who, "GET", "/phases/S1992M/orders")["PO"] for who in (None, "UK", "GM", "PO")}
    assert asked.pop("PO") == "A Gda H\nA War - Blr\n2: A Aus H"
    assert set(asked.values()) == {"A Gda H\nA War - Blr"}


@pytest.mark.slow
def test_far_fetched_convoys_are_marked_and_a_vote_for_one_is_sent_only_when_asked_for(site):
    game = site.create()

    def menus(**asked):
        return {
            menu["at"]: menu["choices"]
            for menu in game.call(None, "POST", "/menus", {"power": "PO", **asked})["menus"]
            if menu["kind"] in ("order", "vote")
        }

    marks = {choice["text"]: choice.get("is_far", False) for choice in menus()["Gda"]}
    assert (marks["A Gda S A Cai - EGe"], marks["A Gda S A War"]) == (True, False)

    whole = menus(votes=True, at="Aus")
    assert [choice["text"] for choice in whole["Aus"]] == Game.new().legal_votes("PO")["A Aus"]
    near = [choice for choice in whole["Aus"] if not choice.get("is_far")]
    assert menus(votes=True)["Aus"] == near != whole["Aus"]
    assert menus(votes=True, at="War") == menus(votes=True, at="Atlantis") == {}
